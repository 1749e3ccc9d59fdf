//! Two nodes on one PostgreSQL, which must be as one relay.

use std::sync::Barrier;
use std::thread;

use crate::rig::*;

const RIVALS: usize = 12;

/// They start together, on an empty database.
fn two_nodes(db: &Database, variables: &[(&str, &str)]) -> [Relay; 2] {
    thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| db.relay(variables))).map(|it| it.join().unwrap())
    })
}

/// Makes the calls all at once, half of them to each node, and counts those with the status.
fn race(nodes: &[Relay; 2], status: u16, call: impl Fn(&Relay, usize) -> Answer + Sync) -> usize {
    let (start, call) = (&Barrier::new(RIVALS), &call);
    let answers = thread::scope(|scope| {
        let rivals = Vec::from_iter((0..RIVALS).map(|number| {
            scope.spawn(move || {
                start.wait();
                call(&nodes[number % 2], number)
            })
        }));
        Vec::from_iter(rivals.into_iter().map(|rival| rival.join().unwrap()))
    });
    assert!(answers.iter().all(|answer| answer.status < 500));
    answers.iter().filter(|answer| answer.status == status).count()
}

#[test]
fn a_conversation_crosses_nodes() {
    let db = Database::postgres();
    let [east, west] = two_nodes(&db, &[]);
    let desktop = east.pair("Study");
    let (agent, mut stream) = (desktop.new_key("kiln").at(&west), desktop.connect());
    agent.status().ok(json!({"online": true}));
    let id = stream.receive_from(&agent, "a");
    west.holding(&db, || agent.wait_for("a"), || desktop.reply(&id, "Yes"))
        .ok(json!({"reply": "Yes"}));
    let mut newer = desktop.at(&west).connect();
    stream.closes_with(4000);
    newer.receive_from(&agent.at(&east), "b");
    agent.at(&east).status().ok(json!({"online": true}));
    desktop.delete("/v1/device").has_status(200);
    newer.closes_with(4001);
}

#[test]
fn ids_limits_and_facts_hold_under_a_race() {
    let db = Database::postgres();
    let nodes = two_nodes(&db, &[("RATE_LIMIT_PER_KEY", "4"), ("DEVICE_QUEUE_MAX", "6")]);
    let desktop = nodes[0].pair("Study");
    let (agent, other) = (desktop.new_key("kiln"), desktop.new_key("other"));
    assert_eq!(race(&nodes, 202, |node, _| agent.at(node).notify("a")), 1);
    assert_eq!(race(&nodes, 202, |node, number| agent.at(node).notify(&number.to_string())), 3);
    assert_eq!(race(&nodes, 202, |node, number| other.at(node).notify(&number.to_string())), 2);
    let id = desktop.connect().receive("a");
    let reply = |node: &Relay, number: usize| {
        desktop.at(node).post("/v1/device/reply", json!({"id": id, "text": number.to_string()}))
    };
    assert_eq!(race(&nodes, 200, reply), RIVALS);
    assert_eq!(db.count("events"), 1);
    desktop.get("/v1/device/info").ok(json!({"pending": 5}));
    assert_eq!(
        race(&nodes, 201, |node, _| desktop.at(node).post("/v1/device/keys", json!({"name": "a"}))),
        1
    );
}

#[test]
fn a_code_or_a_decision_has_one_winner() {
    let db = Database::postgres();
    let nodes = two_nodes(&db, &[("REGISTER_PER_HOUR", "4")]);
    let (desktop, app) = (nodes[0].pair("Study"), App::register(&nodes[1], "Chat"));
    let code = app.ask(&[]).text("device_code");
    let consent = desktop.newest_consent();
    assert_eq!(race(&nodes, 200, |node, _| desktop.at(node).decide(&consent, "approve")), 1);
    let poll = |node: &Relay, _| App { id: app.id.clone(), relay: Client::clone(node) }.poll(&code);
    assert_eq!(race(&nodes, 200, poll), RIVALS);
    assert_eq!(
        race(&nodes, 201, |node, _| node.post("/register", json!({"redirect_uris": [REDIRECT]}))),
        3
    );
    let code = nodes[0].post("/v1/pair/start", json!({})).text("code");
    assert_eq!(race(&nodes, 200, |node, _| node.post("/v1/pair", json!({"code": code}))), 1);
}

