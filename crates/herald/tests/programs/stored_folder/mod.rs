//! A folder that a release stored, with every kind of record, opens whole in each later one.
//!
//! Each numbered folder here is what a daemon of that format left behind, and only its
//! `listed.json` ever changes. `recording` makes the next. Their keys were made for this, and open
//! nothing else.

mod recording;

use std::fs;
use std::path::PathBuf;

use expect_test::expect_file;
use rusqlite::Connection;
use serde_json::{Map, Value, json};

use crate::support::mock::{Mock, respond};
use crate::support::relay::text;
use crate::support::workspace::GATEWAY;
use crate::support::{Herald, repository};

/// Stands in the dump for the relay's origin, so that no test dials a port that is not its own.
const RELAY: &str = "http://relay.invalid";

/// Undoes the years since the recording, in just the columns by which things age or fall due.
const REJUVENATION: &str = "
    UPDATE audit SET at = unixepoch() * 1000;
    UPDATE inbox SET received_at = unixepoch() * 1000;
    UPDATE tool_days SET day = date('now', '-1 day');
    UPDATE history SET snoozed_until = unixepoch('2999-01-01') * 1000 WHERE snoozed_until;
";

/// Each with the members that tell of the program, the machine or the moment, and are not stored.
const LISTINGS: [(&str, &[&str]); 24] = [
    ("history", &[]),
    ("history/search?q=deploiement", &[]),
    ("replies", &[]),
    ("questions", &[]),
    ("sessions", &[]),
    ("presence", &["since"]),
    ("forwarding", &["problems"]),
    ("phones", &[]),
    ("tokens", &[]),
    ("apps", &[]),
    ("apps/settings?app=ci", &["options", "schema"]),
    ("settings", &["options", "schema"]),
    ("settings/quiet-hours", &["status"]),
    ("manifest?app=ci", &[]),
    ("templates?app=ci", &[]),
    ("assets?app=ci", &["limits"]),
    ("actions/approvals", &["note"]),
    ("workspaces", &[]),
    ("workspaces/default/tools", &[]),
    ("workspaces/default/keys", &[]),
    ("workspaces/default/webhooks", &[]),
    ("workspaces/default/inbox", &[]),
    ("workspaces/default/audit", &[]),
    ("workspaces/default/usage", &["today", "day"]),
];

fn recordings() -> PathBuf {
    repository().join("crates/herald/tests/programs/stored_folder")
}

/// Oldest first.
fn formats() -> Vec<u32> {
    let names = fs::read_dir(recordings()).unwrap().map(|it| it.unwrap().file_name());
    let mut formats = Vec::from_iter(names.filter_map(|name| name.to_str()?.parse().ok()));
    formats.sort();
    assert!(!formats.is_empty());
    formats
}

struct Stored {
    recording: PathBuf,
    /// One that is down.
    relay: Mock,
}

impl Stored {
    fn of_format(format: u32) -> Self {
        let relay = Mock::new(|_, stream| respond(stream, "503 Service Unavailable", &[], b""));
        Self { recording: recordings().join(format.to_string()), relay }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.recording.join(name)).unwrap()
    }

    /// A home that has it, and no daemon yet.
    fn unpack(&self) -> Herald {
        let herald = Herald::new();
        fs::create_dir_all(herald.support()).unwrap();
        let mut copy = herald.command("cp");
        copy.arg("-R").arg(self.recording.join("files/.")).arg(herald.support());
        assert!(copy.status().unwrap().success());
        let dump = self.read("herald.sql").replace(RELAY, &self.relay.origin);
        database_of(&herald).execute_batch(&dump).unwrap();
        database_of(&herald).execute_batch(REJUVENATION).unwrap();
        herald
    }

    #[track_caller]
    fn assert_is_whole_in(&self, herald: &Herald) {
        let listing = |(route, unstored): (&str, _)| {
            let mut listed = herald.get(&format!("/v1/{route}"));
            prune(&mut listed, unstored);
            (route.to_owned(), listed)
        };
        let listed = format!("{:#}\n", Value::from(Map::from_iter(LISTINGS.map(listing))))
            .replace(herald.support().to_str().unwrap(), "SUPPORT");
        expect_file![self.recording.join("listed.json")].assert_eq(&listed);

        for file in listed.split("\"SUPPORT/").skip(1).map(|rest| rest.split_once('"').unwrap().0) {
            assert!(herald.support().join(file).exists(), "{file}");
        }
        assert_eq!(herald.get("/v1/relay/status")["paired"], true);
        self.assert_credentials_work_in(herald);
    }

    fn assert_credentials_work_in(&self, herald: &Herald) {
        let given: Value = self.read("credentials.json").parse().unwrap();
        let holder = |name: &str| herald.api().presenting(text(&given[name]));
        assert_eq!(herald.token(), self.read("files/token"));
        holder("sender").get("/v1/questions").ok();
        holder("browser").post("/ui/api/person/live", json!({})).ok();
        let listing = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"});
        assert!(holder("gateway").post(GATEWAY, listing).ok()["result"]["tools"][0].is_object());
        // Checking a signature takes the sealed secret, and so the master key.
        assert_eq!(recording::deliver_signed(herald, text(&given["webhook"]), "later").status, 202);
    }
}

fn database_of(herald: &Herald) -> Connection {
    Connection::open(herald.support().join("herald.db")).unwrap()
}

fn prune(value: &mut Value, keys: &[&str]) {
    match value {
        Value::Object(members) => {
            members.retain(|key, _| !keys.contains(&key.as_str()));
            members.values_mut().for_each(|member| prune(member, keys));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| prune(item, keys)),
        _ => {}
    }
}

#[test]
fn each_recorded_folder_opens_whole() {
    for stored in formats().into_iter().map(Stored::of_format) {
        let mut herald = stored.unpack();
        herald.start();
        stored.assert_is_whole_in(&herald);
    }
}

#[test]
fn each_comes_whole_through_a_backup_and_a_restore() {
    for stored in formats().into_iter().map(Stored::of_format) {
        let mut herald = Herald::new();
        herald.restore(&stored.unpack().back_up());
        herald.start();
        stored.assert_is_whole_in(&herald);
    }
}

#[test]
fn the_latest_has_a_row_in_every_table() {
    let stored = Stored::of_format(formats().pop().unwrap());
    let mut herald = stored.unpack();
    herald.start();
    herald.stop();
    let database = database_of(&herald);
    let mut tables =
        database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    let tables: Vec<String> =
        tables.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
    let is_empty = |table: &&String| {
        !database.prepare(&format!("SELECT 1 FROM {table}")).unwrap().exists([]).unwrap()
    };
    let empty = Vec::from_iter(tables.iter().filter(is_empty));
    assert!(
        tables.len() > 20 && empty.is_empty(),
        "fill {empty:?} in recording.rs, and record anew"
    );
}
