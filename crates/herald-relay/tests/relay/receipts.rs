//! What became of a notification, and waiting to hear.

use crate::rig::*;

on_both_databases!(
    fn each_fact_is_written_once(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[]);
        let id = desktop.connect().receive_from(&agent, "a");
        let report_all = |words: &str, scope: &str| {
            ["displayed", "spoken", "dismissed"]
                .iter()
                .for_each(|kind| desktop.report(&id, json!({"kind": kind})));
            desktop.report(&id, json!({"kind": "suppressed", "reason": words, "scope": scope}));
            desktop.reply(&id, &format!("{words}\0é"));
            agent.receipt("a")
        };
        let first = report_all("quiet-hours", "speech").ok(json!({
            "queued": false, "displayed": true, "spoken": true, "dismissed": true, "replied": true,
            "suppressed": true, "reason": "quiet-hours", "suppressedScope": "speech",
            "reply": "quiet-hours\0é", "text": "quiet-hours\0é",
            "transcript": null, "audioUrl": null,
        }));
        for time in ["displayedAt", "spokenAt", "dismissedAt", "repliedAt"] {
            assert!(first.text(time) >= first.text("receivedAt"));
        }
        db.advance(MINUTE);
        assert_eq!(report_all("muted", "all").json, first.json);
    }

    fn a_reply_is_the_text_or_the_transcript_or_the_choice(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[]);
        let mut stream = desktop.connect();
        let note = "transcribed on the user's Mac; may be imperfect";
        for (name, mut words, expected) in [
            (
                "a",
                json!({"text": "T", "transcript": "S"}),
                json!({"reply": "T", "transcript": "S"}),
            ),
            (
                "b",
                json!({"transcript": "S", "durationSeconds": 2.5}),
                json!({"reply": "S", "text": null, "transcriptNote": note, "durationSeconds": 2.5}),
            ),
            (
                "c",
                json!({"choices": ["Yes"], "text": null}),
                json!({"reply": "Yes", "choices": ["Yes"]}),
            ),
        ] {
            words["kind"] = "replied".into();
            desktop.report(&stream.receive_from(&agent, name), words);
            agent.receipt(name).ok(expected.clone());
            agent.wait_for(name).ok(expected).has(json!({"replied": true, "timedOut": null}));
        }
    }

    fn a_bad_receipt_changes_nothing(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[]);
        let id = desktop.connect().receive_from(&agent, "a");
        for mut receipt in [
            json!({}),
            json!({"kind": "eaten"}),
            json!({"kind": "replied", "text": " "}),
            json!({"kind": "replied", "text": 5}),
            json!({"kind": "replied", "text": "a".repeat(4001)}),
            json!({"kind": "replied", "transcript": "a".repeat(4001)}),
            json!({"kind": "replied", "text": "a", "durationSeconds": 601}),
            json!({"kind": "suppressed", "reason": "Not so"}),
            json!({"kind": "suppressed", "scope": "some"}),
        ] {
            receipt["id"] = json!(id);
            desktop.post("/v1/device/receipt", receipt).fails(400, "invalid_request");
        }
        desktop
            .post("/v1/device/receipt", json!({"id": "\0", "kind": "spoken"}))
            .fails(404, "not_found");
        agent.receipt("a").ok(json!({"queued": true, "replied": false, "suppressed": false}));
    }

    fn a_wait_ends_when_there_is_nothing_more_to_wait_for(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let mut stream = desktop.connect();
        for (name, fact, expected) in [
            ("a", json!({"kind": "replied", "text": "Yes"}), json!({"reply": "Yes"})),
            (
                "b",
                json!({"kind": "suppressed"}),
                json!({"suppressed": true, "reason": "suppressed"}),
            ),
            ("c", json!({"kind": "dismissed"}), json!({"dismissed": true, "replied": false})),
        ] {
            let id = stream.receive_from(&agent, name);
            relay
                .holding(db, || agent.wait_for(name), || desktop.report(&id, fact))
                .ok(expected)
                .has(json!({"timedOut": null}));
        }
        agent.post("/v1/notify", json!({"notificationId": "d", "title": "T", "choices": ["Yes"]}));
        desktop.report(&stream.receive("d"), json!({"kind": "dismissed"}));
        agent.wait_for("d").ok(json!({"dismissed": true, "timedOut": null}));
    }

    fn only_a_positive_wait_times_out_and_within_a_minute(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let id = desktop.connect().receive_from(&agent, "a");
        desktop.report(&id, json!({"kind": "suppressed", "scope": "speech"}));
        desktop.report(&id, json!({"kind": "dismissed"}));
        let wait = |seconds| agent.get(&format!("/v1/replies/a?wait={seconds}"));
        for seconds in ["", "0", "-1", "soon", "NaN"] {
            wait(seconds).ok(json!({"notificationId": "a", "replied": false, "timedOut": null}));
        }
        wait("0.01").ok(json!({"timedOut": true}));
        relay.holding(db, || wait("1e999"), || db.advance(MINUTE)).ok(json!({"timedOut": true}));
        desktop.get("/v1/device/usage").ok(json!({"pollSeconds": 60}));
    }

    fn what_is_never_acked_expires_and_ends_its_wait(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[("QUEUE_TTL_HOURS", "1")]);
        agent.notify("a").has_status(202);
        db.advance(HOUR - 30 * SECOND);
        agent.notify("b").has_status(202);
        relay
            .holding(db, || agent.wait_for("a"), || db.advance(30 * SECOND))
            .ok(json!({"reason": "expired", "timedOut": null}));
        agent
            .receipt("a")
            .ok(json!({"queued": false, "suppressed": true, "suppressedScope": "all"}));
        desktop.get("/v1/device/info").ok(json!({"pending": 1}));
        desktop.connect().receive("b");
    }
);
