//! Searching History. Each query runs before and after its records have been indexed.

use serde_json::{Value, json};

use crate::support::{Herald, eventually};
use crate::values::{each, ids, send};

/// More than are left waiting for the index in a lull.
const ENOUGH_TO_INDEX: usize = 70;

fn wait_until_indexed(herald: &Herald, records: usize) {
    let database = rusqlite::Connection::open(herald.support().join("herald.db")).unwrap();
    eventually("the index", || {
        let sql = "SELECT indexed_through FROM search_progress";
        let indexed: u32 = database.query_one(sql, [], |row| row.get(0)).unwrap();
        (indexed as usize >= records).then_some(())
    });
}

fn found(herald: &Herald, query: &str) -> Vec<Value> {
    let escaped: String = query.bytes().map(|byte| format!("%{byte:02X}")).collect();
    ids(herald, &format!("/v1/history/search?q={escaped}"))
}

#[test]
fn any_part_of_any_word_is_found_whatever_its_case_and_accents() {
    let herald = Herald::started();
    herald.post("/v1/register", json!({"app": "acme.ci", "appName": "Zürich Builds"}));
    for (app, id, title, body) in [
        ("acme.ci", "cafe", "Café CRÈME", "Straße in Łódź"),
        ("mail", "cjk", "部署成功了", "ビルド 빌드가 끝났습니다 ＡＢＣ"),
        ("mail", "syntax", r#"50% of "a*b" NEAR(x) OR col:y"#, "c++ it's_"),
        ("mail", "near-miss", "abcx bcdy", "ΟΔΟΣ"),
    ] {
        herald.post(
            "/v1/notify",
            json!({"app": app, "id": id, "title": title, "body": body, "hidden": "secret"}),
        );
    }
    for _ in 0..2 {
        for (query, expected) in [
            ("cafe creme", &["cafe"][..]),
            ("AFE\u{301}", &["cafe"]),
            ("STRASSE lodz", &["cafe"]),
            ("zurich rème", &["cafe"]),
            ("me.c", &["cafe"]),
            ("成功", &["cjk"]),
            ("了", &["cjk"]),
            ("署成功 mail", &["cjk"]),
            ("ビル 빌드", &["cjk"]),
            ("ヒル", &[]),
            ("abc", &["near-miss", "cjk"]),
            ("abcd", &[]),
            ("οδός", &["near-miss"]),
            ("%", &["syntax"]),
            ("_", &["syntax"]),
            (r#""a*b""#, &["syntax"]),
            ("NEAR(x) OR col:y c++ '", &["syntax"]),
            ("cafe OR 成功", &[]),
            ("caf*", &[]),
            ("\0", &[]),
            ("secret", &[]),
        ] {
            assert_eq!(found(&herald, query), expected, "{query}");
        }
        assert_eq!(ids(&herald, "/v1/history/search?q=creme+cafe"), ["cafe"]);
        assert_eq!(ids(&herald, "/v1/history/search?q=a&app=acme.ci"), ["cafe"]);
        send(&herald, "0", 0..ENOUGH_TO_INDEX);
        wait_until_indexed(&herald, 4);
    }
    assert_eq!(herald.get("/v1/history/search?limit=5000")["count"], ENOUGH_TO_INDEX + 4);
    let many_words: Vec<_> = (0..400).map(|word| format!("w{word}")).collect();
    assert_eq!(found(&herald, &many_words.join(" ")), [""; 0]);
    assert_eq!(herald.api().get(&format!("/v1/history/search?q={}", "a".repeat(2049))).status, 413);
}

#[test]
fn pages_run_across_the_indexs_edge_and_follow_deletions() {
    let herald = Herald::started();
    send(&herald, "ci", (0..ENOUGH_TO_INDEX).map(|number| format!("run-{number}")));
    wait_until_indexed(&herald, 14);
    send(&herald, "ci", ["run-a", "run-b", "run-c"]);
    let (mut seen, mut cursor) = (Vec::new(), Some(String::new()));
    while let Some(before) = cursor {
        let page = herald.get(&format!("/v1/history/search?q=run&limit=4&before={before}"));
        seen.extend(each(&page["items"], "id"));
        cursor = page["next"].as_str().map(str::to_owned);
    }
    assert_eq!(seen, ids(&herald, "/v1/history?limit=100"));

    herald.post("/v1/notify", json!({"app": "ci", "id": "run-13", "title": "renamed"}));
    assert_eq!((found(&herald, "run-13").len(), found(&herald, "renamed").len()), (0, 1));
    herald.api().delete("/v1/history").ok();
    send(&herald, "ci", ["run-again"]);
    assert_eq!(found(&herald, "run"), ["run-again"]);
}

#[test]
fn long_records_are_indexed_a_portion_at_a_time_until_none_is_left() {
    let herald = Herald::started();
    for id in 0..6 {
        let body = format!("{} needle{id}", "hay ".repeat(4000));
        herald.post(
            "/v1/notify",
            json!({"app": "ci", "id": id.to_string(), "title": "t", "body": body}),
        );
    }
    wait_until_indexed(&herald, 6);
    assert_eq!([found(&herald, "needle0"), found(&herald, "needle5")], [["0"], ["5"]]);
}

#[test]
fn an_apps_pages_keep_their_order_whatever_the_cap_must_spare() {
    let herald = Herald::started();
    send(&herald, "ci", 1..=5);
    for id in ["2", "5"] {
        herald.post("/v1/snooze", json!({"app": "ci", "id": id, "minutes": 5}));
    }
    assert_eq!(ids(&herald, "/v1/history?app=ci"), ["5", "4", "3", "2", "1"]);
    let next = &herald.get("/v1/history?app=ci&limit=2")["next"];
    let rest = format!("/v1/history?app=ci&before={}", next.as_str().unwrap());
    assert_eq!(ids(&herald, &rest), ["3", "2", "1"]);

    herald.put("/v1/settings", json!({"historyCapPerApp": 1}));
    assert_eq!(ids(&herald, "/v1/history?app=ci"), ["5", "2"]);
}
