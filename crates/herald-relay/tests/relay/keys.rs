//! Agent keys, as a desktop manages them.

use crate::rig::*;

const KEYS: &str = "/v1/device/keys";

on_both_databases!(
    fn a_key_is_shown_once_and_notes_its_use_sparingly(db: &Database) {
        let relay = db.relay(&[]);
        let desktop = relay.pair("Study");
        let about =
            json!({"name": "kiln-2", "client": "claude", "scope": "notify", "kind": "static"});
        let minted = desktop
            .post(KEYS, json!({"name": "Kiln-2", "client": "claude"}))
            .has_status(201)
            .has(about.clone());
        assert_shape(
            &minted.text("key"),
            &format!("hrk_{}_{}_{}", desktop.id, minted.text("id"), hex(64)),
        );
        desktop
            .get(KEYS)
            .ok(json!({"keys": [about]}))
            .has(json!({"keys": [{"key": null, "lastUsedAt": null}]}));
        let use_after = |pause| {
            db.advance(pause);
            relay.bearing(&minted.text("key")).get("/v1/status").has_status(200);
            text(&desktop.get(KEYS)["keys"][0]["lastUsedAt"])
        };
        let first = use_after(SECOND);
        assert_eq!(use_after(9 * MINUTE), first);
        assert!(use_after(MINUTE) > first);
    }

    fn a_key_needs_a_free_name_and_one_of_twenty_places(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        for (request, status, code) in [
            (json!({}), 400, "invalid_request"),
            (json!({"name": "a b"}), 400, "invalid_request"),
            (json!({"name": "a".repeat(33)}), 400, "invalid_request"),
            (json!({"name": "a", "client": "eliza"}), 400, "invalid_request"),
            (json!({"name": "a", "admin": true}), 400, "forbidden_fields"),
            (json!({"name": "a", "scope": "admin"}), 400, "scope_not_allowed"),
            (json!({"name": "KILN"}), 409, "name_taken"),
        ] {
            desktop.post(KEYS, request).fails(status, code);
        }
        (1..20).for_each(|it| _ = desktop.new_key(&it.to_string()));
        let refusal = desktop.post(KEYS, json!({"name": "a"})).fails(429, "too_many_keys");
        assert_eq!(refusal.header("Retry-After"), "60");
        App::register(&relay, "Chat").ask(&[]).has_status(200);
        desktop.decide(&desktop.newest_consent(), "approve").fails(429, "too_many_keys");
        desktop.revoke(&agent);
        desktop.new_key("kiln").status().has_status(200);
    }

    fn revoking_leaves_what_was_queued_and_purging_does_not(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[]);
        agent.notify("a").has_status(202);
        desktop.revoke(&agent);
        assert!(desktop.get(KEYS)["keys"][0]["revokedAt"].is_string());
        desktop.upload(&desktop.connect().receive("a"), b"words").has_status(200);
        let purge = format!("{KEYS}/{}?purge=1", agent.key_id());
        desktop.delete(&purge).ok(json!({"revoked": true}));
        desktop.get(KEYS).ok(json!({"keys": []}));
        desktop.get("/v1/device/usage").ok(json!({"queued": 0, "storageBytes": 0}));
        desktop.delete(&purge).fails(404, "not_found");
    }
);
