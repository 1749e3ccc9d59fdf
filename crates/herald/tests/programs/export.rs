//! Exporting History.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use crate::support::Herald;
use crate::values::send;

#[test]
fn an_export_of_many_pieces_is_the_whole_of_history() {
    let herald = Herald::started();
    assert_eq!(herald.get("/v1/history/export"), json!({"count": 0, "items": []}));
    for _ in 0..12 {
        herald.post("/v1/notify", json!({"app": "ci", "title": "t", "body": "é".repeat(8000)}));
    }
    send(&herald, "other", ["a"]);
    let items = &herald.get("/v1/history?app=ci")["items"];
    assert_eq!(herald.get("/v1/history/export?app=ci"), json!({"count": 12, "items": items}));

    let path = herald.home().join("out.json");
    let exported = herald.get("/v1/history/export?app=ci&path=~/out.json");
    let written = fs::read(&path).unwrap();
    assert_eq!(exported, json!({"count": 12, "path": path, "bytes": written.len()}));
    assert_eq!(serde_json::from_slice::<Value>(&written).unwrap(), *items);
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn only_an_earlier_export_or_an_empty_file_is_replaced() {
    let herald = Herald::started();
    let at = |name: &str| herald.home().join(name);
    let export = |name: &str| herald.api().get(&format!("/v1/history/export?path=~/{name}"));
    send(&herald, "ci", ["a"]);
    fs::write(at("empty.json"), "").unwrap();
    symlink(at("empty.json"), at("link.json")).unwrap();
    export("empty.json").ok();
    send(&herald, "ci", ["b"]);
    assert_eq!(export("link.json").ok()["bytes"], fs::metadata(at("empty.json")).unwrap().len());
    assert!(at("link.json").is_symlink());

    for theirs in [r#"{"name": "storefront"}"#, r#"[{"id": 1}]"#, "[[1, 2]]", "[1]", "notes"] {
        fs::write(at("theirs.json"), theirs).unwrap();
        assert_eq!(export("theirs.json").status, 409, "{theirs}");
        assert_eq!(fs::read_to_string(at("theirs.json")).unwrap(), theirs);
    }
    symlink(herald.support().join("lock"), at("lock.json")).unwrap();
    fs::create_dir(at("folder.json")).unwrap();
    assert_eq!(["lock.json", "folder.json"].map(|name| export(name).status), [409, 409]);
    assert_eq!(export("out.txt").refusal(), (400, "path must end in .json"));
    assert_eq!(export("nowhere/out.json").refusal(), (400, "the folder does not exist"));
}
