//! Herald beside dunst, ntfy, `notify-send` and a Node MCP server. `scripts/bench` runs this.

#![cfg_attr(not(target_os = "linux"), no_main)]
#![cfg(target_os = "linux")]

mod measure;
#[path = "../tests/support/mod.rs"]
mod support;

use std::fs::File;
use std::io::Write;
use std::net::TcpListener;
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;
use std::{env, fmt, thread};

use measure::desktop::Desktop;
use measure::load::{NUMBER, median_rates, ntfy_a_second, posts_a_second};
use measure::wire::{Connection, post};
use measure::{APP, BODY, TITLE, Times, dunst, herald_on_a_desktop, medians, time_process, timed};
use serde_json::{Value, json};
use support::usage::{anonymous_bytes, mebibytes, resident_bytes, times_scheduled};
use support::{HERALD, HERALD_MCP, Herald, Mcp, repository};

const BANNERS: usize = 1000;
const MCP_STARTS: usize = 31;
const SETTLING: Duration = Duration::from_secs(2);
const IDLING: Duration = Duration::from_secs(10);

type Measurement = fn() -> Vec<Row>;

const MEASUREMENTS: [(&str, Measurement); 5] =
    [("banner", banner), ("rate", rate), ("idle", idle), ("mcp", mcp), ("notify", notify)];

fn main() -> ExitCode {
    let chosen: Vec<_> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let names = MEASUREMENTS.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("There is no measurement '{unknown}'. Choose from: {}", names.join(", "));
        return ExitCode::from(2);
    }
    let [write, round_trip] = floor();
    println!("A synced write: {write:.3} ms. A loopback round trip: {round_trip:.3} ms.\n");
    println!("| Measure | Herald | Peer | Ratio | Target |\n|---|---|---|---|---|");
    let is_chosen = |name: &str| chosen.is_empty() || chosen.iter().any(|word| word == name);
    let measurements = MEASUREMENTS.into_iter().filter(|(name, _)| is_chosen(name));
    let rows = measurements.flat_map(|(_, measure)| measure()).inspect(|row| println!("{row}"));
    if rows.filter(Row::is_missed).count() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

struct Row {
    name: &'static str,
    /// Herald's, and the peer's.
    figures: [f64; 2],
    target: Target,
}

/// For the ratio of Herald's figure to the peer's.
enum Target {
    AtMost(f64),
    AtLeast(f64),
    Unset,
}

impl Row {
    fn ratio(&self) -> f64 {
        let [ours, theirs] = self.figures;
        if ours == 0.0 { 0.0 } else { ours / theirs }
    }

    fn is_missed(&self) -> bool {
        match self.target {
            Target::AtMost(most) => self.ratio() > most,
            Target::AtLeast(least) => self.ratio() < least,
            Target::Unset => false,
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, row: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, figures: [ours, theirs], .. } = self;
        write!(row, "| {name} | {ours:.2} | {theirs:.2} | {:.3} | ", self.ratio())?;
        match self.target {
            Target::AtMost(most) => write!(row, "at most {most:.3}")?,
            Target::AtLeast(least) => write!(row, "at least {least}")?,
            Target::Unset => {}
        }
        write!(row, "{} |", if self.is_missed() { ": missed" } else { "" })
    }
}

/// Rewriting 4 KB of a file, as a commit does at the least, and a call to a server that does nothing.
fn floor() -> [f64; 2] {
    let home = Herald::new();
    let path = home.home().join("synced");
    File::create_new(&path).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut client = Connection::to(listener.local_addr().unwrap().port());
    let mut server = Connection::over(listener.accept().unwrap().0);
    thread::spawn(move || {
        while server.read().starts_with("POST") {
            server.write("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}");
        }
    });
    let request = post("/v1/notify", "", &notification(0));
    let times = medians(|| {
        let mut file = File::options().write(true).open(&path).unwrap();
        let write = || file.write_all(&[1; 4096]).and_then(|()| file.sync_data()).unwrap();
        [timed(write).0, timed(|| client.exchange(&request)).0]
    });
    client.write("DELETE / HTTP/1.1\r\nContent-Length: 0\r\n\r\n");
    times
}

fn notification(id: impl fmt::Display) -> Value {
    json!({"app": APP, "id": id.to_string(), "title": format!("{TITLE} {id}"), "body": BODY})
}

fn dismiss(herald: &Herald, id: usize) {
    herald.post("/v1/dismiss", json!({"app": APP, "id": id.to_string()}));
}

