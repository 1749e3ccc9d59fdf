//! Waking a phone. What a push says is for the browser's tests, where another library decrypts it.

use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use crate::rig::*;

fn subscribed(db: &Database, service: &Subscriber) -> (Relay, Desktop, Phone) {
    let (relay, desktop, _) = service.relay(db).paired();
    let phone = desktop.pair_phone();
    phone.subscribe();
    (relay, desktop, phone)
}

#[track_caller]
fn until_idle(db: &Database) {
    eventually("no push is left", || db.count("phones WHERE push_due_at IS NOT NULL") == 0);
}

/// Until the seconds to the next try are as expected, and so no longer those of a lease.
#[track_caller]
fn back_off(db: &Database, holds: impl Fn(i64) -> bool) {
    eventually("it backs off", || {
        let due: i64 = db.query("SELECT push_due_at FROM phones").parse().unwrap();
        holds((due - db.clock.now().epoch_millis()) / 1000)
    });
}

on_both_databases!(
    fn an_unsettled_item_wakes_each_phone_once(db: &Database) {
        let service = Subscriber::new();
        let (_relay, desktop, phone) = subscribed(db, &service);
        desktop.pair_phone().subscribe();
        desktop.pair_phone();
        desktop.forward(1, question(&"Ship? ".repeat(9000)));
        for call in [service.push(1), service.push(1)] {
            assert_eq!((call.header("Urgency"), call.header("TTL")), ("high", "86400"));
            assert_eq!(call.header("Content-Encoding"), "aes128gcm");
            let key = format!(", k={}", phone.state().text("pushKey"));
            assert!(call.header("Authorization").ends_with(&key) && call.body.len() <= 4096);
            call.answer(201);
        }
        until_idle(db);
        desktop.forward(1, question("Ship?"));
        desktop.forward(1, settled(question("Ship?")));
        desktop.forward(2, settled(question("Tag?")));
        phone.delete("/v1/phone/push").ok(json!({"hasPush": false}));
        desktop.forward(3, news("Built"));
        let call = service.push(3);
        assert_eq!(call.header("Urgency"), "normal");
        call.answer(201);
        until_idle(db);
        assert!(service.is_uncalled());
    }

    fn a_push_lives_no_longer_than_its_question(db: &Database) {
        let service = Subscriber::new();
        let (_relay, desktop, _) = subscribed(db, &service);
        let now = db.clock.now();
        for (number, at) in [(1, now.minus(SECOND)), (2, now.plus(10 * MINUTE))] {
            let content = json!({"sender": "", "title": "", "isWaiting": true, "expiresAt": at});
            desktop.forward(number, json!({"content": content.to_string()}));
        }
        assert!((540..=600).contains(&service.push(2).header("TTL").parse::<u32>().unwrap()));
    }

    fn a_failed_push_is_tried_again_across_a_restart_with_the_same_key(db: &Database) {
        let service = Subscriber::new();
        let (relay, desktop, phone) = subscribed(db, &service);
        let key = phone.state().text("pushKey");
        desktop.forward(1, question("Ship?"));
        service.push(1).answer(503);
        back_off(db, |seconds| seconds <= 5);
        db.advance(5 * SECOND);
        service.push(1).answer_with(429, "Retry-After: 900\r\n", "");
        back_off(db, |seconds| seconds > 800);
        drop(relay);
        let _relay = service.relay(db);
        db.advance(15 * MINUTE);
        let call = service.push(1);
        assert!(call.header("Authorization").ends_with(&key));
        call.answer(400);
        until_idle(db);
    }

    fn what_is_settled_meanwhile_is_not_sent_and_what_waits_goes_first(db: &Database) {
        let service = Subscriber::new();
        let (_relay, desktop, _) = subscribed(db, &service);
        desktop.forward(1, question("Ship?"));
        service.push(1).answer_with(503, "Retry-After: 900\r\n", "");
        back_off(db, |seconds| seconds > 800);
        desktop.forward(2, news("Built"));
        desktop.forward(3, question("Tag?"));
        desktop.forward(1, settled(question("Ship?")));
        db.advance(15 * MINUTE);
        service.push(3).answer(201);
        service.push(2).answer(201);
        until_idle(db);
        assert!(service.is_uncalled());
    }

    fn a_subscription_that_is_gone_is_dropped_and_both_ends_are_told(db: &Database) {
        let service = Subscriber::new();
        let (relay, desktop, phone) = subscribed(db, &service);
        let mut stream = desktop.connect_to(json!([{"hasPush": true}]));
        for (number, status) in [(1, 404), (2, 410)] {
            desktop.forward(number, question("Ship?"));
            let call = service.push(number);
            phone
                .hears(&relay, db, || call.answer(status))
                .ok(json!({"phone": {"hasPush": false}}));
            stream.expect(json!({"phones": [{"hasPush": false}]}));
            phone.subscribe();
            stream.expect(json!({"phones": [{"hasPush": true}]}));
        }
        desktop.forward(3, question("Ship?"));
        let to_the_old_one = service.push(3);
        phone.subscribe();
        to_the_old_one.answer(410);
        service.push(3).answer(201);
    }

    fn a_slow_service_holds_up_no_other_phone(db: &Database) {
        let service = Subscriber::new();
        let (relay, desktop, _) = subscribed(db, &service);
        (1..=3).for_each(|number| desktop.forward(number, question("Ship?")));
        let _unanswered = service.push(1);
        let neighbour = relay.pair("Attic");
        neighbour.pair_phone().subscribe();
        neighbour.forward(9, question("Tag?"));
        service.push(9).answer(201);
    }

    fn chatter_past_its_rate_wakes_nobody_but_a_question_still_does(db: &Database) {
        let service = Subscriber::new();
        let (_relay, desktop, _) = subscribed(db, &service);
        desktop.forward(0, news("Built"));
        service.push(0).answer_with(503, "Retry-After: 900\r\n", "");
        (1..=125).for_each(|number| desktop.forward(number, news("Built")));
        assert_eq!(db.count("phone_pushes"), 120);
        desktop.forward(126, question("Ship?"));
        assert_eq!(db.count("phone_pushes"), 121);
    }

    fn a_question_past_the_rate_wakes_the_phone_later(db: &Database) {
        let service = Subscriber::new();
        let (_relay, desktop, phone) = subscribed(db, &service);
        phone.delete("/v1/phone/push").has_status(200);
        (1..=120).for_each(|number| desktop.forward(number, question("Ship?")));
        phone.subscribe();
        desktop.forward(121, question("Tag?"));
        assert_eq!(db.count("phone_pushes WHERE attempts = 0"), 1);
        db.advance(Duration::from_mins(10));
        service.push(121).answer_with(201, "", "");
        until_idle(db);
    }
);

