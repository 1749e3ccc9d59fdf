//! `kill -9` on relays and on the daemon, while notifications and replies are on their way.

use std::collections::BTreeSet;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::thread;
use std::{fs, io};

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::relay::{Relay, text};
use crate::support::{Api, Herald, eventually, postgres};

const GENEROUS: &[(&str, &str)] = &[("RATE_LIMIT_PER_KEY", "1000"), ("DEVICE_QUEUE_MAX", "1000")];

/// The titles of all that the daemon has ever shown, in order. A repeat would be there twice.
fn shown(herald: &Herald) -> Vec<String> {
    let database = Connection::open(herald.support().join("herald.db")).unwrap();
    let sql = "SELECT document ->> 'title' FROM events WHERE kind = 'delivered' ORDER BY seq";
    let mut titles = database.prepare(sql).unwrap();
    titles.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn wait_until_shown(herald: &Herald, fewest: usize) {
    eventually("deliveries", || (shown(herald).len() >= fewest).then_some(()));
}

/// Sends it until a relay has accepted it, as an agent that lost an answer would.
fn insist(agent: &Api, id: &str) {
    let body = json!({"notificationId": id, "title": id, "sound": "none"}).to_string();
    let is_accepted =
        || agent.send("POST", "/v1/notify", &[], body.as_bytes()).is_ok_and(|it| it.status < 300);
    eventually("a relay to accept it", || is_accepted().then_some(()));
}

/// Replies to the newest banner with its own title, and gives that.
fn reply(herald: &Herald) -> String {
    let page = herald.open_page();
    let banner = page.banner_with("actions");
    let title = text(&herald.record(text(&banner["id"]))["notification"]["title"]).to_owned();
    page.press(&banner, json!({"reply": {"action": "reply", "text": title}})).ok();
    title
}

fn answer(agent: &Api, id: &str) -> Value {
    agent.get(&format!("/v1/replies/{id}?wait=50")).ok()["reply"].take()
}

fn everything_shows_once_and_every_reply_arrives(mut relay: Relay) {
    let mut herald = Herald::started();
    let agent = relay.agent_of(&herald);
    herald.stop();
    let ids = Vec::from_iter((0..300).map(|number| format!("n{number}")));
    ids[..200].iter().for_each(|id| insist(&agent, id));
    assert_eq!(agent.get("/v1/status").ok()["online"], false);
    relay.kill();
    relay.start();

    thread::scope(|scope| {
        scope.spawn(|| ids[200..].iter().for_each(|id| insist(&agent, id)));
        for round in 1..=4 {
            herald.start_without_waiting();
            wait_until_shown(&herald, 40 * round);
            relay.kill();
            herald.kill();
            relay.start();
        }
    });
    herald.start();
    wait_until_shown(&herald, ids.len());
    let mut replied = BTreeSet::new();
    for round in 0..3 {
        // The first reply races the kill, and the rest are made with no relay to hear them.
        replied.insert(reply(&herald));
        relay.kill();
        replied.extend((0..round).map(|_| reply(&herald)));
        herald.kill();
        relay.start();
        herald.start();
    }

    assert_eq!(replied.len(), 6);
    replied.iter().for_each(|id| assert_eq!(answer(&agent, id), *id));
    // Closing the newest makes room for the next.
    for record in herald.get("/v1/history?limit=1000")["items"].as_array().unwrap() {
        agent.receipt_once(text(&record["notification"]["title"]), "displayed");
        herald.post("/v1/dismiss", json!({"app": record["app"], "id": record["id"]}));
    }
    assert_eq!(shown(&herald), ids);
}

#[test]
fn nothing_is_lost_or_repeated_on_sqlite() {
    everything_shows_once_and_every_reply_arrives(Relay::with(&[], GENEROUS));
}

#[test]
fn nothing_is_lost_or_repeated_on_postgresql() {
    let relay = Relay::with(&["--database", &postgres::new_database()], GENEROUS);
    everything_shows_once_and_every_reply_arrives(relay);
}

#[test]
fn what_was_waiting_to_be_spoken_at_a_crash_becomes_a_banner() {
    let (mut herald, relay) = (Herald::new(), Relay::started());
    let (mute, path) = (herald.home().join("espeak-ng"), std::env::var("PATH").unwrap());
    fs::write(&mute, "#!/bin/sh\nwhile kill -0 $PPID; do sleep 0.1; done\n").unwrap();
    fs::set_permissions(&mute, fs::Permissions::from_mode(0o755)).unwrap();
    herald.set_env("PATH", format!("{}:{path}", herald.home().display()));
    herald.start();
    let agent = relay.agent_of(&herald);
    agent.relay("a", json!({"presentation": "voice"}));
    let is_acked = |receipt: &Value| receipt["queued"] == false;
    let receipt = eventually("the ack", || Some(agent.get("/v1/receipts/a").ok()).filter(is_acked));
    assert_eq!(receipt["displayed"], false);
    herald.kill();
    herald.start();
    agent.receipt_once("a", "displayed");
}

#[test]
fn a_reply_that_no_relay_awaits_is_sent_to_none_and_the_person_is_told() {
    let (herald, mut first, second) = (Herald::started(), Relay::started(), Relay::started());
    let agent = first.agent_of(&herald);
    agent.relay("a", json!({}));
    agent.receipt_once("a", "displayed");
    first.kill();
    reply(&herald);
    herald.post("/v1/relay/delete", json!({"confirm": true}));
    wait_until_shown(&herald, 2);
    assert_eq!(shown(&herald)[1], "Your reply was not delivered");
    assert_eq!(herald.get("/v1/relay/status")["log"][0]["replied"], false);
    herald.pair_with(&second);
    assert_eq!(herald.get("/v1/relay/usage")["requests"], 0);
}

/// Passes each connection to the first of these ports that takes it, and gives its own origin.
fn balance(ports: [u16; 2]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let node =
                ports.into_iter().find_map(|port| TcpStream::connect(("127.0.0.1", port)).ok());
            let Some(node) = node else { continue };
            for (mut from, mut to) in
                [(client.try_clone().unwrap(), node.try_clone().unwrap()), (node, client)]
            {
                thread::spawn(move || {
                    _ = io::copy(&mut from, &mut to);
                    to.shutdown(Shutdown::Both)
                });
            }
        }
    });
    origin
}

#[test]
fn an_agent_on_one_node_reaches_a_desktop_on_the_other_also_after_that_dies() {
    let database = postgres::new_database();
    let [mut first, second] = [(); 2].map(|()| Relay::with(&["--database", &database], &[]));
    let (herald, origin) = (Herald::started(), balance([first.port, second.port]));
    assert!(herald.run(&["relay", "pair", &origin, "--secret", second.secret()]).status.success());
    let agent = second.caller(&herald.agent_key("bot"));
    let ask = |id: &'static str| {
        agent.relay(id, json!({}));
        let agent = agent.clone();
        thread::spawn(move || answer(&agent, id))
    };

    let waiting = ask("before");
    assert_eq!(reply(&herald), "before");
    assert_eq!(waiting.join().unwrap(), "before");
    first.kill();
    let waiting = ask("after");
    assert_eq!(reply(&herald), "after");
    assert_eq!(waiting.join().unwrap(), "after");
    assert_eq!(shown(&herald), ["before", "after"]);
}