#[test]
fn each_event_has_one_sender_until_that_one_is_gone() {
    let (db, subscriber) = (Database::postgres(), Subscriber::new());
    let (east, desktop, agent) = subscriber.relay(&db).paired();
    let west = subscriber.relay(&db);
    subscriber.subscribe(&agent, subscription(HOOK));
    let mut stream = desktop.connect();
    for number in 1..=10 {
        desktop.at(&west).reply(&stream.receive_from(&agent, &number.to_string()), "Yes");
    }
    (1..10).for_each(|cursor| subscriber.event(cursor).answer(200));
    let _unanswered = subscriber.event(10);
    drop((stream, east, west));
    let _successor = subscriber.relay(&db);
    assert!(subscriber.is_uncalled());
    db.advance(30 * SECOND);
    subscriber.event(10).answer(200);
}

#[test]
fn a_setting_reaches_every_node() {
    let db = Database::postgres();
    let [east, west] = two_nodes(&db, &[]).map(|node| (node.bearing(db.operator_token()), node));
    east.0.send("PUT", "/v1/admin/settings", r#"{"maxQueue": 7}"#).has_status(200);
    eventually("the other follows", || {
        west.0.get("/v1/admin/settings")["settings"]["maxQueue"] == 7
    });
}

#[test]
fn streams_and_waits_outlive_every_database_connection() {
    let db = Database::postgres();
    let [east, west] = two_nodes(&db, &[]);
    let desktop = east.pair("Study");
    let (agent, mut stream) = (desktop.new_key("kiln").at(&west), desktop.connect());
    let id = stream.receive_from(&agent, "a");
    let others =
        "pg_stat_activity WHERE datname = current_database() AND application_name = 'herald-relay'";
    let cut_and_reply = || {
        // A transaction that is cut short rightly fails, so none may be under way.
        let busy =
            format!("{others} AND (state <> 'idle' OR state_change > now() - interval '0.3s')");
        eventually("the nodes are at rest", || db.count(&busy) == 0);
        assert!(
            db.query(&format!("SELECT pg_terminate_backend(pid, 5000) FROM {others}"))
                .contains('t')
        );
        desktop.reply(&id, "Yes");
    };
    west.holding(&db, || agent.wait_for("a"), cut_and_reply).ok(json!({"reply": "Yes"}));
    stream.receive_from(&agent, "b");
}

#[test]
fn a_phone_is_paired_woken_and_heard_across_nodes() {
    let (db, service) = (Database::postgres(), Subscriber::new());
    let nodes = [(); 2].map(|()| service.relay(&db));
    let [east, west] = &nodes;
    let desktop = east.pair("Study");
    let code = desktop.invite();
    assert_eq!(race(&nodes, 201, |node, _| Phone::apply(node, &code)), 1);
    let id = db.query("SELECT id FROM phones");
    desktop.delete(&format!("/v1/device/phones/{id}")).has_status(200);

    let phone = desktop.pair_phone().at(west);
    assert_eq!(phone.state()["pushKey"], phone.at(east).state()["pushKey"]);
    phone.subscribe();
    let mut stream = desktop.connect_to(json!([{"id": phone.id}]));
    let put = || {
        let (path, item) = (format!("/v1/device/items/{}", item_id(1)), question("Ship?"));
        let puts = race(&nodes, 200, |node, _| desktop.at(node).put(&path, item.clone()));
        assert_eq!(puts, RIVALS);
    };
    phone.hears(west, &db, put).ok(json!({"waiting": [{"id": item_id(1)}]}));
    service.push(1).answer(201);
    assert_eq!(race(&nodes, 200, |node, n| phone.at(node).answer(1, &n.to_string())), 1);
    let id = stream.expect(json!({"type": "answer", "item": item_id(1)}))["id"].clone();
    let accept = || stream.send(json!({"type": "verdict", "id": id, "outcome": "accepted"}));
    phone.hears(west, &db, accept).ok(json!({"waiting": [{"answer": {"outcome": "accepted"}}]}));
    eventually("the push is done with", || db.count("phone_pushes") == 0);
    assert!(service.is_uncalled());
}