#[test]
fn a_faulty_subscription_names_its_field() {
    let db = Database::sqlite();
    let (_relay, desktop, _) = db.paired(&[]);
    let phone = desktop.pair_phone();
    let with_key = |name: &str, value: String| {
        let mut offer = push_offer(PUSH_ENDPOINT);
        offer["keys"][name] = value.into();
        offer
    };
    for (field, offer) in [
        ("endpoint", push_offer("http://push.example/a")),
        ("endpoint", push_offer("nowhere")),
        ("keys.auth", with_key("auth", "c2hvcnQ".to_owned())),
        ("keys.p256dh", with_key("p256dh", BASE64_URL_SAFE_NO_PAD.encode([4; 65]))),
    ] {
        let refusal = phone.put("/v1/phone/push", offer).fails(400, "invalid_request");
        refusal.has(json!({"fields": [field]}));
    }
}

#[test]
fn a_private_service_is_called_only_if_the_operator_names_it() {
    let (db, named, other) = (Database::sqlite(), Subscriber::new(), Subscriber::new());
    let contact = "mailto:ops@example.com";
    let variables = [("PRIVATE_PUSH_ORIGINS", &*named.origin()), ("PUSH_CONTACT", contact)];
    let (_relay, desktop, _) = db.paired(&variables);
    let phone = desktop.pair_phone();
    phone.put("/v1/phone/push", push_offer(&other.origin())).fails(400, "invalid_request");
    phone.put("/v1/phone/push", push_offer(&format!("{}/a", named.origin()))).has_status(200);
    desktop.forward(1, question("Ship?"));
    let call = named.push(1);
    let claims =
        BASE64_URL_SAFE_NO_PAD.decode(call.header("Authorization").split('.').nth(1).unwrap());
    let claims = serde_json::from_slice(&claims.unwrap()).unwrap();
    assert_has(&claims, json!({"aud": named.origin(), "sub": contact}));
}
