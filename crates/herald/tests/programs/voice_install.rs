//! Installing the models, from a hub on loopback or from a folder.

use std::fs;
use std::io::{self, Write};
use std::net::TcpStream;
use std::os::unix::fs::{FileExt, symlink};
use std::process::Output;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use crate::support::mock::{Mock, Received, respond};
use crate::support::voice::provided;
use crate::support::{Herald, eventually};

/// The first file that Kokoro's installer fetches.
const FIRST: &str = "af_alloy.bin";
const VOICE_BYTES: usize = 522_240;
const PART: usize = 100_000;

/// Sends the part of `file` that was asked for, but stops after `most` bytes.
fn send(request: &Received, stream: &mut TcpStream, file: &[u8], most: usize) -> io::Result<()> {
    let range = request.header("range").and_then(|it| it.strip_prefix("bytes=")?.strip_suffix('-'));
    let (start, length) = (range.map_or(0, |it| it.parse().unwrap()), file.len());
    let status = match range {
        Some(_) => format!("206 Partial\r\nContent-Range: bytes {start}-{}/{length}", length - 1),
        None => "200 OK".to_owned(),
    };
    write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n", length - start)?;
    stream.write_all(&file[start..][..most.min(length - start)])
}

/// Until the client hangs up.
fn stall(stream: &mut TcpStream) -> io::Result<()> {
    io::copy(stream, &mut io::sink()).map(drop)
}

fn served_by(hub: &Mock, mut herald: Herald) -> Herald {
    herald.set_env("HF_ENDPOINT", format!("{}/", hub.origin));
    herald.start();
    herald
}

fn ranges(hub: &Mock, file: &str) -> Vec<Option<String>> {
    let requests = hub.requests().into_iter().filter(|it| it.target().ends_with(file));
    requests.map(|it| it.header("range").map(str::to_owned)).collect()
}

fn kokoro(herald: &Herald) -> Value {
    herald.get("/v1/voice")["kokoro"].take()
}

fn wait_for_part(herald: &Herald, file: &str) {
    let part = herald.models().join("downloads/Kokoro").join(file);
    eventually("a part", || part.metadata().ok().filter(|it| it.len() == PART as u64));
}

