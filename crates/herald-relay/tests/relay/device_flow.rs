//! OAuth for a client that can only show a code.

use crate::rig::*;

fn registered(db: &Database) -> (Relay, Desktop, App) {
    let relay = db.relay(&[]);
    let (desktop, app) = (relay.pair("Study"), App::register(&relay, "Script"));
    (relay, desktop, app)
}

on_both_databases!(
    fn a_client_polls_at_its_interval_until_it_is_approved(db: &Database) {
        let (relay, desktop, app) = registered(db);
        let asked = app.ask(&[]).ok(json!({
            "verification_uri": relay.origin() + "/activate", "expires_in": 600, "interval": 5,
            "device_name": "Study", "device_count": 1, "device_index": 1, "device_online": false,
        }));
        let (code, consent) = (asked.text("device_code"), desktop.newest_consent());
        assert_has(
            &consent,
            json!({"flow": "device", "redirectHost": "", "userCode": asked.text("user_code")}),
        );
        for (pause, error) in [
            (0, "authorization_pending"),
            (0, "slow_down"),
            (5, "slow_down"),
            (15, "authorization_pending"),
        ] {
            db.advance(pause * SECOND);
            app.poll(&code).fails(400, error);
        }
        desktop.decide(&consent, "approve").ok(json!({"status": "approved", "redirect": null}));
        App::register(&relay, "Other").poll(&code).fails(400, "invalid_grant");
        let (first, repeat) = (app.poll(&code), app.poll(&code));
        assert_eq!([&first, &repeat].map(|it| app.agent(it).status().status), [200, 200]);
        app.call("/revoke", &[("token", &first.text("refresh_token"))]).has_status(200);
        app.poll(&code).fails(400, "invalid_grant");
        db.advance(5 * MINUTE);
        app.poll(&code).fails(400, "expired_token");
    }

    fn a_code_that_is_not_approved_says_why(db: &Database) {
        let (_relay, desktop, app) = registered(db);
        let mut stream = desktop.connect();
        let first = app.ask(&[]).text("device_code");
        let old = stream.expect(json!({"type": "consent"}));
        db.advance(SECOND);
        let second = app.ask(&[]).text("device_code");
        stream.expect(json!({"type": "consent_resolved", "id": old["id"], "status": "superseded"}));
        desktop.decide(&old, "approve").fails(409, "already_decided");
        desktop.decide(&stream.expect(json!({"type": "consent"})), "deny").has_status(200);
        app.poll(&second).fails(400, "access_denied");
        let third = app.ask(&[]).text("device_code");
        db.advance(10 * MINUTE);
        for code in [tampered(&third), first, third] {
            app.poll(&code).fails(400, "expired_token");
        }
        app.poll("hrv_a").fails(400, "invalid_grant");
    }

    fn the_page_wants_the_user_code_and_then_the_approval_code(db: &Database) {
        let (relay, desktop, app) = registered(db);
        let asked = app.ask(&[]);
        let (user_code, consent) = (asked.text("user_code"), desktop.newest_consent());
        let link = asked.text("verification_uri_complete").replace(&relay.origin(), "");
        relay.get(&link).shows(200, "Approve an agent").shows(200, &user_code);
        relay.get("/activate?user_code=%22%3E%3Cb").shows(200, "&quot;&gt;&lt;b");
        let typed = [("user_code", &*user_code.to_lowercase())];
        relay
            .with("Accept", "text/html")
            .form("/activate", &typed)
            .shows(200, "Script wants to connect");
        let id = relay.form("/activate", &typed).ok(json!({"code": null})).text("rid");
        let approve = |code: &str| relay.form("/activate/approve", &[("rid", &id), ("code", code)]);
        approve(&user_code).fails(400, "wrong_code");
        approve(&text(&consent["code"])).ok(json!({"status": "approved"}));
        app.poll(&asked.text("device_code")).has_status(200);
        for _ in 0..10 {
            relay.form("/activate", &[("user_code", "AAAA-AAAA")]).fails(404, "not_found");
        }
        relay.form("/activate", &typed).fails(429, "rate_limited").asks_to_wait(10 * MINUTE);
    }

    fn the_likeliest_desktop_is_asked_and_one_decision_settles_all(db: &Database) {
        let relay = db.relay(&[]);
        let app = App::register(&relay, "Script");
        app.ask(&[]).fails(400, "invalid_request");
        let (first, second) = (relay.pair("Study"), relay.pair("Attic"));
        app.ask(&[("device", "3")]).fails(400, "invalid_request");
        app.ask(&[("scope", "admin")]).fails(400, "invalid_scope");
        app.ask(&[]).ok(json!({"device_name": "Attic", "device_index": 2}));
        let mut stream = first.connect();
        second.post("/v1/device/status", json!({})).has_status(200);
        app.ask(&[]).ok(json!({"device_name": "Study", "device_online": true}));
        let consent = stream.expect(json!({"type": "consent"}));
        second.decide(&consent, "approve").fails(404, "not_found");
        second.decide(&second.newest_consent(), "approve").has_status(200);
        stream.expect(json!({"type": "consent_resolved", "status": "superseded"}));
        app.ask(&[("device", "2")]).ok(json!({"device_name": "Attic"}));
    }

    fn one_address_gets_sixty_attempts_in_ten_minutes_whatever_comes_of_them(db: &Database) {
        let (_relay, _, app) = registered(db);
        (0..60).for_each(|_| _ = app.ask(&[("device", "9")]).fails(400, "invalid_request"));
        app.ask(&[]).fails(429, "slow_down");
        db.advance(10 * MINUTE);
        app.ask(&[]).has_status(200);
    }

    fn a_person_is_asked_by_three_at_once_and_twelve_times_an_hour(db: &Database) {
        let (relay, _, app) = registered(db);
        for _ in 0..3 {
            App::register(&relay, "Other").ask(&[]).has_status(200);
        }
        assert_eq!(app.ask(&[]).fails(429, "slow_down").header("Retry-After"), "60");
        db.advance(10 * MINUTE);
        (3..12).for_each(|_| _ = app.ask(&[]).has_status(200));
        app.ask(&[]).fails(429, "slow_down");
        app.authorize(&[]).shows(429, "Too many");
        db.advance(50 * MINUTE);
        app.ask(&[]).has_status(200);
    }
);
