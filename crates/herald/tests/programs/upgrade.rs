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

#[test]
fn a_folder_of_format_1_keeps_everything_and_becomes_searchable() {
    let mut herald = Herald::new();
    let picture = herald.support().join("history/images/a.png");
    fs::create_dir_all(picture.parent().unwrap()).unwrap();
    fs::write(&picture, "").unwrap();
    let schema =
        fs::read_to_string(repository().join("crates/herald-daemon/migrations/0001_initial.sql"))
            .unwrap();
    let database = rusqlite::Connection::open(herald.support().join("herald.db")).unwrap();
    database.execute_batch(&(schema + FORMAT_1)).unwrap();
    drop(database);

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
