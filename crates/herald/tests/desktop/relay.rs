//! A cloud agent is let in, and answered, by clicks on banners.

use std::os::unix::fs::symlink;
use std::process::Stdio;

use herald_api::Banner;
use serde_json::{Value, json};

use crate::rig::{Desk, Session, Xvfb, center, control, printed_by};
use crate::support::relay::{Relay, text};
use crate::support::{Herald, Process, eventually, python};
use crate::voice::with_speakers;

fn banner_of(desk: &Desk<Xvfb>, app: &str) -> Banner {
    eventually("the banner", || desk.banners().into_iter().find(|it| it.app.as_str() == app))
}

#[test]
fn the_official_client_signs_in_by_a_click_and_gets_its_answer_by_another() {
    let (desk, relay) = (Desk::<Xvfb>::start(), Relay::started());
    desk.herald.pair_with(&relay);
    let mut client = desk.herald.command(python());
    client.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/desktop/relay_client.py"));
    let client =
        Process::spawn(client.arg(format!("{}/mcp", relay.origin())).stdout(Stdio::piped()));

    let consent = banner_of(&desk, "herald");
    desk.assert_terminal_has_keyboard();
    desk.consent(&consent, "approve");
    desk.click(&banner_of(&desk, "cloud.release-bot"), "choice-1");
    let printed: Value = printed_by(client).parse().unwrap();
    let tools = json!(["send_notification", "get_receipt", "wait_for_reply", "herald_status"]);
    assert_eq!(printed["tools"], tools);
    for answer in printed["answers"].as_array().unwrap() {
        assert_eq!((&answer["reply"], &answer["choices"]), (&json!("Hold"), &json!(["Hold"])));
    }
    assert_eq!(
        desk.herald.get("/v1/relay/connectors")["connectors"][0]["displayName"],
        "Release Bot"
    );
}

#[test]
fn a_typed_reply_a_link_and_a_dismissal_each_take_a_click() {
    let (desk, relay) = (Desk::<Xvfb>::start(), Relay::started());
    let agent = relay.agent_of(&desk.herald);
    agent.relay("typed", json!({}));
    agent.receipt_once("typed", "displayed");
    let banner = desk.newest_banner();
    assert!(control(&banner, "open").is_none() && control(&banner, "open-link").is_none());
    desk.click_into(&banner, "reply");
    desk.session.type_text("use staging");
    desk.session.press(&["Return"]);
    assert_eq!(agent.get("/v1/replies/typed?wait=20").ok()["text"], "use staging");

    agent.relay("asked", json!({"choices": ["Yes"], "link": "https://example.com/diff"}));
    agent.receipt_once("asked", "displayed");
    let question = desk.wait_for_banners(1).remove(0);
    assert_eq!(desk.opened_links(), None);
    desk.click(&question, "open-link");
    assert_eq!(desk.herald.opened_link(0), "https://example.com/diff");
    // A banner heeds no press until its link has opened.
    eventually("the dismissal", || {
        let banners = desk.banners();
        banners.iter().for_each(|it| desk.click_at(center(control(it, "dismiss").unwrap().frame)));
        banners.is_empty().then_some(())
    });
    let waited = agent.get("/v1/replies/asked?wait=20").ok();
    assert_eq!(
        waited,
        json!({"notificationId": "asked", "replied": false, "dismissed": true, "suppressed": false})
    );
}

#[test]
fn a_voice_reply_reaches_the_agent_as_aac_or_else_says_that_it_could_not() {
    let ((desk, speakers), relay) = (with_speakers::<Xvfb>(Herald::new()), Relay::started());
    let (herald, agent) = (&desk.herald, relay.agent_of(&desk.herald));
    let speak = |id| {
        agent.relay(id, json!({"sound": "none"}));
        let banner = desk.wait_for_banners(1).remove(0);
        desk.click(&banner, "record");
        eventually("the microphone", || speakers.is_listening(herald).then_some(()));
        speakers.play(herald, &herald.home().join("low.wav"));
        desk.click(&banner, "record.stop");
        eventually("silence", || (!speakers.is_listening(herald)).then_some(()));
        desk.click(&banner, "record.send");
        desk.wait_for_banners(0);
        agent.get(&format!("/v1/replies/{id}?wait=30")).ok()
    };

    let answer = speak("heard");
    assert!(
        answer["durationSeconds"].as_f64() > Some(0.0) && answer["reply"].is_null(),
        "{answer}"
    );
    let mut probe = herald.command("ffprobe");
    probe.args(["-v", "error", "-show_entries", "stream=codec_name,channels", "-of", "csv=p=0"]);
    let probe = Process::spawn(probe.arg(text(&answer["audioUrl"])).stdout(Stdio::piped()));
    assert_eq!(printed_by(probe).trim(), "aac,1");

    // The home folder comes first on the daemon's PATH.
    symlink("/bin/false", herald.home().join("ffmpeg")).unwrap();
    let answer = speak("unheard");
    assert!(
        text(&answer["reply"]).starts_with("(voice reply") && answer["audioUrl"].is_null(),
        "{answer}"
    );
}
