//! What an earlier release stored opens whole.

use std::fs;

use serde_json::json;

use crate::support::{Herald, repository};
use crate::values::ids;

/// Rows as Herald wrote them in format 1, which had no cap on History.
const FORMAT_1: &str = r#"
    PRAGMA user_version = 1;
    INSERT INTO apps VALUES ('ci'), ('agent.x');
    INSERT INTO manifests VALUES ('agent.x',
        '{"app":"agent.x","appName":"x","version":1,"fields":[],"actions":[],"defaultTemplate":"agent","family":"agent"}');
    INSERT INTO history (app, id, slot, is_resent, delivered_at, notification, fields)
        VALUES ('ci', 'q-1', 1, 0, 1800000000000, '{"app":"ci","id":"q-1","title":"Ship?"}', '{"status":"question","title":"Ship?"}');
    INSERT INTO questions (id, app, state, document) VALUES ('q-1', 'ci', 'pending',
        '{"id":"q-1","app":"ci","kind":"question","title":"Ship?","choices":[],"multiple":false,"allowText":true,"state":"pending","askedAt":"2027-01-15T08:00:00.000Z"}');
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1500)
    INSERT INTO history (app, id, slot, is_resent, delivered_at, notification, fields, dismissed_at, ending)
        SELECT 'ci', 'run-' || n, n + 1, 0, 1800000000000, json_object('app', 'ci', 'title', 'Déploiement ' || n), '{}',
               1800000001000, 'dismissed' FROM numbers;
    UPDATE history SET image = 'history/images/a.png', drawn_image = 'history/images/a.png', reply = 'ok', replied_at = 1800000001000
        WHERE id = 'run-1';
    INSERT INTO replies (app, id, title, text, replied_at) VALUES ('ci', 'run-1', 't', 'ok', 1800000001000);
"#;

fn write_database(herald: &Herald, format: usize, rows: &str) {
    fs::create_dir_all(herald.support()).unwrap();
    let database = rusqlite::Connection::open(herald.support().join("herald.db")).unwrap();
    for name in &["0001_initial.sql", "0002_notification_centre.sql"][..format] {
        let migration = repository().join("crates/herald-daemon/migrations").join(name);
        database.execute_batch(&fs::read_to_string(migration).unwrap()).unwrap();
    }
    database.execute_batch(rows).unwrap();
}

#[test]
fn a_folder_of_format_2_keeps_its_agents_and_arms_no_old_follow_up() {
    let mut herald = Herald::new();
    write_database(&herald, 2, include_str!("format_2.sql"));
    herald.start();
    let verdict =
        herald.post("/v1/templates/validate", json!({"app": "agent.codex", "name": "agent"}));
    assert_eq!((&verdict["valid"], &verdict["warnings"]), (&json!(true), &json!([])));
    assert_eq!(herald.record("a")["notification"]["followUp"]["action"]["command"], "true");
    herald.stop();
    let database = rusqlite::Connection::open(herald.support().join("herald.db")).unwrap();
    let timer = database.query_one("SELECT follow_up_timer FROM history", [], |row| row.get(0));
    assert_eq!(timer, Ok(None::<String>));
}

#[test]
fn a_broken_template_costs_only_its_look() {
    let mut herald = Herald::new();
    write_database(
        &herald,
        2,
        r#"PRAGMA user_version = 2; INSERT INTO templates VALUES ('ci', 't', '{"grid": 1}');"#,
    );
    herald.start();
    herald.post(
        "/v1/notify",
        json!({"app": "ci", "id": "a", "title": "Still here", "template": "t"}),
    );
    assert_eq!(herald.record("a")["fields"]["title"], "Still here");
    assert!(herald.log().contains(r#"the template "t" of "ci" is broken"#), "{}", herald.log());
}

#[test]
fn the_dashboard_counts_what_was_stored_before_it_and_keeps_count() {
    let mut herald = Herald::new();
    write_database(&herald, 1, FORMAT_1);
    herald.start();
    let person = herald.person();
    let counts = || {
        let faces = person.post("/ui/api/person/apps", json!({})).ok();
        let that_day = json!({"bounds": ["2027-01-15T00:00:00Z", "2027-01-16T00:00:00Z"]});
        let days = person.post("/ui/api/person/history/counts", that_day).ok();
        json!([faces["apps"][0]["records"], faces["apps"][0]["unread"], days["intervals"][0]])
    };
    assert_eq!(counts(), json!([1501, 1, [["ci", 1501]]]));
    herald.post("/v1/dismiss", json!({"app": "ci", "id": "q-1"}));
    herald.api().delete("/v1/history/item?app=ci&id=run-7").ok();
    assert_eq!(counts(), json!([1500, 0, [["ci", 1500]]]));
    herald.api().delete("/v1/history?app=ci").ok();
    assert_eq!(counts(), json!([0, 0, []]));
}

#[test]
fn a_folder_of_format_1_keeps_everything_and_becomes_searchable() {
    let mut herald = Herald::new();
    let picture = herald.support().join("history/images/a.png");
    fs::create_dir_all(picture.parent().unwrap()).unwrap();
    fs::write(&picture, "").unwrap();
    write_database(&herald, 1, FORMAT_1);

    herald.start();
    herald.post("/v1/notify", json!({"app": "ci", "id": "new", "title": "t"}));
    assert_eq!(herald.get("/v1/history/export")["count"], 1502);
    assert_eq!(ids(&herald, "/v1/history/search?q=deploiement+1234"), ["run-1234"]);
    assert_eq!(herald.get("/v1/replies/wait?id=run-1")["reply"]["text"], "ok");
    assert_eq!(
        herald.get("/v1/apps")["apps"],
        json!([{"app": "ci"}, {"app": "herald"}, {"app": "agent.x", "appName": "x"}])
    );
    assert!(picture.exists());

    herald.put("/v1/settings", json!({"historyCapPerApp": 2}));
    assert_eq!(ids(&herald, "/v1/history"), ["new", "q-1"]);
    assert_eq!(herald.pending_questions(1)[0]["title"], "Ship?");
}