fn banner() -> Vec<Row> {
    let (mut ours, mut theirs) = (herald_on_a_desktop(), Desktop::new());
    let (_dunst, caller) = dunst::lean(&theirs);
    let (token, mut number) = (ours.home.token(), 0);
    let mut connection = Connection::to(ours.home.port());
    let mut time_both = || {
        number += 1;
        let request = post("/v1/notify", &token, &notification(number));
        let (herald, ()) = ours.time_banner(|| connection.write(&request));
        assert!(connection.read().starts_with("HTTP/1.1 200"));
        dismiss(&ours.home, number);
        ours.wait_until_empty();

        let (send, wait_for_id) = caller.prepare(number);
        let (dunst, ()) = theirs.time_banner(send);
        caller.close(wait_for_id());
        theirs.wait_until_empty();
        [herald, dunst]
    };
    time_both();
    let times = Times::in_turn(BANNERS, time_both);
    let row = |name, percent, most| {
        let figures = times.each_ref().map(|it| it.percentile(percent));
        Row { name, figures, target: Target::AtMost(most) }
    };
    vec![
        row("Request to finished banner beside dunst, median, ms", 50, 0.5),
        row("The same, 99th percentile", 99, 1.0),
    ]
}

fn rate() -> Vec<Row> {
    let herald_a_second = |connections| {
        let desktop = herald_on_a_desktop();
        let url = format!("http://127.0.0.1:{}/v1/notify", desktop.home.port());
        let rate = posts_a_second(&url, &desktop.home.token(), &notification(NUMBER), connections);
        assert_eq!(desktop.home.get("/v1/banners")["banners"][0]["app"], APP);
        rate
    };
    let row = |name, connections, least| {
        let figures = median_rates(|| [herald_a_second(connections), ntfy_a_second(connections)]);
        Row { name, figures, target: Target::AtLeast(least) }
    };
    vec![
        row("Durable notifications a second beside ntfy, 32 connections", 32, 15.0),
        row("The same, 1 connection", 1, 3.0),
    ]
}

fn idle() -> Vec<Row> {
    let (ours, theirs) = (herald_on_a_desktop(), Desktop::new());
    let (dunst, caller) = dunst::as_installed(&theirs);
    for number in 0..BANNERS {
        ours.home.post("/v1/notify", notification(number));
        dismiss(&ours.home, number);
        let (send, wait_for_id) = caller.prepare(number);
        send();
        caller.close(wait_for_id());
    }
    let both = [ours.home.daemon(), &dunst];
    thread::sleep(SETTLING);
    let before = both.map(times_scheduled);
    thread::sleep(IDLING);
    let wake_ups = [0, 1].map(|side| times_scheduled(both[side]).abs_diff(before[side]) as f64);
    vec![
        Row {
            name: "Resident memory beside dunst, idle after 1,000 notifications, MiB",
            figures: both.map(resident_bytes).map(mebibytes),
            target: Target::AtMost(1.5),
        },
        Row {
            name: "Of that, not backed by a file",
            figures: both.map(anonymous_bytes).map(mebibytes),
            target: Target::Unset,
        },
        Row { name: "Wake-ups in 10 idle seconds", figures: wake_ups, target: Target::AtMost(0.0) },
    ]
}

fn mcp() -> Vec<Row> {
    let herald = Herald::started();
    let node_server = repository().join("target/bench-tools/node_modules/.bin/mcp-server-memory");
    let time_to_tools = |command: &mut Command| {
        let client = json!({"name": APP, "version": "0"});
        let hello =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
        let (took, (server, listing)) = timed(|| {
            let mut server = Mcp::start(command.stderr(Stdio::null()));
            server.request("initialize", hello);
            server.write("{\"jsonrpc\": \"2.0\", \"method\": \"notifications/initialized\"}\n");
            let listing = server.request("tools/list", json!({}));
            (server, listing)
        });
        assert!(listing["result"]["tools"][0]["name"].is_string(), "{listing}");
        server.finish();
        took
    };
    let times = Times::in_turn(MCP_STARTS, || {
        [herald.command(HERALD_MCP), herald.command(&node_server)].each_mut().map(time_to_tools)
    });
    vec![Row {
        name: "`herald-mcp` beside a Node server, spawn to `tools/list`, ms",
        figures: times.map(|it| it.percentile(50)),
        target: Target::AtMost(1.0 / 30.0),
    }]
}

/// Each replaces its last banner.
fn notify() -> Vec<Row> {
    let (ours, theirs) = (herald_on_a_desktop(), Desktop::new());
    let _dunst = dunst::lean(&theirs);
    let mut herald = ours.home.command(HERALD);
    herald.args(["notify", "--app", APP, "--id", "1", "--title", TITLE, "--body", BODY]);
    let mut notify_send = theirs.home.command("notify-send");
    notify_send.args(["--app-name", APP, "--replace-id=1", TITLE, BODY]);
    vec![Row {
        name: "`herald notify` beside `notify-send`, whole process, ms",
        figures: medians(|| [&mut herald, &mut notify_send].map(time_process)),
        target: Target::AtMost(0.25),
    }]
}
