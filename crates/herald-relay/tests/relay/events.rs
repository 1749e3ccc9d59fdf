//! Waking a hosted agent by webhook when its person replies.

use std::time::Duration;

use crate::rig::*;

const EVENTS: &str = "/v1/device/events";

/// An agent that is subscribed, and its desktop.
struct Scene<'a> {
    db: &'a Database,
    subscriber: Subscriber,
    id: String,
    stream: Stream,
    desktop: Desktop,
    agent: Agent,
    _relay: Relay,
}

impl<'a> Scene<'a> {
    fn new(db: &'a Database) -> Self {
        let subscriber = Subscriber::new();
        let (_relay, desktop, agent) = subscriber.relay(db).paired();
        let id = text(&subscriber.subscribe(&agent, subscription(HOOK))["id"]);
        Self { db, subscriber, id, stream: desktop.connect(), desktop, agent, _relay }
    }

    fn reply_to(&mut self, name: &str) -> String {
        let id = self.stream.receive_from(&self.agent, name);
        self.desktop.reply(&id, "For your eyes");
        id
    }

    /// Checks that the next attempt is so far off, and moves the clock to it.
    #[track_caller]
    fn sit_out(&self, back_off: Duration) {
        let now = self.db.clock.now();
        let [soonest, latest] =
            [back_off - 20 * SECOND, back_off + 20 * SECOND].map(|it| now.plus(it).epoch_millis());
        let due = format!("subscriptions WHERE due_at BETWEEN {soonest} AND {latest}");
        eventually(&format!("it backs off for {back_off:?}"), || self.db.count(&due) == 1);
        assert!(self.subscriber.is_uncalled());
        self.db.advance(back_off);
    }

    #[track_caller]
    fn until_all_is_sent(&self) {
        eventually("all is sent", || self.desktop.get(EVENTS)["subscriptions"][0]["pending"] == 0);
        assert!(self.subscriber.is_uncalled());
    }

    fn resubscribe(&self, cursor: &str) -> Answer {
        let mut params = subscription(HOOK);
        params["cursor"] = cursor.into();
        self.agent.stateless("events/subscribe", params)
    }
}

