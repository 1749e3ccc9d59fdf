//! Databases that earlier releases wrote.

use crate::rig::*;

const SECRET: &str = "the secret of an earlier release";
/// Made under that secret.
const TOKEN: &str = "hrd_0000000000000000000000006f8780189ac21850b6d3e517_\
    1111111111111111111111111111111111111111111111111111111111111111";

/// Rows as a relay wrote them in format 1, which had no phones.
const FORMAT_1: &str = r#"
    CREATE TABLE relay_meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    INSERT INTO relay_meta VALUES ('version', '1');
    INSERT INTO devices VALUES ('0000000000000000000000006f8780189ac21850b6d3e517', 'Study', 'cead1296c8761b5e',
        4102444800000, 4102444800000, NULL, '{
        "token_digest": "c0b87e334d356ff7b4f29fe2402a80edda0bac64a93624e699693246194afb6b",
        "seen_at": "2100-01-01T00:00:00Z", "stream": null, "quiet": {"active": false},
        "today": {"day": 0, "requests": 0, "frames": 0, "notifications": 0, "poll_millis": 0,
                  "audio_uploads": 0, "audio_bytes": 0},
        "queued": 0, "last_serial": 7, "next_expiry": null,
        "consents_begun": {"ends_at": null, "count": 0}, "consents_revision": 2}');
"#;

on_both_databases!(
    fn a_desktop_from_before_phones_can_pair_one(db: &Database) {
        db.restore(&[include_str!("../../migrations/0001_initial.sql"), FORMAT_1].concat());
        let relay = db.relay(&[("RELAY_SECRET", SECRET)]);
        let desktop = Desktop::new(&relay, db.query("SELECT id FROM devices"), TOKEN.to_owned());
        desktop.connect().receive_from(&desktop.new_key("kiln"), "a");
        let phone = desktop.pair_phone();
        desktop.forward(1, question("Ship?"));
        phone.state().ok(json!({"desktop": {"name": "Study"}, "waiting": [{"id": item_id(1)}]}));
    }
);
