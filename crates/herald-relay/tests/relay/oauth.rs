//! What both flows share: discovery, registration, and the life of a token.

use base64::prelude::{BASE64_STANDARD, Engine};
use herald_relay::Options;

use crate::rig::*;

const RESOURCE: &str = "/.well-known/oauth-protected-resource";

on_both_databases!(
    fn discovery_names_the_origin_that_it_was_reached_by(db: &Database) {
        let relay = db.relay(&[]);
        let proxied = relay.with("Host", "relay.example").with("X-Forwarded-Proto", "https");
        for path in [RESOURCE, &format!("{RESOURCE}/mcp")] {
            proxied.get(path).ok(json!({
                "resource": "https://relay.example/mcp",
                "authorization_servers": ["https://relay.example"],
            }));
        }
        let origin = relay.origin();
        for name in ["oauth-authorization-server", "openid-configuration"] {
            let found = relay.get(&format!("/.well-known/{name}")).ok(json!({
                "issuer": origin, "code_challenge_methods_supported": ["S256"],
                "grant_types_supported": ["authorization_code", "refresh_token", DEVICE_GRANT],
            }));
            assert!(found.header("Cache-Control").contains("max-age=300"));
            for endpoint in
                ["authorization", "token", "registration", "device_authorization", "revocation"]
            {
                let path = found.text(&format!("{endpoint}_endpoint")).replace(&origin, "");
                assert_eq!(
                    relay
                        .send("OPTIONS", &path, "")
                        .has_status(204)
                        .header("Access-Control-Allow-Origin"),
                    "*"
                );
                relay.delete(&path).fails(405, "method_not_allowed");
            }
        }
    }

    fn a_public_url_beats_the_host_header(db: &Database) {
        let public_url = "https://herald.example".parse().ok();
        let relay = Relay::start(Options { public_url, ..db.options(&[]) });
        relay
            .with("Host", "other.example")
            .get(RESOURCE)
            .ok(json!({"resource": "https://herald.example/mcp"}));
    }

    fn registration_tidies_the_name_and_judges_the_rest(db: &Database) {
        let relay = db.relay(&[]);
        let register = |metadata| relay.post("/register", metadata);
        let uris =
            json!([REDIRECT, "http://localhost:9/a", "http://[::1]/", "com.example.app:/back"]);
        let name = format!("<b>\0{}", "é".repeat(70));
        let client = register(json!({"client_name": name, "redirect_uris": uris, "logo_uri": 1}))
            .has_status(201)
            .has(json!({
                "client_name": format!("b{}", "é".repeat(59)), "redirect_uris": uris,
                "token_endpoint_auth_method": "none", "client_secret": null, "scope": "notify",
            }));
        assert_shape(&client.text("client_id"), &format!("hc_{}", hex(32)));
        register(json!({"grant_types": [DEVICE_GRANT, "refresh_token"]}))
            .has_status(201)
            .has(json!({"client_name": "An app", "redirect_uris": []}));
        let long = format!("{REDIRECT}{}", "a".repeat(500));
        for uri in [
            "http://example.com/",
            "https://a.b/#c",
            "https://me@a.b/",
            "JavaScript:1",
            "data:,",
            "file:///a",
            "/a",
            &long,
        ] {
            register(json!({"redirect_uris": [uri]})).fails(400, "invalid_redirect_uri");
        }
        for uris in [Value::Null, json!([]), json!(REDIRECT), json!(vec![REDIRECT; 11])] {
            register(json!({"redirect_uris": uris})).fails(400, "invalid_redirect_uri");
        }
        for metadata in [
            json!([]),
            json!({"grant_types": ["password"]}),
            json!({"response_types": ["token"]}),
            json!({"token_endpoint_auth_method": "tls"}),
        ] {
            register(metadata).fails(400, "invalid_client_metadata");
        }
    }

    fn a_flood_of_clients_is_limited_and_evicts_no_connector(db: &Database) {
        let (relay, desktop, _) = db.paired(&[("REGISTER_PER_HOUR", "201")]);
        let connected = App::register(&relay, "Chat");
        let refresh = connected.connect(&desktop).text("refresh_token");
        db.advance(2 * DAY);
        eventually("its consent is forgotten", || db.count("consents") == 0);
        let idle = App::register(&relay, "Idle");
        db.advance(SECOND);
        (0..200).for_each(|_| _ = App::register(&relay, "Flood"));
        relay
            .post("/register", json!({"redirect_uris": [REDIRECT]}))
            .fails(429, "rate_limited")
            .asks_to_wait(HOUR);
        idle.ask(&[]).fails(401, "invalid_client");
        connected.refresh(&refresh).has_status(200);
    }

    fn a_confidential_client_proves_itself_either_way(db: &Database) {
        let (relay, ..) = db.paired(&[]);
        let metadata = json!({
            "grant_types": [DEVICE_GRANT],
            "token_endpoint_auth_method": "client_secret_basic",
        });
        let client = relay.post("/register", metadata).has(json!({"client_secret_expires_at": 0}));
        let (id, secret) = (client.text("client_id"), client.text("client_secret"));
        let basic = |secret: &str| {
            relay.with(
                "Authorization",
                &format!("Basic {}", BASE64_STANDARD.encode(format!("{id}:{secret}"))),
            )
        };
        for (path, status) in [("/device_authorization", 200), ("/revoke", 200), ("/token", 400)] {
            basic(&secret).form(path, &[]).has_status(status);
            relay.form(path, &[("client_id", &id), ("client_secret", &secret)]).has_status(status);
            relay.form(path, &[("client_id", &id)]).fails(401, "invalid_client");
            relay.form(path, &[("client_id", &tampered(&id))]).fails(401, "invalid_client");
            let refusal = basic(&tampered(&secret)).form(path, &[]).fails(401, "invalid_client");
            assert_eq!(refusal.header("WWW-Authenticate"), "Basic");
        }
    }

    fn a_refresh_rotates_nothing_and_the_newest_fifty_tokens_work(db: &Database) {
        let (relay, desktop, _) = db.paired(&[]);
        let app = App::register(&relay, "Chat");
        let first = app.connect(&desktop);
        let refresh = first.text("refresh_token");
        let renew = || app.agent(&app.refresh(&refresh).ok(json!({"refresh_token": refresh})));
        let later = Vec::from_iter((1..50).map(|_| renew()));
        app.agent(&first).notify("a").has_status(202);
        renew().receipt("a").has_status(200);
        app.agent(&first).status().fails(401, "unauthorized");
        later[0].status().has_status(200);
        for (field, error) in [
            (("scope", "admin"), "invalid_scope"),
            (("resource", "https://a.b/mcp"), "invalid_target"),
        ] {
            app.call(
                "/token",
                &[("grant_type", "refresh_token"), ("refresh_token", &refresh), field],
            )
            .fails(400, error);
        }
        for token in ["", &tampered(&refresh), &later[0].token] {
            app.refresh(token).fails(400, "invalid_grant");
        }
        App::register(&relay, "Other").refresh(&refresh).fails(400, "invalid_grant");
        app.call("/token", &[("grant_type", "password")]).fails(400, "unsupported_grant_type");
    }

    fn a_client_revokes_its_own_tokens_and_no_others(db: &Database) {
        let (relay, desktop, agent) = db.paired(&[]);
        let app = App::register(&relay, "Chat");
        let tokens = app.connect(&desktop);
        let refresh = tokens.text("refresh_token");
        let (first, second) = (app.agent(&tokens), app.agent(&app.refresh(&refresh)));
        let revoke = |app: &App, token: &str| {
            assert_eq!(app.call("/revoke", &[("token", token)]).has_status(200).body(), "{}")
        };
        revoke(&App::register(&relay, "Other"), &refresh);
        ["nonsense", &agent.token, &desktop.token, &first.token]
            .iter()
            .for_each(|it| revoke(&app, it));
        assert_eq!([&first, &second, &agent].map(|it| it.status().status), [401, 200, 200]);
        revoke(&app, &refresh);
        second.status().fails(401, "unauthorized");
        app.refresh(&refresh).fails(400, "invalid_grant");
        desktop.get("/v1/device/info").ok(json!({"keys": 2}));
    }

    fn each_client_has_one_key_named_after_it(db: &Database) {
        let relay = db.relay(&[]);
        let desktop = relay.pair("Study");
        let apps = ["My Chat!", "my  chat", "日本"].map(|name| App::register(&relay, name));
        let tokens = [0, 1, 2, 0].map(|index| {
            db.advance(SECOND);
            apps[index].connect(&desktop)
        });
        desktop.get("/v1/device/keys").ok(json!({"keys": [
            {"name": "my-chat", "displayName": "My Chat!", "kind": "oauth", "client": "other"},
            {"name": "my-chat-2"}, {"name": "connector"}, {"name": "my-chat", "revokedAt": null},
        ]}));
        apps[0].refresh(&tokens[0].text("refresh_token")).fails(400, "invalid_grant");
        db.advance(SECOND);
        apps[0].ask(&[]).has_status(200);
        desktop.decide(&desktop.newest_consent(), "deny").ok(json!({"status": "denied"}));
        assert_eq!(tokens.map(|it| apps[0].agent(&it).status().status), [401, 200, 200, 200]);
    }
);
