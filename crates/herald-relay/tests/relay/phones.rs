//! How a phone is paired, and how that ends.

use crate::rig::*;

fn phones(list: Value) -> Value {
    json!({"type": "phones", "phones": list})
}

on_both_databases!(
    fn a_phone_sees_nothing_until_its_desktop_confirms_it(db: &Database) {
        let (relay, desktop, _) = db.paired(&[]);
        let earlier = desktop.pair_phone();
        desktop.forward(1, question("Ship?"));
        let mut stream = desktop.connect_to(json!([{"id": earlier.id, "isConfirmed": true}]));
        db.advance(SECOND);
        let phone = desktop.admit_phone();
        assert_shape(&phone.token, &format!("hrp_{}_{}_{}", desktop.id, phone.id, hex(64)));
        stream.expect(phones(json!([{}, {
            "id": phone.id, "name": "Pixel", "publicKey": Phone::public_key(),
            "isConfirmed": false, "hasPush": false,
        }])));
        phone
            .state()
            .ok(json!({"desktop": null, "pushKey": null, "waiting": null, "recent": null}));
        phone.get(&format!("/v1/phone/items/{}", item_id(1))).fails(403, "forbidden");
        phone.answer(1, "Yes").fails(403, "forbidden");
        phone.put("/v1/phone/push", push_offer(PUSH_ENDPOINT)).fails(403, "forbidden");

        phone.hears(&relay, db, || _ = desktop.confirm(&phone).has_status(200)).ok(json!({
            "desktop": {"name": "Study", "online": true},
            "waiting": [{"id": item_id(1)}],
        }));
        stream.expect(phones(json!([{}, {"isConfirmed": true}])));
        desktop.confirm(&phone).ok(json!({"isConfirmed": true}));
        stream.sync();
        relay.pair("Attic").confirm(&phone).fails(404, "not_found");
    }

    fn an_invitation_works_once_for_ten_minutes_until_the_next(db: &Database) {
        let (relay, desktop, _) = db.paired(&[]);
        let (replaced, used) = (desktop.invite(), desktop.invite());
        assert_shape(&used, &hex(24));
        Phone::apply(&relay, &replaced).fails(403, "bad_code");
        db.advance(9 * MINUTE);
        Phone::apply(&relay, &used).has_status(201);
        Phone::apply(&relay, &used).fails(403, "bad_code");
        let expired = desktop.invite();
        db.advance(10 * MINUTE);
        Phone::apply(&relay, &expired).fails(403, "bad_code");
    }

    fn a_faulty_application_names_its_field_and_spends_nothing(db: &Database) {
        let (relay, desktop, _) = db.paired(&[]);
        let code = desktop.invite();
        for (field, value) in [
            ("name", json!(" ")),
            ("name", json!("x".repeat(61))),
            ("name", json!("a\u{202e}b")),
            ("name", json!("a\nb")),
            ("publicKey", json!("04ab")),
            ("code", json!([])),
        ] {
            let mut body = json!({"code": code, "name": "Pixel", "publicKey": Phone::public_key()});
            body[field] = value;
            let refusal = relay.post("/v1/phone/pair", body).fails(400, "invalid_request");
            refusal.has(json!({"fields": [field]}));
        }
        Phone::apply(&relay, &code).has_status(201);
    }

    fn an_unconfirmed_phone_lapses_and_its_desktop_is_told(db: &Database) {
        let (_relay, desktop, _) = db.paired(&[]);
        let phone = desktop.admit_phone();
        let mut stream = desktop.connect_to(json!([{"id": phone.id}]));
        db.advance(10 * MINUTE);
        stream.expect(phones(json!([])));
        phone.state().fails(401, "unauthorized");
        desktop.confirm(&phone).fails(404, "not_found");
    }

    fn a_desktop_has_five_phones_and_thirty_invitations_an_hour(db: &Database) {
        let (_relay, desktop, _) = db.paired(&[]);
        let all = [(); 5].map(|()| desktop.pair_phone());
        desktop.post("/v1/device/invitation", json!({})).fails(409, "too_many_phones");
        desktop.remove(&all[0]);
        (5..30).for_each(|_| _ = desktop.invite());
        desktop
            .post("/v1/device/invitation", json!({}))
            .fails(429, "rate_limited")
            .asks_to_wait(HOUR);
    }

    fn removal_bites_at_once_and_the_last_phone_takes_the_items_with_it(db: &Database) {
        let (relay, desktop, _) = db.paired(&[]);
        let (revoked, leaving) = (desktop.pair_phone(), desktop.pair_phone());
        let unconfirmed = desktop.admit_phone();
        desktop.forward(1, question("Ship?"));
        revoked.answer(1, "Yes").has_status(200);
        relay.pair("Attic").remove(&revoked);
        revoked.hears(&relay, db, || desktop.remove(&revoked)).fails(401, "unauthorized");
        desktop.remove(&revoked);
        assert_eq!((db.count("phone_items"), db.count("phone_answers")), (1, 0));

        let mut stream = desktop.connect_to(json!([{}, {}]));
        leaving.delete("/v1/phone").ok(json!({"unpaired": true}));
        stream.expect(phones(json!([{"id": unconfirmed.id}])));
        leaving.state().fails(401, "unauthorized");
        assert_eq!(db.count("phone_items"), 0);
        unconfirmed.hears(&relay, db, || desktop.remove(&unconfirmed)).fails(401, "unauthorized");
    }

    fn erasing_a_desktop_erases_all_of_its_phones(db: &Database) {
        let (relay, desktop, _) = db.paired(&[]);
        let phone = desktop.pair_phone();
        phone.subscribe();
        desktop.forward(1, question("Ship?"));
        phone.answer(1, "Yes").has_status(200);
        desktop.invite();
        let unpair = || _ = desktop.delete("/v1/device").has_status(200);
        phone.hears(&relay, db, unpair).fails(401, "unauthorized");
        for table in ["phones", "phone_items", "phone_answers", "phone_pushes", "phone_invitations"]
        {
            assert_eq!(db.count(table), 0, "{table}");
        }
    }

    fn a_phone_hears_its_desktop_come_and_go(db: &Database) {
        let (relay, desktop, _) = db.paired(&[]);
        let (phone, mut stream) = (desktop.pair_phone(), None);
        let connect = || stream = Some(desktop.connect_to(json!([{}])));
        phone
            .hears(&relay, db, connect)
            .ok(json!({"desktop": {"online": true, "offlineSince": null}}));
        let gone =
            phone.hears(&relay, db, || drop(stream)).ok(json!({"desktop": {"online": false}}));
        assert!(gone["desktop"]["offlineSince"].is_string());
        assert!(phone.hears(&relay, db, || db.advance(MINUTE)).has_status(204).bytes.is_empty());
    }
);

#[test]
fn the_app_is_served_whole_and_under_a_strict_policy() {
    let db = Database::sqlite();
    let relay = db.relay(&[]);
    assert_eq!(relay.get("/phone").has_status(308).header("Location"), "/phone/");
    let page = relay.get("/phone/").shows(200, "app.webmanifest");
    let policy = page.header("Content-Security-Policy");
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
    let names = relay.get("/phone/files.json").json;
    for name in names.as_array().unwrap().iter().map(text) {
        let file = relay.get(&format!("/phone/{}", name.trim_start_matches("./"))).has_status(200);
        assert_ne!(file.header("Content-Type"), "application/octet-stream", "{name}");
    }
    for icon in relay.get("/phone/app.webmanifest")["icons"].as_array().unwrap() {
        assert!(names.as_array().unwrap().contains(&icon["src"]), "{icon}");
    }
    relay.get("/phone/nothing.js").fails(404, "not_found");
    relay.post("/phone/", json!({})).fails(405, "method_not_allowed");
}
