use herald_api::ErrorCode;
use herald_api::provenance::Provenance;
use serde_json::json;

use super::bench::{Bench, delivery, loaded, request};
use crate::{Delivery, Input, Key};

#[test]
fn a_senders_banner_keeps_only_what_is_harmless_even_when_shown_again() {
    let mut bench = Bench::default();
    bench.register(json!({"app": "a", "allowCommands": true}));
    let mut sent = delivery(json!({
        "app": "a", "id": "n", "title": "t", "snooze": true,
        "image": "/etc/face.png", "audio": "http://127.0.0.1/a.wav", "sound": "/etc/bell.wav",
        "reminder": {},
        "followUp": {"after": 5, "action": {"label": "Page", "command": "page"}},
        "buttons": [
            {"label": "Run", "command": "ls"},
            {"label": "Script", "script": "a.sh"},
            {"label": "Post", "callback": {"url": "http://127.0.0.1/"}},
            {"label": "App", "openApp": {}},
            {"label": "Link", "url": "https://example.com"},
            {"label": "Reply", "reply": {"callback": {"url": "http://127.0.0.1/"}}},
        ],
    }));
    sent.provenance = Provenance { token: Some("t".to_owned()), ..Provenance::default() };
    assert_eq!(bench.apply(Input::Deliver(sent)).unwrap().wanted, None);
    bench.restart();
    let again = Delivery::of_record(bench.record("n").clone(), true);
    bench.apply(Input::Deliver(Box::new(again))).unwrap();

    let card = bench.card("n");
    let labels: Vec<_> = card.actions.iter().map(|action| action.label.as_str()).collect();
    assert_eq!(labels, ["Link", "Reply", "Snooze"]);
    assert_eq!(card.reply_action().unwrap().reply.as_ref().unwrap().callback, None);
    assert_eq!((card.reminder, bench.center.next_deadline(&bench.now())), (None, None));
    assert_eq!(bench.played.last().unwrap()[0], "Glass");
}

#[test]
fn dismissing_with_a_sender_token_spares_what_another_session_has_under_way() {
    let mut bench = Bench::default();
    let mut send = |id: &str, key: &str, value: &str| {
        let mut sent = delivery(json!({"app": "ci", "id": id, "title": "Look", key: value}));
        sent.provenance.session = Some("local".to_owned());
        bench.apply(Input::Deliver(sent)).unwrap()
    };
    send("spoken", "speak", "Look");
    send("unseen", "presentation", "voice");
    let wanted = send("pictured", "image", "/a.png").wanted.unwrap();

    let sweep = Input::DismissAll(request(json!({"app": "ci"})));
    let from_afar = |input| Input::FromSender("t".to_owned(), Box::new(input));
    bench.apply(from_afar(sweep)).unwrap();
    for id in ["spoken", "unseen", "pictured"] {
        let one = Input::Dismiss(Key { app: "ci".into(), id: id.into() });
        assert_eq!(bench.apply(from_afar(one)).unwrap_err().code, ErrorCode::Forbidden);
    }
    bench.apply(loaded(*wanted)).unwrap();
    assert_eq!(bench.center.scene().overview.unread, 2);
    assert_eq!(bench.listen(), ["Look", "Look."]);
}
