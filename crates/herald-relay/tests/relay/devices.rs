//! What one desktop may do about the others.

use crate::rig::*;

const DEVICES: &str = "/v1/device/devices";

on_both_databases!(
    fn another_desktop_can_be_removed_once_it_has_idled_a_week(db: &Database) {
        let relay = db.relay(&[]);
        let (own, other) = (relay.pair("Study"), relay.pair("Attic"));
        let remove = |id: &str| own.delete(&format!("{DEVICES}/{id}"));
        let _stream = own.connect();
        own.get(DEVICES).ok(json!({"removed": [], "devices": [
            {"id": own.id, "name": "Study", "online": true, "thisDevice": true, "removable": false},
            {"id": other.id, "online": false, "thisDevice": false, "removable": false,
             "removableReason": null},
        ]}));
        remove(&own.id).fails(400, "invalid_request");
        remove(&other.id).fails(403, "not_removable");
        remove("nobody").fails(404, "not_found");
        db.advance(7 * DAY);
        own.post("/v1/device/prune", json!({})).ok(json!({
            "removed": [],
            "devices": [{"removable": false}, {"removable": true, "removableReason": "idle"}],
        }));
        remove(&other.id).ok(json!({"removed": [other.id]}));
        other.get(DEVICES).fails(401, "unauthorized");
    }

    fn unpairing_leaves_nothing_behind(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        App::register(&relay, "Chat").connect(&desktop);
        let mut stream = desktop.connect();
        let id = stream.receive_from(&agent, "a");
        desktop.upload(&id, b"words").has_status(200);
        desktop.reply(&id, "Yes");
        desktop.delete("/v1/device").ok(json!({"unpaired": true}));
        stream.closes_with(4001);
        assert!(!db.dump().contains(&desktop.id));
    }

    fn a_new_relay_secret_voids_every_pairing(db: &Database) {
        let (old, new) = ("a".repeat(32), "b".repeat(32));
        let (_, desktop, agent) = db.paired(&[("RELAY_SECRET", &old)]);
        let relay = db.relay(&[("RELAY_SECRET", &new), ("MAX_DEVICES", "1")]);
        desktop.at(&relay).get(DEVICES).fails(401, "unauthorized");
        agent.at(&relay).status().fails(401, "unauthorized");
        let fresh = relay.pair("Attic");
        fresh.get(DEVICES).ok(
            json!({"devices": [{"removableReason": "credentials_rotated"}, {"thisDevice": true}]}),
        );
        fresh
            .post("/v1/device/prune", json!({}))
            .ok(json!({"removed": [desktop.id], "devices": [{}]}));
    }
);
