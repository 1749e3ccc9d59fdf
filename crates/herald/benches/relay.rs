//! What a relay costs in memory and in time, and how much it accepts beside ntfy: `cargo bench`.

#![cfg_attr(not(target_os = "linux"), no_main)]
#![cfg(target_os = "linux")]

mod measure;
#[path = "../tests/support/mod.rs"]
mod support;

use std::fs;
use std::net::TcpStream;
use std::process::ExitCode;
use std::thread::sleep;
use std::time::{Duration, Instant};

use measure::load::{NUMBER, median_rates, ntfy_a_second, posts_a_second};
use measure::{BODY, TITLE, herald_on_a_desktop, ratio, time_to_screen};
use rustix::process::{Resource, getrlimit, setrlimit};
use serde_json::{Value, json};
use support::relay::{Relay, text};
use support::usage::{self, time_on_a_processor};
use support::{Api, postgres};
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, WebSocket};

const DESKTOPS: usize = 5000;
const ALLOWED_MEGABYTES: f64 = 250.0;
/// As a multiple of a local notification's time to screen.
const ALLOWED_DELAY: f64 = 3.0;
/// As a multiple of ntfy's.
const NEEDED_RATE: f64 = 3.0;
const CONNECTIONS: usize = 32;

fn main() -> ExitCode {
    let mut files = getrlimit(Resource::Nofile);
    files.current = files.maximum;
    setrlimit(Resource::Nofile, files).unwrap();
    let verdicts = [memory() < ALLOWED_MEGABYTES, delay() <= ALLOWED_DELAY, rate() >= NEEDED_RATE];
    if verdicts == [true; 3] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn unlimited(arguments: &[&str]) -> Relay {
    let limits = [
        "MAX_DEVICES",
        "PAIR_STARTS_PER_HOUR",
        "PAIR_STARTS_GLOBAL_PER_HOUR",
        "RATE_LIMIT_PER_KEY",
        "DEVICE_NOTIFICATIONS_PER_DAY",
        "DEVICE_QUEUE_MAX",
        "DEVICE_REQUESTS_PER_DAY",
    ];
    Relay::with(arguments, &limits.map(|name| (name, "1000000000")))
}

/// Gives a new desktop's token, and a key of its own.
fn enlist(relay: &Relay, caller: &Api) -> (String, String) {
    let started =
        caller.send("POST", "/v1/pair/start", &[("X-Pairing-Secret", relay.secret())], b"{}");
    let paired = caller.post("/v1/pair", json!({"code": started.unwrap().json["code"]})).ok();
    let token = text(&paired["deviceToken"]).to_owned();
    let minted = caller.clone().presenting(&token).post("/v1/device/keys", json!({"name": "bot"}));
    (token, text(&minted.json["key"]).to_owned())
}

/// In megabytes, with every desktop connected and each having had a notification.
fn memory() -> f64 {
    let relay = unlimited(&[]);
    let (caller, empty) = (Api::new(relay.port, String::new(), 1), resident_megabytes(&relay));
    let connect = |_| {
        let (token, key) = enlist(&relay, &caller);
        let address = format!("ws://127.0.0.1:{}/v1/device/stream", relay.port).parse().unwrap();
        let request = ClientRequestBuilder::new(address)
            .with_header("Authorization", format!("Bearer {token}"));
        let socket = TcpStream::connect(("127.0.0.1", relay.port)).unwrap();
        (tungstenite::client(request, socket).unwrap().0, caller.clone().presenting(&key))
    };
    let mut desktops = Vec::from_iter((0..DESKTOPS).map(connect));
    for (socket, agent) in &mut desktops {
        agent.relay("a", json!({"title": TITLE, "body": BODY}));
        let receipt =
            json!({"type": "receipt", "id": next_notification(socket)["id"], "kind": "displayed"});
        socket.send(receipt.to_string().into()).unwrap();
    }
    assert!(desktops.iter().all(|(_, agent)| agent.get("/v1/status").ok()["online"] == true));
    let (full, busy_before) = (resident_megabytes(&relay), time_on_a_processor(relay.process()));
    // Each is pinged once in this time, and answers.
    let began = Instant::now();
    for (socket, _) in &desktops {
        socket.get_ref().set_nonblocking(true).unwrap();
    }
    while began.elapsed() < Duration::from_secs(30) {
        desktops.iter_mut().for_each(|(socket, _)| while socket.read().is_ok() {});
        sleep(Duration::from_millis(100));
    }
    let share = 100.0
        * (time_on_a_processor(relay.process()) - busy_before).div_duration_f64(began.elapsed());
    let folder = relay.host.support().join("relay");
    let stored =
        fs::metadata(folder.join("relay.db")).unwrap().len() as f64 / 1e3 / DESKTOPS as f64;
    let each = 1e3 * (full - empty) / DESKTOPS as f64;
    println!(
        "{DESKTOPS} desktops: {full:.0} MB, from {empty:.0} MB with none, and {share:.2}% of a core when idle; \
         each {each:.1} kB of memory and {stored:.1} kB of database"
    );
    full
}

fn next_notification(socket: &mut WebSocket<TcpStream>) -> Value {
    let frames = std::iter::repeat_with(|| socket.read().unwrap().into_data());
    let mut frames = frames.filter_map(|frame| serde_json::from_slice::<Value>(&frame).ok());
    frames.find(|frame| frame["type"] == "notify").unwrap()
}

/// The most that it has had.
fn resident_megabytes(relay: &Relay) -> f64 {
    usage::peak_bytes(relay.process()) / 1e6
}

/// Until the agent has read `displayed`, as a multiple of a local notification's time to screen.
fn delay() -> f64 {
    let (desktop, relay) = (herald_on_a_desktop(), unlimited(&[]));
    let herald = &desktop.home;
    herald.pair_with(&relay);
    herald.agent_key("bot");
    herald.put("/v1/apps/settings", json!({"app": "cloud.bot", "sound": "none"}));
    let (local, agent) = (herald.api_kept_alive(), Api::new(relay.port, String::new(), 1));
    let same_banner = json!({"app": "cloud.bot", "id": "new", "title": TITLE, "body": BODY, "actionIds": ["reply", "record"]});
    ratio("On screen from this machine, and displayed through the relay", || {
        // A key's reads have a limit that nothing raises.
        let id = local.get("/v1/relay/keys").ok()["keys"].as_array().unwrap().last().unwrap()["id"]
            .clone();
        local.delete(&format!("/v1/relay/keys/{}", text(&id))).ok();
        let agent = agent.clone().presenting(&herald.agent_key("bot"));
        sleep(Duration::from_millis(25));
        let on_screen = time_to_screen(&local, same_banner.clone());
        let began = Instant::now();
        agent.relay("a", json!({"title": TITLE, "body": BODY}));
        while agent.get("/v1/receipts/a").ok()["displayed"] != true {
            sleep(Duration::from_micros(200));
        }
        let displayed = began.elapsed();
        local.post("/v1/dismissAll", json!({})).ok();
        [on_screen, displayed]
    })
}

/// Of SQLite, as a multiple of ntfy's.
fn rate() -> f64 {
    let on_postgres = || accepted_a_second(&["--database", &postgres::new_database()]);
    let [ntfy, sqlite, postgres] =
        median_rates(|| [ntfy_a_second(CONNECTIONS), accepted_a_second(&[]), on_postgres()]);
    println!(
        "A second: ntfy {ntfy:.0}, the relay {sqlite:.0}, ratio {:.1}; on PostgreSQL {postgres:.0}",
        sqlite / ntfy
    );
    sqlite / ntfy
}

/// For one desktop, which is offline, as ntfy has no subscriber.
fn accepted_a_second(arguments: &[&str]) -> f64 {
    let relay = unlimited(arguments);
    let (_, key) = enlist(&relay, &relay.caller(""));
    let body = json!({"title": format!("{TITLE} {NUMBER}"), "body": BODY});
    posts_a_second(&format!("{}/v1/notify", relay.origin()), &key, &body, CONNECTIONS)
}
