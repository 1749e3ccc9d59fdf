//! `herald backup` and `herald restore`. `stored_folder` takes every kind of record through them.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use flate2::write::DeflateEncoder;
use serde_json::json;

use crate::serve::assert_fails_saying;
use crate::support::mock::Mock;
use crate::support::workspace::{WORKSPACE, definition};
use crate::support::{Herald, eventually};
use crate::values::{ids, send};

const MARK: &str = "Herald backup, format 1";

impl Herald {
    #[track_caller]
    pub(crate) fn back_up(&self) -> PathBuf {
        let output = self.run(&["backup", "backup"]);
        assert!(output.status.success(), "{output:?}");
        self.home().join("backup")
    }

    /// Gives what it printed.
    #[track_caller]
    pub(crate) fn restore(&self, backup: &Path) -> String {
        let output = self.run(&["restore", backup.to_str().unwrap()]);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}

/// Every file below it, by its relative path.
pub(crate) fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            files.extend(
                files_in(&entry.path()).into_iter().map(|(it, data)| (name.join(it), data)),
            );
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

fn zip(comment: &str, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    archive.set_comment(comment);
    for (name, bytes) in files {
        let file = archive.new_file(rawzip::path::EntryPath::verbatim(name.as_bytes()));
        let (mut entry, checksum) =
            file.compression_method(rawzip::CompressionMethod::DEFLATE).start().unwrap();
        let mut content =
            checksum.wrap(DeflateEncoder::new(&mut entry, flate2::Compression::fast()));
        content.write_all(bytes).unwrap();
        let (deflater, descriptor) = content.finish().unwrap();
        deflater.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

#[test]
fn a_backup_made_during_a_burst_has_all_that_was_acknowledged_before_it() {
    let herald = Herald::started();
    herald.put("/v1/settings", json!({"historyCapPerApp": 100_000}));
    let (sent, is_done) = (AtomicUsize::new(0), AtomicBool::new(false));
    let (acknowledged, output) = thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Ordering::SeqCst) {
                send(&herald, "ci", [sent.load(Ordering::SeqCst)]);
                sent.fetch_add(1, Ordering::SeqCst);
            }
        });
        let acknowledged =
            eventually("a burst", || Some(sent.load(Ordering::SeqCst)).filter(|it| *it > 20));
        let output = herald.run(&["backup", "backup"]);
        is_done.store(true, Ordering::SeqCst);
        (acknowledged, output)
    });
    assert!(output.status.success(), "{output:?}");

    let mut other = Herald::new();
    assert!(!other.restore(&herald.home().join("backup")).contains("replaced"));
    other.start();
    let restored = ids(&other, "/v1/history?limit=100000");
    assert!(restored.len() >= acknowledged);
    assert_eq!(restored, Vec::from_iter((0..restored.len()).rev().map(|it| it.to_string())));
}

#[test]
fn the_persons_files_come_back_private_and_what_is_made_afresh_stays_out() {
    let mut herald = Herald::started();
    herald.stop();
    let at = |name| herald.support().join(name);
    fs::create_dir_all(at("scripts/lib")).unwrap();
    fs::create_dir_all(at("tts")).unwrap();
    for name in
        ["scripts/page", "scripts/lib/é.py", "tts/model", "actions.log", "setup-record.json"]
    {
        fs::write(at(name), name).unwrap();
    }
    fs::set_permissions(at("scripts/page"), Permissions::from_mode(0o755)).unwrap();
    symlink(at("scripts/page"), at("shortcuts/Lights")).unwrap();
    symlink(at("scripts"), at("scripts/circle")).unwrap();
    let output = herald.run(&["backup", "backup"]);
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("scripts/circle, which"),
        "{output:?}"
    );
    let backup = herald.home().join("backup");
    assert_eq!(mode(&backup), 0o600);
    assert!(!at("herald.db-wal").exists());

    let other = Herald::new();
    other.restore(&backup);
    let describe =
        |name: PathBuf| format!("{:o} {}", mode(&other.support().join(&name)), name.display());
    assert_eq!(
        Vec::from_iter(files_in(&other.support()).into_keys().map(describe)),
        [
            "600 herald.db",
            "600 lock",
            "600 scripts/lib/é.py",
            "700 scripts/page",
            "700 shortcuts/Lights",
            "600 token"
        ]
    );
    assert_eq!([mode(&other.support()), mode(&other.support().join("scripts"))], [0o700; 2]);
    assert_eq!(other.token(), herald.token());
}

