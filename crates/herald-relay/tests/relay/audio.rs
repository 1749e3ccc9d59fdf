//! Voice replies.

use crate::rig::*;

fn link(agent: &Agent) -> String {
    let receipt = agent.receipt("a").ok(json!({"audioUrlExpiresInSeconds": 3600}));
    receipt.text("audioUrl").strip_prefix(&agent.origin()).unwrap().to_owned()
}

on_both_databases!(
    fn a_recording_is_fetched_by_its_signed_link_alone(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let id = desktop.connect().receive_from(&agent, "a");
        let recording = Vec::from_iter((0..=255).cycle().take(1 << 20));
        desktop.upload(&id, &recording).ok(json!({"ok": true, "bytes": 1 << 20}));
        desktop.report(&id, json!({"kind": "replied"}));
        desktop.upload(&id, b"second thoughts").has_status(200);
        agent.receipt("a").ok(json!({"replied": true, "reply": null}));
        let first = link(&agent);
        let fetched = relay.get(&first).has_status(200);
        assert!(fetched.bytes == recording);
        let headers =
            ["Content-Type", "Content-Length", "Cache-Control"].map(|it| fetched.header(it));
        assert_eq!(headers, ["audio/mp4", "1048576", "private, no-store"]);
        for forged in
            [tampered(&first), first.replace("exp=", "exp=1"), first.replace(&id, &tampered(&id))]
        {
            relay.get(&forged).fails(403, "forbidden");
        }
        relay.get(first.split_once('?').unwrap().0).fails(410, "expired");
        relay.get(&first.replace(".m4a", ".mp3")).fails(404, "not_found");
        db.advance(HOUR + SECOND);
        relay.get(&first).fails(410, "expired");
        relay.get(&link(&agent)).has_status(200);
    }

    fn an_upload_must_be_audio_of_a_fair_size(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[]);
        let id = desktop.connect().receive_from(&agent, "a");
        let typed = |it| {
            desktop.with("Content-Type", it).send(
                "PUT",
                &format!("/v1/device/reply/{id}/audio"),
                "a",
            )
        };
        typed("text/html").fails(415, "unsupported_media_type");
        typed("audio/x-m4a").has_status(200);
        typed("Audio/AAC; rate=1").has_status(200);
        desktop.upload(&id, b"").fails(400, "invalid_request");
        desktop.upload(&id, &vec![0; (1 << 20) + 1]).fails(413, "too_large");
        desktop.upload(&tampered(&id), b"a").fails(404, "not_found");
    }

    fn a_recording_may_go_before_its_reply_does(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[("AUDIO_RETENTION_DAYS", "1")]);
        let id = desktop.connect().receive_from(&agent, "a");
        desktop.upload(&id, b"words").has_status(200);
        desktop.reply(&id, "Words");
        db.advance(DAY - MINUTE);
        let last = link(&agent);
        db.advance(MINUTE);
        relay.get(&last).fails(404, "not_found");
        agent.receipt("a").ok(json!({"reply": "Words", "audioUrl": null}));
    }
);
