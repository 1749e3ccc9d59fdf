//! Who may call what.

use crate::rig::*;

const AGENT_ROUTES: &str = "POST /v1/notify, GET /v1/receipts/a, GET /v1/replies/a?wait=5, \
    GET /v1/status, POST /mcp, GET /mcp";
const DESKTOP_ROUTES: &str = "DELETE /v1/device, GET /v1/device/stream, POST /v1/device/receipt, \
    POST /v1/device/reply, PUT /v1/device/reply/a/audio, POST /v1/device/status, \
    GET /v1/device/info, GET /v1/device/usage, GET /v1/device/keys, POST /v1/device/keys, \
    DELETE /v1/device/keys/a, GET /v1/device/consents, POST /v1/device/consent, \
    GET /v1/device/events, DELETE /v1/device/events/subscriptions/a, GET /v1/device/devices, \
    POST /v1/device/prune, DELETE /v1/device/devices/a, POST /v1/device/invitation, \
    PUT /v1/device/phones/a, DELETE /v1/device/phones/a, PUT /v1/device/items/a, \
    GET /v1/device/nothing";
const PHONE_ROUTES: &str = "DELETE /v1/phone, GET /v1/phone/state?wait=5, GET /v1/phone/items/a, \
    PUT /v1/phone/items/a/answer, PUT /v1/phone/push, DELETE /v1/phone/push, GET /v1/phone/nothing";
const OPERATOR_ROUTES: &str = "GET /metrics, GET /v1/admin/settings, PUT /v1/admin/settings";

#[track_caller]
fn assert_refused(client: &Client, routes: &str, status: u16, code: &str) {
    for (method, path) in routes.split(", ").map(|route| route.split_once(' ').unwrap()) {
        client.send(method, path, "not even JSON").fails(status, code);
    }
}