#[test]
fn a_backup_replaces_only_a_backup_or_an_empty_file() {
    let mut herald = Herald::new();
    assert_fails_saying(herald.run(&["backup", "backup"]), "has stored nothing");
    herald.start();
    let at = |name| herald.home().join(name);
    fs::write(at("backup"), "").unwrap();
    let first = fs::read(herald.back_up()).unwrap();
    send(&herald, "ci", ["a"]);
    assert!(fs::read(herald.back_up()).unwrap() != first);

    fs::create_dir(at("kept")).unwrap();
    fs::write(at("kept/thesis"), "words").unwrap();
    fs::write(at("kept/photos.zip"), zip("", &[("a", b"a")])).unwrap();
    symlink(at("kept/thesis"), at("kept/link")).unwrap();
    let before = files_in(&at("kept"));
    for name in ["kept/thesis", "kept/photos.zip", "kept/link", "kept"] {
        assert_fails_saying(herald.run(&["backup", name]), "is not an earlier backup");
    }
    assert!(files_in(&at("kept")) == before);
    assert_fails_saying(
        herald.run(&["backup", ".local/share/herald/lock"]),
        "in the support folder",
    );
    assert_fails_saying(herald.run(&["backup", "nowhere/backup"]), "its folder exists");
    fs::remove_dir(herald.support().join("scripts")).unwrap();
    symlink(at("kept"), herald.support().join("scripts")).unwrap();
    assert_fails_saying(herald.run(&["backup", "kept/backup"]), "in the support folder");
}

#[test]
fn a_backup_that_could_not_be_restored_does_not_replace_one_that_can() {
    let mut herald = Herald::started();
    herald.stop();
    let sound = fs::read(herald.back_up()).unwrap();
    fs::write(herald.support().join("herald.db"), "").unwrap();
    assert_fails_saying(herald.run(&["backup", "backup"]), "no backup was made");
    assert!(fs::read(herald.home().join("backup")).unwrap() == sound);
}

#[test]
fn half_a_restore_is_neither_served_nor_backed_up() {
    let mut herald = Herald::started();
    send(&herald, "ci", ["a"]);
    let backup = herald.back_up();
    herald.stop();
    fs::write(herald.support().join("unfinished-restore"), "").unwrap();
    assert_fails_saying(herald.run(&["backup", "backup"]), "'herald restore FILE' again");
    fs::remove_file(herald.support().join("herald.db")).unwrap();
    assert_fails_saying(herald.run(&["serve", "--port", "0"]), "'herald restore FILE' again");
    herald.restore(&backup);
    herald.start();
    assert_eq!(ids(&herald, "/v1/history"), ["a"]);
}

#[test]
fn a_restore_waits_for_herald_to_stop_and_sets_aside_what_it_replaces() {
    let mut herald = Herald::started();
    send(&herald, "ci", ["early"]);
    let backup = herald.back_up();
    send(&herald, "ci", ["late"]);
    fs::write(herald.support().join("scripts/late.sh"), "true").unwrap();
    assert_fails_saying(herald.run(&["restore", "backup"]), "Stop it, and restore again");
    assert_eq!(ids(&herald, "/v1/history"), ["late", "early"]);

    // This leaves the later record in the log, which must go with its own database.
    herald.kill();
    let places = [(); 2].map(|()| {
        let printed = herald.restore(&backup);
        PathBuf::from(printed.split_once(" is in ").unwrap().1.trim_end().trim_end_matches('.'))
    });
    assert_ne!(places[0], places[1]);
    herald.start();
    assert_eq!(ids(&herald, "/v1/history"), ["early"]);
    assert!(!herald.support().join("scripts/late.sh").exists());
    let stolen = json!({"path": places[0].join("token")});
    let stolen = herald.api().post(&format!("{WORKSPACE}/import/openapi"), stolen);
    assert!(stolen.refusal().1.ends_with("one of Herald's own files"), "{stolen:?}");

    let mut earlier = Herald::new();
    fs::create_dir_all(earlier.support()).unwrap();
    fs::rename(&places[0], earlier.support()).unwrap();
    earlier.start();
    assert_eq!(ids(&earlier, "/v1/history"), ["late", "early"]);
    assert!(earlier.support().join("scripts/late.sh").exists());
}

