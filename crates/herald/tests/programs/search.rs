//! Searching History. Each query runs before and after its records have been indexed.

use serde_json::{Value, json};

use crate::support::Herald;
use crate::values::{each, ids, send};

/// More than wait for the index at any time.
const ENOUGH_TO_INDEX: usize = 70;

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
