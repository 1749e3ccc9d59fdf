//! Asking for speech, on a machine that has no speakers.

use serde_json::json;

use crate::support::Herald;

#[test]
fn bad_requests_are_refused_by_their_field() {
    let herald = Herald::started();
    let with = |key: &str, value| json!({"app": "ci", "text": "Hi", key: value});
    for (body, message) in [
        (json!({"text": "Hi"}), "missing field: app"),
        (json!({"app": "ci"}), "missing field: text"),
        (with("text", json!(" \n")), "text is required"),
        (with("voice", json!("a b")), "invalid voice"),
        (with("speed", json!(2.1)), "speed must be between 0.5 and 2.0"),
        (with("lang", json!("en;us")), "invalid lang"),
    ] {
        assert_eq!(herald.api().post("/v1/speak", body).refusal(), (400, message));
    }
}

#[test]
fn speech_that_fails_becomes_a_banner_with_all_its_text() {
    let (herald, text) = (Herald::started(), "word ".repeat(40));
    assert_eq!(herald.speak("a", &text)["id"], "a");
    assert!(herald.failure_to_say("a").contains("sound server"));
    let shown = &herald.record("a")["notification"];
    assert_eq!((&shown["title"], &shown["body"]), (&json!(text[..80]), &json!(text.trim())));
}

#[test]
fn a_system_without_a_voice_says_what_to_install() {
    let mut herald = Herald::new();
    herald.set_env("PATH", herald.home().to_owned());
    herald.start();
    herald.speak("a", "Hello");
    assert!(herald.failure_to_say("a").contains("install espeak-ng"));
}

#[test]
fn an_agent_speaks_as_itself_and_learns_what_was_held() {
    let herald = Herald::started();
    herald.put("/v1/settings/quiet-hours", json!({"adHoc": {"minutes": 5}}));
    let result = herald
        .mcp(&["--agent", "codex"])
        .call("speak", json!({"text": "Done", "id": "a", "speed": "1.5"}));
    let held = json!({"speech": "quiet-hours"});
    assert_eq!(result, json!({"spoken": true, "id": "a", "app": "agent.codex", "held": held}));
}

#[test]
fn tools_take_speak_in_every_form_that_a_model_sends() {
    let herald = Herald::started();
    herald.put("/v1/settings/quiet-hours", json!({"adHoc": {"minutes": 5}}));
    let mut mcp = herald.mcp(&["--agent", "codex"]);
    for (speak, said) in [
        (json!(true), json!("Ship?")),
        (json!("True"), json!("Ship?")),
        (json!("false"), json!(null)),
        (json!("42"), json!("42")),
        (json!({"text": "Look"}), json!("Look")),
        (json!(r#"{"text": "Look"}"#), json!("Look")),
    ] {
        let sent = mcp.call("send_notification", json!({"title": "Ship?", "speak": speak}));
        let asked =
            mcp.call("ask_user", json!({"question": "Ship?", "speak": speak, "waitSeconds": 0}));
        for result in [sent, asked] {
            assert_eq!(
                herald.record(result["id"].as_str().unwrap())["speech"]["text"],
                said,
                "{speak}"
            );
        }
    }
}
