//! How a desktop gets its mailbox, and how often anyone may try.

use herald_relay::Options;

use crate::rig::*;

fn start(client: &Client) -> Answer {
    client.post("/v1/pair/start", json!({}))
}

fn redeem(client: &Client, code: &str) -> Answer {
    client.post("/v1/pair", json!({"code": code}))
}

fn behind_a_proxy(db: &Database, variables: &[(&str, &str)]) -> Relay {
    let trusted_proxies = vec!["127.0.0.0/8".parse().unwrap()];
    Relay::start(Options { trusted_proxies, ..db.options(variables) })
}

on_both_databases!(
    fn a_code_pairs_once_however_it_is_typed(db: &Database) {
        let relay = db.relay(&[]);
        let started = relay.post("/v1/pair/start", json!({"deviceName": "First"}));
        let code = started.has_status(201).has(json!({"expiresInSeconds": 600})).text("code");
        assert_eq!((code.len(), code.find('-')), (9, Some(4)));
        let typed = json!({
            "code": code.replace('-', "").to_lowercase(),
            "deviceName": format!("\0{}", "é".repeat(70)),
        });
        let paired = relay.post("/v1/pair", typed);
        let (id, token) = (paired.text("deviceId"), paired.text("deviceToken"));
        assert_shape(&id, &hex(48));
        assert_shape(&token, &format!("hrd_{id}_{}", hex(64)));
        relay
            .bearing(&token)
            .get("/v1/device/devices")
            .ok(json!({"devices": [{"id": id, "name": "é".repeat(60)}]}));
        redeem(&relay, &code).fails(403, "bad_code");
        let late = start(&relay).text("code");
        db.advance(10 * MINUTE);
        redeem(&relay, &late).fails(403, "bad_code");
        relay.post("/v1/pair", json!({})).fails(400, "invalid_request");
    }

    fn pairing_takes_a_secret_that_cannot_be_guessed_at(db: &Database) {
        let closed =
            |variables| Relay::start(Options { is_pairing_open: false, ..db.options(variables) });
        let made = closed(&[]).pairing_secret.clone().unwrap();
        assert_shape(&made, &hex(32));
        assert_eq!(closed(&[]).pairing_secret, Some(made.clone()));
        let relay = closed(&[("PAIRING_SECRET", "open sesame")]);
        let insider = relay.with("X-Pairing-Secret", "open sesame");
        start(&insider).has_status(201);
        start(&relay).fails(401, "unauthorized");
        for _ in 1..10 {
            start(&relay.with("X-Pairing-Secret", &made)).fails(401, "unauthorized");
        }
        start(&insider).fails(429, "rate_limited").asks_to_wait(10 * MINUTE);
    }

    fn a_namesake_replaces_a_desktop_even_on_a_full_relay(db: &Database) {
        let (relay, first, agent) = db.paired(&[("MAX_DEVICES", "1")]);
        let mut stream = first.connect();
        first.upload(&stream.receive_from(&agent, "a"), b"words").has_status(200);
        relay.post("/v1/pair/start", json!({"deviceName": "Attic"})).fails(403, "device_limit");
        let code = relay.post("/v1/pair/start", json!({"deviceName": "Study"})).text("code");
        relay
            .post("/v1/pair", json!({"code": code, "deviceName": "Attic"}))
            .fails(403, "device_limit");
        relay.pair("Study").get("/v1/device/info").ok(json!({"pending": 0, "keys": 0}));
        stream.closes_with(4001);
        first.get("/v1/device/info").fails(401, "unauthorized");
        agent.status().fails(401, "unauthorized");
        assert_eq!(db.count("audio"), 0);
    }

    fn an_address_has_three_open_codes_and_six_starts_an_hour(db: &Database) {
        let relay = db.relay(&[]);
        (0..3).for_each(|_| _ = start(&relay).has_status(201));
        start(&relay).fails(429, "rate_limited").asks_to_wait(10 * MINUTE);
        db.advance(10 * MINUTE);
        (0..3).for_each(|_| _ = start(&relay).has_status(201));
        db.advance(10 * MINUTE);
        start(&relay.with("X-Forwarded-For", "192.0.2.1"))
            .fails(429, "rate_limited")
            .asks_to_wait(40 * MINUTE);
        db.advance(40 * MINUTE);
        start(&relay).has_status(201);
    }

    fn ten_wrong_codes_shut_out_even_the_right_one(db: &Database) {
        let relay = db.relay(&[]);
        (0..10).for_each(|_| _ = redeem(&relay, "0000-0000").fails(403, "bad_code"));
        db.advance(5 * MINUTE);
        let code = start(&relay).text("code");
        redeem(&relay, &code).fails(429, "rate_limited").asks_to_wait(5 * MINUTE);
        db.advance(5 * MINUTE);
        redeem(&relay, &code).has_status(200);
    }

    fn a_trusted_proxy_is_believed_about_its_own_client_only(db: &Database) {
        let relay = behind_a_proxy(db, &[("PAIR_STARTS_PER_HOUR", "1")]);
        for (hops, status) in [
            ("192.0.2.1", 201),
            ("192.0.2.2", 201),
            ("198.51.100.9, 192.0.2.1", 429),
            ("192.0.2.1, 127.0.0.2", 429),
            ("::ffff:192.0.2.1", 429),
            ("192.0.2.1:50123", 429),
            ("2001:db8::1", 201),
            ("2001:db8::2", 429),
            ("[2001:db8::3]:50123", 429),
        ] {
            assert_eq!(start(&relay.with("X-Forwarded-For", hops)).status, status, "{hops}");
        }
        assert!(!db.dump().contains("192.0.2"));
    }

    fn many_addresses_together_meet_the_limits_of_the_relay(db: &Database) {
        let relay = behind_a_proxy(db, &[("PAIR_STARTS_GLOBAL_PER_HOUR", "61")]);
        let from = |host: u8| start(&relay.with("X-Forwarded-For", &format!("192.0.2.{host}")));
        (0..60).for_each(|host| _ = from(host).has_status(201));
        from(60).fails(429, "rate_limited").asks_to_wait(10 * MINUTE);
        db.advance(10 * MINUTE);
        from(61).has_status(201);
        from(62).fails(429, "rate_limited").asks_to_wait(50 * MINUTE);
    }
);
