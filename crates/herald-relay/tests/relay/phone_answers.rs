//! An answer's way to the desktop, and its verdict's way back.

use crate::rig::*;

fn verdict(answer: &Value, outcome: &str) -> Value {
    json!({"type": "verdict", "id": answer["id"], "outcome": outcome})
}

fn asked(db: &Database) -> (Relay, Desktop, Phone) {
    let (relay, desktop, _) = db.paired(&[]);
    let phone = desktop.pair_phone();
    desktop.forward(1, question("Ship?"));
    (relay, desktop, phone)
}

on_both_databases!(
    fn an_answer_is_sent_on_every_connection_until_it_has_its_verdict(db: &Database) {
        let (relay, desktop, phone) = asked(db);
        let given = r#"{"choices":["Yes"]}"#;
        phone.answer(1, "Yes").ok(json!({"answer": {"given": given, "outcome": null}}));
        drop(relay);
        let relay = db.relay(&[]);
        let (desktop, phone) = (desktop.at(&relay), phone.at(&relay));
        let first = desktop.connect_to(json!([{"id": phone.id}])).expect(json!({
            "type": "answer", "phone": phone.id, "item": item_id(1),
            "answer": given, "signature": "5".repeat(128),
        }));
        let mut stream = desktop.connect_to(json!([{}]));
        stream.expect(first.clone());
        let accepted = json!({"waiting": [{"answer": {"outcome": "accepted"}}]});
        phone.hears(&relay, db, || stream.send(verdict(&first, "accepted"))).ok(accepted.clone());
        stream.send(verdict(&first, "too_late"));
        stream.sync();
        desktop.connect_to(json!([{}])).sync();
        phone.state().ok(accepted);
    }

    fn a_reply_to_mere_news_also_outlasts_a_desktop_that_is_off(db: &Database) {
        let (_relay, desktop, phone) = asked(db);
        desktop.forward(2, news("Built"));
        phone.answer(2, "Thanks").has_status(200);
        db.advance(3 * DAY);
        phone.state().ok(json!({"recent": [{"id": item_id(2), "answer": {"outcome": null}}]}));
        desktop.connect_to(json!([{}])).expect(json!({"type": "answer", "item": item_id(2)}));
    }

    fn a_retry_is_the_same_answer_and_a_change_of_mind_is_refused(db: &Database) {
        let (_relay, desktop, phone) = asked(db);
        let mut stream = desktop.connect_to(json!([{}]));
        let first = phone.answer(1, "Yes").has_status(200);
        let answer = stream.expect(json!({"type": "answer"}));
        let signed_afresh = json!({"answer": answer["answer"], "signature": "6".repeat(128)});
        phone.submit(1, signed_afresh).ok(first.json);
        phone.answer(1, "No").fails(409, "already_decided");
        stream.send(verdict(&answer, "accepted"));
        stream.sync();
        desktop.forward(1, settled(question("Ship?")));
        phone.answer(1, "Yes").ok(json!({"answer": {"outcome": "accepted"}}));
    }

    fn a_refused_answer_says_why_and_may_be_given_again(db: &Database) {
        let (_relay, desktop, phone) = asked(db);
        phone.answer(1, "Maybe").has_status(200);
        let mut stream = desktop.connect_to(json!([{}]));
        let first = stream.expect(json!({"type": "answer"}));
        let mut refusal = verdict(&first, "refused");
        refusal["reason"] = "That is no choice.".into();
        stream.send(refusal);
        stream.sync();
        let fate = json!({"outcome": "refused", "reason": "That is no choice."});
        phone.state().ok(json!({"waiting": [{"answer": fate}]}));
        phone.answer(1, "Yes").ok(json!({"answer": {"outcome": null, "reason": null}}));
        assert_ne!(stream.expect(json!({"answer": r#"{"choices":["Yes"]}"#}))["id"], first["id"]);
    }

    fn an_answer_to_what_is_settled_is_told_so_at_once(db: &Database) {
        let (_relay, desktop, phone) = asked(db);
        desktop.forward(1, settled(question("Ship?")));
        phone.answer(1, "Yes").ok(json!({
            "answer": {"outcome": "too_late"},
            "settled": {"how": "answered", "answer": {"choices": ["No"], "via": "banner"}},
        }));
        desktop.connect_to(json!([{}])).sync();
    }

    fn each_phones_answer_goes_down_in_order_and_only_it_sees_its_own(db: &Database) {
        let (relay, desktop, phone) = asked(db);
        let other = desktop.pair_phone();
        (2..=40).for_each(|number| desktop.forward(number, question("Next?")));
        (1..=40).for_each(|number| _ = phone.answer(number, "Yes").has_status(200));
        assert_has(&other.state()["waiting"][0], json!({"answer": null}));
        other.answer(1, "No").has_status(200);
        let mut stream = desktop.connect_to(json!([{}, {}]));
        (1..=40).for_each(|it| _ = stream.expect(json!({"item": item_id(it), "phone": phone.id})));
        let last = stream.expect(json!({"item": item_id(1), "phone": other.id}));

        let mut neighbour = relay.pair("Attic").connect();
        neighbour.send(verdict(&last, "accepted"));
        neighbour.sync();
        assert_has(&other.state()["waiting"][0], json!({"answer": {"outcome": null}}));
    }

    fn a_faulty_answer_names_its_field_and_many_are_slowed(db: &Database) {
        let (_relay, _desktop, phone) = asked(db);
        let (signature, too_long) = ("5".repeat(128), json!({"text": "é".repeat(2001)}));
        for (field, submission) in [
            ("answer", json!({"answer": "Yes", "signature": signature})),
            ("answer.text", json!({"answer": too_long.to_string(), "signature": signature})),
            ("signature", json!({"answer": "{}", "signature": "5"})),
        ] {
            phone
                .submit(1, submission)
                .fails(400, "invalid_request")
                .has(json!({"fields": [field]}));
        }
        phone.get("/v1/phone/items/a/answer").fails(405, "method_not_allowed");
        (3..120).for_each(|_| _ = phone.answer(2, "Yes").fails(404, "not_found"));
        phone.answer(1, "Yes").fails(429, "rate_limited");
        db.advance(10 * MINUTE);
        phone.answer(1, "Yes").has_status(200);
    }
);