on_both_databases!(
    fn a_missing_or_forged_credential_opens_nothing(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let app = App::register(&relay, "Chat");
        let (tokens, other) = (app.connect(&desktop), relay.pair("Attic"));
        let (access, refresh) = (tokens.text("access_token"), tokens.text("refresh_token"));
        let device_code = app.ask(&[]).text("device_code");
        let phone = desktop.pair_phone();
        for (routes, good) in [
            (AGENT_ROUTES, agent.token.as_str()),
            (AGENT_ROUTES, &access),
            (DESKTOP_ROUTES, &desktop.token),
            (PHONE_ROUTES, &phone.token),
            (OPERATOR_ROUTES, db.operator_token()),
        ] {
            assert_refused(&relay, routes, 401, "unauthorized");
            assert_refused(&relay.with("Authorization", good), routes, 401, "unauthorized");
            let mut forgeries = vec![tampered(good), format!("{good}_"), good.to_uppercase()];
            if routes != OPERATOR_ROUTES {
                forgeries.extend(
                    [tampered(&desktop.id), other.id.clone()]
                        .map(|id| good.replace(&desktop.id, &id)),
                );
                forgeries.extend([
                    refresh.clone(),
                    refresh.replace("hrr", &good[..3]),
                    device_code.clone(),
                ]);
                forgeries.push(db.operator_token().to_owned());
            }
            for forgery in forgeries {
                assert_refused(&relay.bearing(&forgery), routes, 401, "unauthorized");
            }
        }
        relay.with("Authorization", &format!("bearer {access}")).get("/v1/status").has_status(200);
    }

    fn a_credential_of_the_wrong_kind_is_told_so(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let app = App::register(&relay, "Chat");
        let connector = app.agent(&app.connect(&desktop));
        let phone = desktop.pair_phone();
        for (client, routes) in [
            (&*desktop, AGENT_ROUTES),
            (&desktop, PHONE_ROUTES),
            (&agent, DESKTOP_ROUTES),
            (&agent, PHONE_ROUTES),
            (&connector, DESKTOP_ROUTES),
            (&connector, PHONE_ROUTES),
            (&phone, AGENT_ROUTES),
            (&phone, DESKTOP_ROUTES),
        ] {
            assert_refused(client, routes, 403, "wrong_credential");
            assert_refused(client, OPERATOR_ROUTES, 403, "wrong_credential");
        }
    }

    fn no_credential_passes_for_another_kind_by_its_prefix(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let phone = desktop.pair_phone();
        let as_phone = relay.bearing(&agent.token.replace("hrk", "hrp"));
        assert_refused(&as_phone, PHONE_ROUTES, 401, "unauthorized");
        let as_agent = relay.bearing(&phone.token.replace("hrp", "hrk"));
        assert_refused(&as_agent, AGENT_ROUTES, 401, "unauthorized");
    }

    fn revocation_bites_at_once_and_ends_a_wait(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let second = desktop.new_key("second");
        agent.notify("a").has_status(202);
        second.notify("b").has_status(202);
        relay
            .holding(db, || agent.wait_for("a"), || desktop.revoke(&agent))
            .fails(401, "unauthorized");
        assert_refused(&agent, AGENT_ROUTES, 401, "unauthorized");
        for method in [
            "ping",
            "initialize",
            "tools/list",
            "tools/call",
            "events/list",
            "events/subscribe",
            "nothing",
        ] {
            agent.stateless(method, json!({})).fails(401, "unauthorized");
        }
        agent.tool("get_receipt", json!({})).fails(401, "unauthorized");
        let unpair = || _ = desktop.delete("/v1/device").ok(json!({"unpaired": true}));
        relay.holding(db, || second.wait_for("b"), unpair).fails(401, "unauthorized");
        assert_refused(&desktop, DESKTOP_ROUTES, 401, "unauthorized");
    }

    fn nobody_sees_or_touches_what_is_anothers(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let (sibling, neighbour) = (desktop.new_key("sibling"), relay.pair("Attic"));
        let id = desktop.connect().receive_from(&agent, "a");
        neighbour.post("/v1/device/reply", json!({"id": id, "text": "No"})).fails(404, "not_found");
        neighbour.upload(&id, b"words").fails(404, "not_found");
        neighbour.delete(&format!("/v1/device/keys/{}", agent.key_id())).fails(404, "not_found");
        desktop.reply(&id, "For your eyes");
        for other in [sibling, neighbour.new_key("kiln")] {
            other.receipt("a").fails(404, "not_found");
            other.receipt(&id).fails(404, "not_found");
            other.wait_for("a").fails(404, "not_found");
            other.notify("a").has_status(202).has(json!({"duplicate": false, "reply": null}));
        }
        agent.receipt("a").ok(json!({"reply": "For your eyes"}));
    }

    fn no_secret_is_stored_in_the_clear(db: &Database) {
        let subscriber = Subscriber::new();
        let (relay, desktop, agent) = subscriber.relay(db).paired();
        subscriber.subscribe(&agent, subscription(HOOK));
        let app = App::register(&relay, "Chat");
        let tokens = app.connect(&desktop);
        let confidential = json!({
            "redirect_uris": [REDIRECT],
            "token_endpoint_auth_method": "client_secret_post",
        });
        let phone = desktop.pair_phone();
        phone.subscribe();
        let secrets = [
            phone.token.clone(),
            desktop.invite(),
            PUSH_ENDPOINT.to_owned(),
            desktop.token.clone(),
            agent.token.clone(),
            tokens.text("access_token"),
            tokens.text("refresh_token"),
            app.ask(&[]).text("device_code"),
            relay.post("/register", confidential).text("client_secret"),
            relay.post("/v1/pair/start", json!({})).text("code").replace('-', ""),
            db.operator_token().to_owned(),
            webhook_secret(1),
        ];
        let dump = db.dump();
        assert!(dump.contains(&desktop.id) && dump.contains(HOOK));
        for secret in secrets {
            let tail = secret.rsplit('_').next().unwrap();
            assert!(!dump.contains(tail) && !dump.contains(&::hex::encode(tail)), "{secret}");
        }
    }
);