#[test]
fn a_backup_that_is_not_whole_and_ours_is_refused_and_nothing_is_touched() {
    let mut herald = Herald::started();
    send(&herald, "ci", ["a"]);
    herald.stop();
    let sound = fs::read(herald.back_up()).unwrap();
    let database = fs::read(herald.support().join("herald.db")).unwrap();
    let changed = |bytes: &[u8], at: usize, new: &[u8]| {
        [&bytes[..at], new, &bytes[at + new.len()..]].concat()
    };
    let holding = |name| zip(MARK, &[("herald.db", &database), (name, b"x")]);
    let of = |database: &[u8]| zip(MARK, &[("herald.db", database)]);
    let outside = herald.home().join("outside");
    let cases = [
        (b"words".to_vec(), "not a backup"),
        (zip("", &[("herald.db", &database)]), "not a backup"),
        (sound[..sound.len() / 2].to_vec(), "cut short"),
        (changed(&sound, sound.len() / 2, b"rot"), "herald.db fails its checksum"),
        (zip(MARK, &[("token", b"x")]), "is damaged"),
        (of(b""), "its database is unsound"),
        (of(&changed(&database, 3 * 4096, &[0xFF; 4096])), "is damaged"),
        // Where SQLite's header keeps `user_version`.
        (of(&changed(&database, 60, &9999_u32.to_be_bytes())), "from a newer Herald"),
        (zip("Herald backup, format 2", &[("other", b"x")]), "from a newer Herald"),
        (holding("scripts/../../../../../outside"), "does not belong in it"),
        (holding(outside.to_str().unwrap()), "does not belong in it"),
        (holding("owner-key"), "does not belong in it"),
    ];
    for (bytes, words) in cases {
        fs::write(herald.home().join("backup"), bytes).unwrap();
        let before = files_in(herald.home());
        assert_fails_saying(herald.run(&["restore", "backup"]), words);
        assert!(files_in(herald.home()) == before, "{words}");
    }
}

#[test]
fn secrets_go_along_with_a_key_file_and_can_be_entered_again_without_their_keyring() {
    let (herald, mock) = (Herald::started(), Mock::answering(json!({})));
    let tool = definition("{{hook}}", json!({"secrets": {"hook": mock.origin}}));
    herald.add_tool("t", tool.clone());
    let mut other = Herald::new();
    assert!(!other.restore(&herald.back_up()).contains("again"));
    other.start();
    assert_eq!(other.call_tool("t", json!({}))["outcome"], "ok");

    fs::write(herald.support().join("master-key"), format!("keyring:{:032x}", 1)).unwrap();
    let mut other = Herald::new();
    let (advice, key_file) = (other.restore(&herald.back_up()), other.support().join("master-key"));
    let step = format!("delete {} and enter again custom tools' secrets", key_file.display());
    assert!(advice.contains(&step), "{advice}");
    fs::remove_file(key_file).unwrap();
    other.start();
    assert_eq!(other.call_tool("t", json!({}))["outcome"], "missing_secret");
    other.add_tool("t", tool);
    assert_eq!(other.call_tool("t", json!({}))["outcome"], "ok");
}

#[test]
fn no_caller_can_have_herald_read_a_backup_for_it() {
    let herald = Herald::started();
    let upload = json!({"app": "ci", "name": "a.riv", "path": herald.back_up()});
    let refusal = herald.api().post("/v1/assets", upload);
    assert!(
        refusal.refusal().1.ends_with("it is a backup, which holds Herald's own files"),
        "{refusal:?}"
    );
}
