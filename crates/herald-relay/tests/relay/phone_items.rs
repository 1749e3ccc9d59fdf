//! What a desktop forwards, and how long it is kept.

use herald_api::relay::phone::LARGEST_CONTENT;

use crate::rig::*;

on_both_databases!(
    fn an_item_waits_until_it_is_settled_and_never_again(db: &Database) {
        let (relay, desktop, _) = db.paired(&[]);
        let phone = desktop.pair_phone();
        let ship = question("Ship? \u{0} \u{1f514}");
        let shown = json!({"id": item_id(1), "content": ship["content"], "settled": null});
        phone
            .hears(&relay, db, || desktop.forward(1, ship.clone()))
            .ok(json!({"waiting": [shown]}));
        desktop.forward(2, news("Built"));
        desktop.forward(3, question("Tag?"));
        desktop.forward(1, question("Something else?"));
        phone
            .state()
            .ok(json!({"waiting": [shown, {"id": item_id(3)}], "recent": [{"id": item_id(2)}]}));

        desktop.forward(1, settled(ship.clone()));
        desktop.forward(1, ship.clone());
        let ended = json!({"how": "answered", "answer": {"choices": ["No"], "via": "banner"}});
        phone.state().ok(json!({
            "waiting": [{"id": item_id(3)}],
            "recent": [{"content": ship["content"], "settled": ended}, {"id": item_id(2)}],
        }));
        let stranger = relay.pair("Attic").pair_phone();
        stranger.state().ok(json!({"waiting": [], "recent": []}));
        stranger.get(&format!("/v1/phone/items/{}", item_id(3))).fails(404, "not_found");
        stranger.answer(3, "Yes").fails(404, "not_found");
    }

    fn nothing_is_stored_without_a_confirmed_phone(db: &Database) {
        let (_relay, desktop, _) = db.paired(&[]);
        desktop.admit_phone();
        desktop.try_forward(1, question("Ship?")).ok(json!({"stored": false}));
        assert_eq!(db.count("phone_items"), 0);
    }

    fn the_largest_content_arrives_whole_and_apart_from_the_state(db: &Database) {
        let (_relay, desktop, _) = db.paired(&[]);
        let phone = desktop.pair_phone();
        let room = LARGEST_CONTENT - text(&question("")["content"]).len();
        let title = "\"".repeat(room / 2) + &"x".repeat(room % 2);
        desktop.forward(1, question(&title));
        phone.state().ok(json!({"waiting": [{"id": item_id(1), "content": null}]}));
        phone.get(&format!("/v1/phone/items/{}", item_id(1))).ok(question(&title));
        let refusal = desktop.try_forward(2, question(&(title + "x"))).fails(413, "too_large");
        refusal.has(json!({"fields": ["content"]}));
    }

    fn a_faulty_item_names_its_field(db: &Database) {
        let (_relay, desktop, _) = db.paired(&[]);
        desktop.put("/v1/device/items/1", question("Ship?")).has(json!({"fields": ["id"]}));
        for item in [json!({}), json!({"content": "Ship?"}), json!({"content": "{}"})] {
            let refusal = desktop.try_forward(1, item).fails(400, "invalid_request");
            refusal.has(json!({"fields": ["content"]}));
        }
    }

    fn of_too_many_items_those_that_wait_go_last(db: &Database) {
        let (_relay, desktop, _) = db.paired(&[]);
        let phone = desktop.pair_phone();
        desktop.forward(0, question("Ship?"));
        (1..=201).for_each(|number| desktop.forward(number, news("Built")));
        assert_eq!(db.count("phone_items"), 200);
        let state = phone.state().ok(json!({"waiting": [{"id": item_id(0)}]}));
        assert_eq!(state["recent"].as_array().unwrap().len(), 50);
        assert_eq!(state["recent"][0]["id"], item_id(201));
        phone.get(&format!("/v1/phone/items/{}", item_id(2))).fails(404, "not_found");
    }

    fn no_item_that_waits_makes_room_for_another(db: &Database) {
        let (_relay, desktop, _) = db.paired(&[]);
        let phone = desktop.pair_phone();
        (0..200).for_each(|number| desktop.forward(number, question("Ship?")));
        desktop.try_forward(200, question("Tag?")).fails(429, "queue_full");
        desktop.forward(1, settled(question("Ship?")));
        desktop.forward(200, question("Tag?"));
        assert_eq!(phone.state()["waiting"][0]["id"], item_id(0));
    }

    fn an_item_lasts_a_day_or_a_month_while_it_waits(db: &Database) {
        let (_relay, desktop, _) = db.paired(&[]);
        let phone = desktop.pair_phone();
        desktop.forward(1, news("Built"));
        desktop.forward(2, question("Ship?"));
        desktop.forward(3, question("Tag?"));
        phone.answer(2, "Yes").has_status(200);
        desktop.invite();
        db.advance(DAY);
        desktop.forward(2, settled(question("Ship?")));
        phone.state().ok(json!({"waiting": [{"id": item_id(3)}], "recent": [{"id": item_id(2)}]}));
        db.advance(2 * DAY);
        eventually("it has swept", || db.count("phone_items") + db.count("phone_invitations") == 1);
        assert_eq!(db.count("phone_answers"), 0);
        desktop.post("/v1/device/status", json!({})).has_status(200);
        db.advance(27 * DAY);
        eventually("it has swept again", || db.count("phone_items") == 0);
        phone.state().ok(json!({"waiting": []}));
    }
);