on_both_databases!(
    fn a_first_reply_sends_one_signed_event_without_its_words(db: &Database) {
        let mut scene = Scene::new(db);
        assert_shape(&scene.id, &format!("sub_{}", hex(20)));
        let sibling = scene.desktop.new_key("sibling");
        scene.desktop.reply(&scene.stream.receive_from(&sibling, "other"), "Not yours");
        let id = scene.reply_to("a");
        scene.desktop.reply(&id, "Again");
        let (call, event_id) = (scene.subscriber.event(1), scene.id.replace("sub_", "evt_1_"));
        assert_eq!(
            call.json,
            json!({
                "eventId": event_id, "name": "notification.reply", "cursor": "1",
                "timestamp": scene.agent.receipt("a")["repliedAt"],
                "data": {"notificationId": "a", "id": id, "kind": "text"},
            })
        );
        let headers = ["Content-Type", "User-Agent", "webhook-id", "x-mcp-subscription-id"]
            .map(|it| call.header(it));
        assert_eq!(headers, ["application/json", "Herald-Relay/1.0", &event_id, &scene.id]);
        assert!(call.is_signed_by(1));
        let listed = scene.desktop.get(EVENTS).ok(json!({"restrictedTo": [], "subscriptions": [
            {"id": scene.id, "host": "hooks.example", "key": {"name": "kiln"}, "pending": 1},
        ]}));
        assert!(!listed.body().contains("private-path"));
        call.answer(204);
        scene.until_all_is_sent();
    }

    fn subscribing_again_swaps_the_secret_without_a_verification(db: &Database) {
        let mut scene = Scene::new(db);
        let mut params = subscription(HOOK);
        params["delivery"]["secret"] = webhook_secret(2).into();
        scene
            .agent
            .stateless("events/subscribe", params)
            .ok(json!({"result": {"id": scene.id, "cursor": "0", "truncated": false}}));
        let id = scene.stream.receive_from(&scene.agent, "a");
        scene.desktop.report(&id, json!({"kind": "replied", "transcript": "Yes"}));
        let call = scene.subscriber.event(1);
        assert!(call.is_signed_by(2) && call.json["data"]["kind"] == "voice");
    }

    fn a_callback_must_echo_its_challenge(db: &Database) {
        let subscriber = Subscriber::new();
        let (_relay, desktop, agent) = subscriber.relay(db).paired();
        for (status, reason) in
            [(None, "unreachable"), (Some(302), "bad_status"), (Some(200), "challenge_mismatch")]
        {
            let refusal = subscriber.try_subscribe(&agent, subscription(HOOK), |call| {
                status.into_iter().zip([call]).for_each(|(status, call)| call.answer(status));
            });
            refusal.faults(200, -32015).has(json!({"error": {"data": {"reason": reason}}}));
        }
        desktop.get("/v1/device/usage").ok(json!({"requests": 4}));
        desktop.get(EVENTS).ok(json!({"subscriptions": []}));
    }

    fn a_bad_subscription_is_refused_before_any_call(db: &Database) {
        let (_relay, _, agent) = db.paired(&[("EVENT_CALLBACK_HOSTS", "a.example, Hooks.example")]);
        let subscribe = |params| agent.stateless("events/subscribe", params);
        for (pointer, value) in [
            ("/name", json!("other")),
            ("/arguments", json!({"a": 1})),
            ("/cursor", json!(1)),
            ("/ttlMs", json!(0)),
            ("/delivery", json!([])),
            ("/delivery/mode", json!("poll")),
            ("/delivery/url", json!("http://hooks.example/")),
            ("/delivery/url", json!("https://hooks.example:8443/")),
            ("/delivery/secret", json!("whsec_c2hvcnQ=")),
        ] {
            let mut params = subscription(HOOK);
            (params["arguments"], params["cursor"], params["ttlMs"]) =
                (json!({}), json!("0"), json!(1));
            subscribe(params.clone()).faults(200, -32015);
            *params.pointer_mut(pointer).unwrap() = value;
            subscribe(params).faults(200, -32602);
        }
        subscribe(subscription("https://b.example/"))
            .faults(200, -32602)
            .has(json!({"error": {"data": {"reason": "host_not_allowed"}}}));
        let unsubscribe = |url| agent.stateless("events/unsubscribe", subscription(url));
        unsubscribe("https://b.example/").ok(json!({"result": {}}));
        unsubscribe("nonsense").faults(200, -32602);
        let forger = Agent::new(&agent, tampered(&agent.token));
        for url in [HOOK, "https://b.example/"] {
            forger.stateless("events/subscribe", subscription(url)).fails(401, "unauthorized");
        }
    }

    fn a_key_has_five_subscriptions_which_end_in_four_ways(db: &Database) {
        let mut scene = Scene::new(db);
        let another = |number: u8| subscription(&format!("{HOOK}/{number}"));
        let left =
            |scene: &Scene| scene.desktop.get(EVENTS)["subscriptions"].as_array().unwrap().len();
        (2..=5).for_each(|number| _ = scene.subscriber.subscribe(&scene.agent, another(number)));
        scene.agent.stateless("events/subscribe", another(6)).faults(200, -32602);
        scene
            .desktop
            .new_key("sibling")
            .stateless("events/unsubscribe", another(4))
            .has_status(200);
        scene.agent.stateless("events/unsubscribe", another(5)).ok(json!({"result": {}}));
        for _ in 0..2 {
            scene
                .desktop
                .delete(&format!("{EVENTS}/subscriptions/{}", scene.id))
                .ok(json!({"removed": true, "id": scene.id}));
        }
        scene.desktop.delete(&format!("{EVENTS}/subscriptions/a")).fails(404, "not_found");
        assert_eq!(left(&scene), 3);
        scene.reply_to("a");
        [200, 410, 200].into_iter().for_each(|status| scene.subscriber.event(1).answer(status));
        eventually("one is gone", || left(&scene) == 2);
        scene.desktop.revoke(&scene.agent);
        assert_eq!(left(&scene), 0);
    }

    fn a_failing_event_holds_up_the_rest_for_eight_attempts(db: &Database) {
        let mut scene = Scene::new(db);
        ["a", "b", "c"].iter().for_each(|name| _ = scene.reply_to(name));
        for (status, headers, minutes) in [
            (500, "", 1),
            (408, "", 2),
            (429, "Retry-After: 1\r\n", 4),
            (307, "Location: /elsewhere\r\n", 8),
            (503, "Retry-After: 1200\r\n", 20),
            (500, "", 32),
            (500, "", 60),
        ] {
            let call = scene.subscriber.event(1);
            let age = db.clock.now().epoch_millis() / 1000
                - call.header("webhook-timestamp").parse::<i64>().unwrap();
            assert!(call.is_signed_by(1) && (0..30).contains(&age));
            call.answer_with(status, headers, "");
            scene.sit_out(minutes * MINUTE);
        }
        scene.subscriber.event(1).answer(500);
        scene.subscriber.event(2).answer(404);
        drop(scene.subscriber.event(3));
        scene.sit_out(MINUTE);
        scene.subscriber.event(3).answer_with(503, "Retry-After: 999999\r\n", "");
        scene.sit_out(DAY);
        scene.until_all_is_sent();
    }

    fn a_long_replay_says_where_it_stopped(db: &Database) {
        let subscriber = Subscriber::new();
        let (_relay, desktop, agent) = subscriber.relay(db).paired();
        let mut stream = desktop.connect();
        for number in 0..101 {
            if number == 60 {
                // Past the key's rate window, yet not so far that the stream counts as silent.
                db.advance(10 * MINUTE);
            }
            desktop.reply(&stream.receive_from(&agent, &number.to_string()), "Yes");
        }
        let mut params = subscription(HOOK);
        params["cursor"] = "0".into();
        assert_has(
            &subscriber.subscribe(&agent, params.clone()),
            json!({"cursor": "100", "truncated": false}),
        );
        desktop.get(EVENTS).ok(json!({"subscriptions": [{"pending": 100}]}));
        params["cursor"] = "100".into();
        agent.stateless("events/subscribe", params).ok(json!({"result": {"cursor": "101"}}));
    }

    fn a_cursor_replays_what_the_last_thirty_days_hold(db: &Database) {
        let mut scene = Scene::new(db);
        for (cursor, name) in (1..).zip(["a", "b", "c"]) {
            db.advance(16 * DAY);
            scene.stream.sync();
            scene.reply_to(name);
            scene.subscriber.event(cursor).answer(200);
            scene.until_all_is_sent();
        }
        for (cursor, truncated, replayed) in
            [("3", false, 0..0), ("1", false, 2..4), ("0", true, 2..4)]
        {
            scene
                .resubscribe(cursor)
                .ok(json!({"result": {"cursor": "3", "truncated": truncated}}));
            replayed.for_each(|cursor| scene.subscriber.event(cursor).answer(200));
            scene.until_all_is_sent();
        }
    }
);
