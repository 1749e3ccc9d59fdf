//! A mailbox's allowances.

use crate::rig::*;

on_both_databases!(
    fn a_key_sends_so_many_in_ten_minutes(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[("RATE_LIMIT_PER_KEY", "1")]);
        agent.notify("a").has_status(202);
        db.advance(4 * MINUTE);
        agent.notify("b").fails(429, "rate_limited").asks_to_wait(6 * MINUTE);
        desktop.new_key("other").notify("b").has_status(202);
        db.advance(6 * MINUTE);
        agent.notify("b").has_status(202);
    }

    fn a_desktop_takes_so_many_a_day_and_queues_fewer(db: &Database) {
        let (relay, desktop, agent) =
            db.paired(&[("DEVICE_NOTIFICATIONS_PER_DAY", "2"), ("DEVICE_QUEUE_MAX", "1")]);
        let mut stream = desktop.connect();
        let first = stream.receive_from(&agent, "a");
        let full =
            agent.notify("b").fails(429, "queue_full").has(json!({"retryAfterSeconds": null}));
        assert_eq!(full.header("Retry-After"), "60");
        desktop.reply(&first, "Yes");
        let second = stream.receive_from(&agent, "b");
        db.advance(20 * HOUR);
        agent.notify("c").fails(429, "daily_cap").asks_to_wait(4 * HOUR);
        relay.pair("Attic").new_key("kiln").notify("c").has_status(202);
        desktop.reply(&second, "Yes");
        db.advance(4 * HOUR);
        agent.notify("c").has_status(202);
    }

    fn a_spent_budget_refuses_agents_but_not_the_desktop(db: &Database) {
        let (_relay, desktop, agent) = db.paired(&[("DEVICE_REQUESTS_PER_DAY", "4")]);
        agent.tool("herald_status", json!({})).has_status(200);
        desktop
            .get("/v1/device/usage")
            .ok(json!({"requests": 2, "requestsPercent": 50, "budgetExhausted": false}));
        agent.rpc("ping", json!({})).has_status(200);
        agent.status().has_status(200);
        agent.post("/v1/notify", json!({})).fails(503, "budget_exhausted").asks_to_wait(DAY);
        agent.stateless("events/subscribe", subscription(HOOK)).faults(503, -32603);
        desktop.get("/v1/device/info").has_status(200);
        desktop
            .get("/v1/device/usage")
            .ok(json!({"requestsPercent": 100, "budgetExhausted": true}));
        db.advance(DAY);
        agent.status().has_status(200);
    }

    fn recordings_are_capped_by_number_and_by_size(db: &Database) {
        let (_relay, desktop, agent) = db
            .paired(&[("DEVICE_AUDIO_UPLOADS_PER_DAY", "2"), ("DEVICE_AUDIO_BYTES_PER_DAY", "5")]);
        let id = desktop.connect().receive_from(&agent, "a");
        desktop.upload(&id, b"abc").has_status(200);
        desktop.upload(&id, b"abc").fails(429, "daily_cap").asks_to_wait(DAY);
        desktop.upload(&id, b"a").has_status(200);
        desktop.upload(&id, b"a").fails(429, "daily_cap").asks_to_wait(DAY);
        desktop.get("/v1/device/usage").ok(json!({"audioUploads": 2, "audioBytes": 4}));
    }

    fn waits_return_at_once_when_their_allowance_is_spent(db: &Database) {
        let (relay, _, agent) = db.paired(&[("DEVICE_POLL_SECONDS_PER_DAY", "60")]);
        agent.notify("a").has_status(202);
        relay
            .holding(db, || agent.wait_for("a"), || db.advance(MINUTE))
            .ok(json!({"timedOut": true}));
        agent.wait_for("a").ok(json!({"replied": false, "timedOut": null}));
    }

    fn a_key_reads_six_hundred_times_in_ten_minutes(db: &Database) {
        let (_relay, _, agent) = db.paired(&[]);
        agent.notify("a").has_status(202);
        (0..600).for_each(|_| _ = agent.receipt("a").has_status(200));
        agent.wait_for("a").fails(429, "rate_limited").asks_to_wait(MINUTE);
        let refusal = agent.stateless("events/unsubscribe", subscription(HOOK)).faults(429, -32603);
        assert_eq!(refusal.header("Retry-After"), "60");
        db.advance(10 * MINUTE);
        agent.receipt("a").has_status(200);
    }

    fn a_variable_that_is_no_positive_number_leaves_the_default(db: &Database) {
        let (_relay, desktop, _) = db.paired(&[
            ("DEVICE_QUEUE_MAX", "0"),
            ("DEVICE_NOTIFICATIONS_PER_DAY", "many"),
            ("DEVICE_REQUESTS_PER_DAY", "-1"),
        ]);
        desktop.get("/v1/device/usage").ok(
            json!({"day": db.clock.now().to_string()[..10], "limits": {
                "audioUploadsPerDay": 40, "audioBytesPerDay": 20 << 20, "requestsPerDay": 1_000_000,
                "notificationsPerDay": 500, "pollSecondsPerDay": 864_000, "queueMax": 100,
            }}),
        );
    }

    fn the_largest_limits_overflow_nothing(db: &Database) {
        let names =
            ["QUEUE_TTL_HOURS", "AUDIO_RETENTION_DAYS", "MAX_BODY_BYTES", "DEVICE_QUEUE_MAX"];
        let (_relay, desktop, agent) = db.paired(&names.map(|name| (name, "1e30")));
        let id = desktop.connect().receive_from(&agent, "a");
        let other = desktop.new_key("other");
        desktop.delete(&format!("/v1/device/keys/{}?purge=1", other.key_id())).has_status(200);
        desktop.upload(&id, b"words").has_status(200);
        desktop.reply(&id, "Yes");
        assert!(agent.receipt("a").has_status(200)["audioUrl"].is_string());
    }
);
