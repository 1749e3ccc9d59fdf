//! The desktop's WebSocket.

use crate::rig::*;

on_both_databases!(
    fn the_unacked_are_resent_oldest_first_and_then_the_consents(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        App::register(&relay, "Chat").ask(&[]).has_status(200);
        let names = Vec::from_iter((0..40).map(|it| format!("n{it}")));
        names.iter().for_each(|name| _ = agent.notify(name).has_status(202));
        let mut stream = desktop.connect();
        let ids = Vec::from_iter(names.iter().map(|name| stream.receive(name)));
        let consent = stream.expect(json!({"type": "consent", "redelivered": null}));
        ids[2..].iter().for_each(|id| stream.send(json!({"type": "ack", "id": id})));
        stream.send(json!({"type": "receipt", "id": ids[0], "kind": "displayed"}));
        stream.sync();
        agent.receipt("n39").ok(json!({"queued": false, "displayed": false}));
        agent.receipt("n0").ok(json!({"queued": false, "displayed": true}));
        desktop.get("/v1/device/usage").ok(json!({"queued": 1, "wsMessages": 40}));
        let mut second = desktop.connect();
        stream.closes_with(4000);
        assert_eq!(second.receive("n1"), ids[1]);
        second.expect(json!({"type": "consent", "id": consent["id"], "redelivered": true}));
        desktop.decide(&consent, "deny").has_status(200);
        second.expect(json!({"type": "consent_resolved", "id": consent["id"], "status": "denied"}));
        agent.status().ok(json!({"online": true}));
    }

    fn a_frame_that_makes_no_sense_is_ignored(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[]);
        let mut stream = desktop.connect();
        let id = stream.receive_from(&agent, "a");
        stream.send("not JSON");
        stream.send(json!({"type": "novelty"}));
        stream.send(json!({"type": "ack", "id": "\0"}));
        stream.send(json!({"type": "receipt", "id": id, "kind": "replied"}));
        stream.send(json!({"type": "ack", "id": id, "padding": "a".repeat(16 << 10)}));
        stream.sync();
        agent.receipt("a").ok(json!({"queued": true}));
        stream.send(json!({"type": "ack", "id": id, "novelty": 1}));
        stream.sync();
        agent.receipt("a").ok(json!({"queued": false}));
        desktop.get("/v1/device/stream").fails(426, "upgrade_required");
    }

    fn a_desktop_is_online_while_connected_and_lately_heard(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[]);
        agent.status().ok(json!({"online": false, "quietHours": {"active": false, "until": null}}));
        let mut stream = desktop.connect();
        agent.status().ok(json!({"online": true}));
        db.advance(11 * MINUTE);
        agent.status().ok(json!({"online": false}));
        stream.sync();
        agent.status().ok(json!({"online": true}));
        drop(stream);
        eventually("it is offline", || agent.status()["online"] == false);
    }

    fn agents_learn_of_quiet_hours_but_not_of_mute(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[]);
        let mut stream = desktop.connect();
        stream.send(
            json!({"type": "status", "quietActive": true, "quietUntil": "7 am", "muted": true}),
        );
        stream.sync();
        let status = agent.status().ok(json!({"quietHours": {"active": true, "until": "7 am"}}));
        assert!(!status.body().contains("mute"));
        desktop
            .post("/v1/device/status", json!({"quietUntil": "a".repeat(41)}))
            .fails(400, "invalid_request");
        desktop.post("/v1/device/status", json!({"quietActive": false})).ok(json!({"ok": true}));
        desktop
            .get("/v1/device/info")
            .ok(json!({"online": true, "keys": 1, "quietHours": {"active": false, "until": null}}));
    }
);
