//! What is forgotten, and when.

use crate::rig::*;

on_both_databases!(
    fn a_receipt_lasts_a_week_from_its_last_change_and_then_frees_its_id(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let id = desktop.connect().receive_from(&agent, "a");
        db.advance(3 * DAY);
        desktop.reply(&id, "Late");
        db.advance(6 * DAY);
        relay.post("/v1/pair/start", json!({})).has_status(201);
        db.advance(DAY - MINUTE);
        eventually("it has swept", || db.count("pairing_codes") == 0);
        agent.receipt("a").ok(json!({"reply": "Late", "reason": "expired"}));
        // Too soon for another sweep, so the row is still there.
        db.advance(MINUTE);
        agent.receipt("a").fails(404, "not_found");
        agent.notify("a").has_status(202).has(json!({"replied": false}));
    }

    fn what_has_aged_is_deleted_unasked(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let absent = relay.pair("Attic");
        relay.post("/v1/pair/start", json!({})).has_status(201);
        let id = desktop.connect().receive_from(&agent, "a");
        desktop.upload(&id, b"words").has_status(200);
        desktop.reply(&id, "Yes");
        agent.notify("never-acked").has_status(202);
        App::register(&relay, "Chat").ask(&[]).has_status(200);
        db.advance(9 * DAY);
        for table in ["notifications", "audio", "consents", "windows", "pairing_codes"] {
            eventually(&format!("{table} is empty"), || db.count(table) == 0);
        }
        assert_eq!((db.count("events"), db.count("devices")), (1, 2));
        desktop.post("/v1/device/status", json!({})).has_status(200);
        db.advance(22 * DAY);
        eventually("events is empty", || db.count("events") == 0);
        absent.get("/v1/device/info").fails(401, "unauthorized");
        agent.status().has_status(200);
    }
);