#[track_caller]
fn complaint(output: Output) -> String {
    assert!(!output.status.success(), "{output:?}");
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

#[test]
fn without_the_worker_nothing_is_downloaded_and_the_error_gives_its_command() {
    let (hub, mut herald) = (Mock::answering(Value::Null), Herald::new());
    herald.set_env("HERALD_VOICE_PROGRAM", herald.home().join("absent"));
    let herald = served_by(&hub, herald);
    let mut mcp = herald.mcp(&[]);
    let missing = json!(["kokoro-v1.0.onnx", "voices-v1.0.bin", "herald-voice"]);
    assert_eq!(mcp.call("voice_status", json!({}))["kokoro"]["missing"], missing);
    let error = mcp.failure("install_voice", json!({"action": "install"}));
    assert!(error.contains("cargo install --locked --path crates/herald-voice"), "{error}");
    assert!(hub.requests().is_empty());
}

#[test]
fn a_broken_transfer_resumes_and_a_tampered_file_is_refused() {
    let hub = Mock::new(|request, stream| send(request, stream, &vec![7; VOICE_BYTES], 3 * PART));
    let herald = served_by(&hub, Herald::with_worker());
    let error = complaint(herald.run(&["voice", "install"]));
    assert!(error.contains("voices/af_alloy.bin does not match its pinned SHA-256"), "{error}");
    assert_eq!(ranges(&hub, FIRST), [None, Some("bytes=300000-".into())]);

    let state = kokoro(&herald);
    assert_eq!((&state["installed"], &state["phase"]["state"]), (&json!(false), &json!("failed")));
    assert_eq!(fs::read_dir(herald.models().join("downloads/Kokoro")).unwrap().count(), 0);
}

#[test]
fn cancelling_keeps_what_has_come() {
    let hub = Mock::new(|request, stream| {
        send(request, stream, &vec![7; VOICE_BYTES], PART).and_then(|()| stall(stream))
    });
    let herald = served_by(&hub, Herald::with_worker());
    let installing = herald.spawn(&["voice", "install"]);
    wait_for_part(&herald, FIRST);
    let phase = json!({"state": "downloading", "file": FIRST, "fraction": 0.0});
    assert_eq!((&kokoro(&herald)["busy"], &kokoro(&herald)["phase"]), (&json!(true), &phase));

    assert!(herald.run(&["voice", "cancel"]).status.success());
    assert!(complaint(installing.finish()).contains("cancelled"));
    assert_eq!(kokoro(&herald)["phase"], json!({"state": "idle"}));
    let accepted = herald.post("/v1/voice/install", json!({"action": "install"}));
    assert_eq!(
        accepted,
        json!({"ok": true, "action": "install", "next": "Poll GET /v1/voice for progress."})
    );
    eventually("the rest to be asked for", || ranges(&hub, FIRST).get(1).cloned());
    assert_eq!(ranges(&hub, FIRST), [None, Some("bytes=100000-".into())]);
}

#[test]
fn a_page_in_place_of_the_file_does_not_cost_what_has_come() {
    let hub = Mock::new(|request, stream| match request.header("range") {
        None => send(request, stream, &vec![7; VOICE_BYTES], PART),
        Some(_) => respond(stream, "200 OK", &[], b"<h1>Sign in to the network</h1>"),
    });
    let herald = served_by(&hub, Herald::with_worker());
    assert!(complaint(herald.run(&["voice", "install"])).contains("sent something else"));
    wait_for_part(&herald, FIRST);
}

#[test]
fn what_cannot_be_had_is_named() {
    let hub = Mock::new(|_, stream| respond(stream, "404 Not Found", &[], b""));
    let herald = served_by(&hub, Herald::with_worker());
    for (arguments, expected) in [
        (
            &["install", "--model", "whisper"][..],
            "cannot download vocab.json (the server answered 404",
        ),
        (&["install", "--from", "."], "has no voices/af_alloy.bin"),
        (&["install", "--from", "absent"], "absent is not a folder"),
        (&["use-existing"], ".claude/tts has no kokoro-v1.0.onnx"),
    ] {
        let error = complaint(herald.run(&[&["voice"], arguments].concat()));
        assert!(error.contains(expected), "{error}");
    }
    let refused = herald.api().post("/v1/voice/install", json!({"action": "remove"}));
    assert_eq!(refused.refusal(), (400, "action must be install, cancel or useExisting"));
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn a_download_that_a_crash_interrupted_resumes_and_is_installed() {
    let (sources, has_stalled) = (provided("HERALD_TEST_MODEL_SOURCES"), AtomicBool::new(false));
    let hub = Mock::new(move |request, stream| {
        let name = request.target().rsplit('/').next().unwrap();
        let file = fs::read(sources.join(name))?;
        if name == "model.onnx" && !has_stalled.swap(true, Ordering::Relaxed) {
            return send(request, stream, &file, PART).and_then(|()| stall(stream));
        }
        send(request, stream, &file, usize::MAX)
    });
    let mut herald = served_by(&hub, Herald::with_optimised_worker());
    herald.post("/v1/voice/install", json!({"action": "install"}));
    wait_for_part(&herald, "model.onnx");
    herald.kill();
    herald.start();

    let output = herald.run(&["voice", "install"]);
    assert!(output.status.success(), "{output:?}");
    assert_eq!(ranges(&hub, "model.onnx"), [None, Some("bytes=100000-".into())]);
    assert_eq!(ranges(&hub, FIRST), [None]);
    let state = herald.get("/v1/voice");
    assert_eq!((&state["kokoro"]["installed"], &state["engine"]), (&json!(true), &json!("system")));
    assert_eq!(herald.api().post("/v1/voice/install", json!({"action": "install"})).status, 409);

    let pack = herald.models().join("voices-v1.0.bin");
    let sound = fs::read(&pack).unwrap();
    fs::File::options().write(true).open(&pack).unwrap().write_all_at(&[0; 64], 2 << 20).unwrap();
    assert!(herald.run(&["voice", "install"]).status.success());
    assert!(fs::read(&pack).unwrap() == sound, "installing again repairs it");

    for file in ["kokoro-v1.0.onnx", "voices-v1.0.bin"] {
        fs::write(herald.home().join(file), "junk").unwrap();
    }
    assert!(herald.run(&["voice", "use-existing", "--from", "."]).status.success());
    assert!(fs::read(&pack).unwrap() == sound, "what is sound is never replaced");
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn an_existing_copy_gives_its_voices_and_its_model_if_that_speaks() {
    let (mut herald, models) = (Herald::with_optimised_worker(), provided("HERALD_TEST_MODELS"));
    let existing = herald.home().join(".claude/tts");
    let model = existing.join("kokoro-v1.0.onnx");
    fs::create_dir_all(&existing).unwrap();
    symlink(models.join("voices-v1.0.bin"), existing.join("voices-v1.0.bin")).unwrap();
    fs::write(&model, "not a model").unwrap();
    herald.start();
    assert_eq!(kokoro(&herald)["existingInstallationAvailable"], true);

    let error = complaint(herald.run(&["voice", "use-existing"]));
    assert!(error.contains("with `herald voice install`: kokoro-v1.0.onnx (326 MB)"), "{error}");
    assert_eq!(kokoro(&herald)["missing"], json!(["kokoro-v1.0.onnx"]));

    fs::remove_file(&model).unwrap();
    symlink(models.join("kokoro-v1.0.onnx"), model).unwrap();
    assert!(herald.run(&["voice", "use-existing"]).status.success());
    assert_eq!(kokoro(&herald)["installed"], true);
}
