//! A full disk, a read-only folder and a damaged database are each named, with their remedy.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::process::Command;

use rustix::process::{Resource, Rlimit, geteuid, prlimit};
use serde_json::json;

use crate::serve::assert_fails_saying;
use crate::support::{HERALD, Herald, Response};
use crate::values::{ids, picture, send};

const SERVE: [&str; 3] = ["serve", "--port", "0"];

/// `herald`, bound by files' modes even where the tests run as root.
fn unprivileged(herald: &Herald) -> Command {
    if !geteuid().is_root() {
        return herald.command(HERALD);
    }
    let mut command = herald.command("setpriv");
    command.args(["--bounding-set=-dac_override", "--inh-caps=-dac_override", HERALD]);
    command
}

/// `herald`, on a disk that takes files of so many blocks. A limit on size needs no root.
fn with_room(herald: &Herald, blocks: &str) -> Command {
    let mut command = herald.command("sh");
    command.args(["-c", r#"trap '' XFSZ; ulimit -S -f "$0"; exec "$@""#, blocks, HERALD]);
    command
}

fn chmod(herald: &Herald, arguments: &[&str]) {
    assert!(
        herald.command("chmod").args(arguments).arg(herald.support()).status().unwrap().success()
    );
}

fn stopped_with_a_record() -> Herald {
    let mut herald = Herald::started();
    send(&herald, "ci", ["kept"]);
    herald.stop();
    herald
}

/// Overwrites the first page of a table.
fn damage(herald: &Herald, table: &str) {
    let path = herald.support().join("herald.db");
    let sql =
        "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = ?";
    let database = rusqlite::Connection::open(&path).unwrap();
    let offset: i64 = database.query_one(sql, [table], |row| row.get(0)).unwrap();
    drop(database);
    let file = File::options().write(true).open(path).unwrap();
    file.write_all_at(&[0xFF; 512], offset.cast_unsigned()).unwrap();
}

#[track_caller]
fn assert_storage_fails(Response { status, json }: Response, cause: &str, remedy: &str) {
    let says = |key: &str, words| json[key].as_str().is_some_and(|it| it.contains(words));
    assert!(status == 500 && says("error", cause) && says("hint", remedy), "{json}");
}

#[test]
fn a_full_disk_at_the_start_is_not_taken_for_damage() {
    let mut herald = stopped_with_a_record();
    // The first has no room for the port file, and the second none for the database's log.
    for (blocks, words) in [("0", "port: File too large"), ("1", "has room and is writable")] {
        assert_fails_saying(with_room(&herald, blocks).args(SERVE).output().unwrap(), words);
    }
    herald.start();
    assert_eq!(ids(&herald, "/v1/history"), ["kept"]);
}

#[test]
fn a_full_disk_is_named_to_every_kind_of_writer() {
    let mut herald = Herald::new();
    let mut serve = with_room(&herald, "unlimited");
    serve.args(SERVE);
    herald.start_with(serve);
    let picture = picture(&herald);
    let calls = [
        ("/v1/tokens", json!({"app": "far"}), "disk I/O error"),
        ("/v1/notify", json!({"app": "ci", "title": "t"}), "disk I/O error"),
        ("/v1/workspaces", json!({"id": "lab"}), "disk I/O error"),
        ("/v1/assets", json!({"app": "ci", "path": picture}), "File too large"),
    ];
    let set_room = |current| {
        let limit = Rlimit { current, maximum: None };
        prlimit(Some(herald.daemon().pid()), Resource::Fsize, limit).unwrap();
    };
    set_room(Some(0));
    for (target, body, cause) in calls.clone() {
        assert_storage_fails(herald.api().post(target, body), cause, "has room");
    }
    set_room(None);
    for (target, body, _) in calls {
        assert!(herald.api().post(target, body).status < 300, "{target}");
    }
}

#[test]
fn a_full_disk_costs_neither_the_earlier_backup_nor_the_folder() {
    let mut herald = stopped_with_a_record();
    let earlier = fs::read(herald.back_up()).unwrap();
    for command in ["backup", "restore"] {
        let output = with_room(&herald, "100").args([command, "backup"]).output().unwrap();
        assert_fails_saying(output, "room");
    }
    assert!(fs::read(herald.home().join("backup")).unwrap() == earlier);
    herald.start();
    assert_eq!(ids(&herald, "/v1/history"), ["kept"]);
}

#[test]
fn a_read_only_folder_stops_the_start_but_not_a_backup() {
    let mut herald = stopped_with_a_record();
    chmod(&herald, &["-R", "a-w"]);
    let served = unprivileged(&herald).args(SERVE).output().unwrap();
    let saved = unprivileged(&herald).args(["backup", "backup"]).output().unwrap();
    chmod(&herald, &["-R", "u+w"]);
    assert_fails_saying(served.clone(), "Permission denied");
    assert_fails_saying(served, "a folder that you can write to");
    assert!(saved.status.success(), "{saved:?}");

    herald.restore(&herald.home().join("backup"));
    herald.start();
    assert_eq!(ids(&herald, "/v1/history"), ["kept"]);
}

#[test]
fn a_restore_that_cannot_move_a_folder_leaves_herald_as_it_was() {
    let mut herald = stopped_with_a_record();
    herald.back_up();
    let scripts = herald.support().join("scripts");
    fs::set_permissions(&scripts, Permissions::from_mode(0o500)).unwrap();
    let restored = unprivileged(&herald).args(["restore", "backup"]).output().unwrap();
    assert_fails_saying(restored, &format!("cannot move {}", scripts.display()));
    herald.start();
    assert_eq!(ids(&herald, "/v1/history"), ["kept"]);
}

#[test]
fn a_backups_odd_path_is_not_taken_for_damage() {
    let herald = stopped_with_a_record();
    let place = herald.home().join(OsStr::from_bytes(b"caf\xe9"));
    fs::create_dir(&place).unwrap();
    let saved = herald.command(HERALD).arg("backup").arg(place.join("backup")).output().unwrap();
    assert_fails_saying(saved, "Choose a path that is UTF-8.");
}

#[test]
fn a_folder_that_turns_read_only_refuses_new_files_until_it_is_writable() {
    let mut herald = Herald::new();
    let mut serve = unprivileged(&herald);
    serve.args(SERVE);
    herald.start_with(serve);
    let body = json!({"app": "ci", "id": "a", "title": "t", "image": picture(&herald)});
    chmod(&herald, &["a-w"]);
    let refused = herald.api().post("/v1/notify", body.clone());
    chmod(&herald, &["u+w"]);
    assert_storage_fails(
        refused,
        "Permission denied",
        "Make Herald's support folder and its files",
    );
    herald.post("/v1/notify", body);
    assert!(herald.record("a")["imagePath"].is_string());
}

#[test]
fn damage_that_stops_the_start_is_mended_by_a_restore() {
    let mut herald = stopped_with_a_record();
    let backup = herald.back_up();
    damage(&herald, "history");
    assert_fails_saying(herald.run(&SERVE), "'herald restore FILE'");
    assert_fails_saying(herald.run(&["backup", "backup"]), "The database is damaged");
    herald.restore(&backup);
    herald.start();
    assert_eq!(ids(&herald, "/v1/history"), ["kept"]);
}

#[test]
fn damage_found_while_running_costs_only_what_it_touches() {
    let mut herald = stopped_with_a_record();
    let backup = herald.back_up();
    damage(&herald, "replies");
    herald.start();
    for target in ["/v1/replies", "/v1/replies?consume=true"] {
        assert_storage_fails(herald.api().get(target), "malformed", "'herald restore FILE'");
    }
    assert!(herald.log().contains("The database is damaged"));
    herald.put("/v1/settings", json!({"historyCapPerApp": 5}));
    assert_eq!(ids(&herald, "/v1/history"), ["kept"]);

    assert!(herald.stop().success());
    herald.restore(&backup);
    herald.start();
    assert_eq!(herald.get("/v1/replies")["count"], 0);
}
