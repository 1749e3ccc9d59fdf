//! OAuth for a client that has its person's browser.

use url::Url;

use crate::rig::*;

/// What a redirect tells the client, which must include its state.
#[track_caller]
fn outcome(redirect: &str) -> Value {
    assert!(redirect.starts_with(REDIRECT), "{redirect}");
    let outcome = Value::from_iter(Url::parse(redirect).unwrap().query_pairs());
    assert_eq!(outcome["state"], "a b&c");
    outcome
}

fn begin(db: &Database) -> (Relay, Desktop, App, Value) {
    let relay = db.relay(&[]);
    let (desktop, app) = (relay.pair("Study"), App::register(&relay, "Chat"));
    app.authorize(&[]).has_status(200);
    let consent = desktop.newest_consent();
    (relay, desktop, app, consent)
}

fn standing(relay: &Relay, consent: &Value) -> Answer {
    relay.get(&format!("/authorize/status?rid={}", text(&consent["id"])))
}

on_both_databases!(
    fn an_approval_on_the_desktop_sends_the_browser_back_with_a_code(db: &Database) {
        let relay = db.relay(&[]);
        let (desktop, app) = (relay.pair("Study"), App::register(&relay, "Chat & Co"));
        relay.pair("<Attic>");
        let mut stream = desktop.connect();
        let page = app
            .authorize(&[("resource", &format!("{}/mcp/", relay.origin())), ("scope", "notify")]);
        let page = page
            .shows(200, "Chat &amp; Co wants to connect to Herald")
            .shows(200, "Ask &lt;Attic&gt; instead");
        assert_eq!(
            [page.header("Cache-Control"), page.header("X-Frame-Options")],
            ["no-store", "DENY"]
        );
        let consent = stream.expect(json!({
            "type": "consent", "clientId": app.id, "clientName": "Chat & Co",
            "redirectHost": "chat.example",
            "flow": "code", "status": "pending", "scope": "notify", "userCode": null,
        }));
        assert!(!page.body().replace(&text(&consent["id"]), "").contains(&text(&consent["code"])));
        assert_eq!(standing(&relay, &consent).json, json!({"status": "pending"}));
        let decided = desktop.decide(&consent, "approve").ok(json!({"status": "approved"}));
        assert_eq!(standing(&relay, &consent).json, decided.json);
        desktop
            .decide(&consent, "deny")
            .fails(409, "already_decided")
            .has(json!({"status": "approved"}));
        let tokens = app.exchange(&text(&outcome(&decided.text("redirect"))["code"]), &[]);
        let tokens = tokens
            .ok(json!({"token_type": "Bearer", "expires_in": 315_360_000, "scope": "notify"}));
        assert_eq!(tokens.header("Cache-Control"), "no-store");
        assert_shape(&tokens.text("access_token"), &format!("hra_{}_{}", desktop.id, hex(64)));
        stream.expect(json!({"type": "consent_resolved", "status": "approved"}));
        stream.receive_from(&app.agent(&tokens), "a");
    }

    fn a_code_serves_its_own_request_for_five_minutes(db: &Database) {
        let (relay, desktop, app, consent) = begin(db);
        let code = text(&outcome(&desktop.decide(&consent, "approve").text("redirect"))["code"]);
        let (other, verifier, forged) =
            (App::register(&relay, "Other"), tampered(VERIFIER), tampered(&code));
        for change in [
            ("code", "a"),
            ("code", &forged),
            ("code_verifier", &verifier),
            ("code_verifier", ""),
            ("redirect_uri", "https://chat.example/back"),
            ("client_id", &other.id),
        ] {
            app.exchange(&code, &[change]).fails(400, "invalid_grant");
        }
        app.exchange(&code, &[("resource", "https://a.b/mcp")]).fails(400, "invalid_target");
        relay.bearing(&code).get("/v1/status").fails(401, "unauthorized");
        let first = app.exchange(&code, &[]);
        app.exchange(&code, &[]).ok(json!({"refresh_token": first.text("refresh_token")}));
        db.advance(5 * MINUTE);
        app.exchange(&code, &[]).fails(400, "invalid_grant");
        app.agent(&first).status().has_status(200);
    }

    fn a_bad_request_goes_back_only_to_a_registered_address(db: &Database) {
        let relay = db.relay(&[]);
        let app = App::register(&relay, "Chat");
        app.authorize(&[]).shows(200, "Pair a desktop first");
        let desktop = relay.pair("Study");
        for change in [
            ("client_id", "hc_\0"),
            ("redirect_uri", "https://chat.example/back"),
            ("device", "0"),
            ("device", "2"),
        ] {
            assert_eq!(app.authorize(&[change]).shows(400, "did not work").header("Location"), "");
        }
        for (change, error) in [
            (("response_type", "token"), "unsupported_response_type"),
            (("code_challenge", "short"), "invalid_request"),
            (("code_challenge_method", "plain"), "invalid_request"),
            (("resource", "https://a.b/mcp"), "invalid_target"),
            (("scope", "notify admin"), "invalid_scope"),
        ] {
            let outcome = outcome(app.authorize(&[change]).has_status(302).header("Location"));
            assert!(
                outcome["error"] == error && outcome["error_description"].is_string(),
                "{outcome}"
            );
        }
        desktop.get("/v1/device/consents").ok(json!({"consents": []}));
    }

    fn the_approval_code_can_be_typed_on_the_page(db: &Database) {
        let (relay, _, app, consent) = begin(db);
        let (browser, id) = (relay.with("Accept", "text/html"), text(&consent["id"]));
        let enter = |code: &str| browser.form("/authorize/code", &[("rid", &id), ("code", code)]);
        enter("").shows(400, "4 tries left");
        let approved = enter(&text(&consent["code"])).has_status(303);
        app.exchange(&text(&outcome(approved.header("Location"))["code"]), &[]).has_status(200);
    }

    fn the_fifth_wrong_code_denies(db: &Database) {
        let (relay, _, _, consent) = begin(db);
        let (id, code) = (text(&consent["id"]), text(&consent["code"]));
        let enter = |code: &str| relay.form("/authorize/code", &[("rid", &id), ("code", code)]);
        for left in (1..5).rev() {
            enter(&tampered(&code)).fails(400, "wrong_code").has(json!({"triesLeft": left}));
        }
        for typed in [tampered(&code), code] {
            let denied = enter(&typed).ok(json!({"status": "denied"}));
            assert_has(
                &outcome(&denied.text("redirect")),
                json!({"error": "access_denied", "code": null}),
            );
        }
    }

    fn a_request_can_be_denied_on_its_page_or_left_to_expire(db: &Database) {
        let (relay, desktop, app, consent) = begin(db);
        let deny = |id: &str| relay.form("/authorize/deny", &[("rid", id)]);
        for unknown in ["", &"é".repeat(40), &tampered(&text(&consent["id"]))] {
            deny(unknown).fails(404, "not_found");
        }
        deny(&text(&consent["id"])).ok(json!({"status": "denied"}));
        db.advance(SECOND);
        app.authorize(&[]).has_status(200);
        let second = desktop.newest_consent();
        db.advance(10 * MINUTE);
        let expired = standing(&relay, &second).ok(json!({"status": "expired"}));
        assert_eq!(outcome(&expired.text("redirect"))["error"], "access_denied");
        desktop.decide(&second, "approve").fails(410, "expired");
        desktop.decide(&second, "maybe").fails(400, "invalid_request");
    }
);
