//! Pairing with a relay, and managing it from the desktop.

use std::fs;
use std::io::Write;
use std::process::Stdio;
use std::thread;

use serde_json::{Value, json};

use crate::support::relay::{Relay, text};
use crate::support::{HERALD, Herald, Process};

#[test]
fn with_no_relay_status_still_answers_and_the_rest_say_what_to_do() {
    let herald = Herald::started();
    let (api, status) = (herald.api(), herald.get("/v1/relay/status"));
    assert_eq!((text(&status["state"]), text(&status["relayURL"])), ("Not paired", ""));
    assert_eq!((&status["keys"], text(&status["setup"]["state"])), (&json!([]), "token-needed"));
    for route in ["usage", "keys", "connectors", "events", "instructions?client=codex"] {
        assert_eq!(api.get(&format!("/v1/relay/{route}")).status, 409, "{route}");
    }
    for (route, body, status) in [
        ("deploy", json!({}), 409),
        ("test", json!({}), 409),
        ("unpair", json!({}), 409),
        ("pair", json!({}), 400),
        ("delete", json!({}), 400),
        ("keys", json!({}), 400),
        ("keys", json!({"name": "a b"}), 400),
        ("token", json!({"token": "a-cloudflare-token-of-forty-characters00"}), 400),
    ] {
        assert_eq!(api.post(&format!("/v1/relay/{route}"), body).status, status, "{route}");
    }
    assert_eq!(api.delete("/v1/relay/keys/../consent").refusal(), (404, "no such relay route"));
    assert_eq!(api.delete("/v1/relay/keys/..%2Fconsent").status, 400);
    assert_eq!(api.get("/v1/relay/instructions?client=vim").status, 400);
    assert_eq!(herald.get("/v1/relay/setup")["hasToken"], false);

    let guide =
        ureq::get(text(&herald.get("/v1/relay/token-url")["url"])).config().proxy(None).build();
    assert!(
        guide.call().unwrap().body_mut().read_to_string().unwrap().contains("herald relay serve")
    );
}

#[test]
fn an_agent_sets_the_relay_up_with_its_tools() {
    let (herald, relay) = (Herald::started(), Relay::started());
    let mut mcp = herald.mcp(&["--toolsets", "relay"]);
    assert_eq!(
        mcp.request("tools/list", json!({}))["result"]["tools"].as_array().unwrap().len(),
        17
    );
    assert_eq!(mcp.call("relay_zones", json!({})), json!({"zones": []}));
    assert_eq!(mcp.call("relay_token_url", json!({}))["permissions"], json!([]));
    mcp.call("relay_set_cloudflare_token", json!({"token": relay.operator_token()}));
    let settings = json!({"relayURL": relay.origin(), "pairingSecret": "not the secret"});
    assert_eq!(mcp.call("relay_settings", json!({"settings": settings}))["pairingSecretSet"], true);
    assert!(mcp.failure("relay_deploy", json!({})).contains("refused the pairing secret"));
    assert_eq!(mcp.call("relay_status", json!({}))["setup"]["state"], "error");

    let settings = json!({"pairingSecret": relay.secret(), "maxQueue": 7, "bucket": "b"});
    let changed = mcp.call("relay_settings", json!({"settings": settings}));
    assert_eq!(
        (&changed["redeployed"], &changed["settings"]["maxQueue"]),
        (&json!(true), &json!(7))
    );
    assert!(text(&changed["warnings"][0]).contains("bucket has no effect"));
    let deployed = mcp.call("relay_deploy", json!({}));
    let steps =
        Vec::from_iter(deployed["steps"].as_array().unwrap().iter().map(|it| text(&it["step"])));
    assert_eq!(
        (steps, &deployed["online"]),
        (vec!["health", "verifyToken", "upload", "pair"], &json!(true))
    );

    let key = mcp.call("create_agent_key", json!({"name": "Night-Bot", "client": "codex"}));
    assert!(text(&key["connectorConfig"]).starts_with("Codex"));
    assert!(
        mcp.failure("create_agent_key", json!({"name": "night-bot"})).contains("already named")
    );
    assert_eq!(herald.get("/v1/manifest?app=cloud.night-bot")["family"], "cloud");
    let device = mcp.call("relay_pair", json!({}))["deviceId"].take();
    assert_eq!(mcp.call("relay_deploy", json!({}))["upgraded"], true);
    assert_eq!(mcp.call("relay_test", json!({}))["receipt"], "displayed");
    let status = mcp.call("relay_status", json!({}));
    assert_eq!((&status["deviceId"], &status["log"]), (&device, &json!([])));
    assert_eq!(
        (status["keys"].as_array().unwrap().len(), &status["devices"][0]["thisDevice"]),
        (1, &json!(true))
    );
    assert_eq!(herald.get("/v1/history")["items"], json!([]));
    assert_eq!(mcp.call("relay_usage", json!({}))["notifications"], 1);
    assert!(
        text(&mcp.call("relay_instructions", json!({"client": "claude"}))["text"])
            .contains(&relay.origin())
    );
    assert_eq!(mcp.call("list_connectors", json!({})), json!({"connectors": [], "pending": []}));
    assert_eq!(mcp.call("relay_events", json!({}))["subscriptions"], json!([]));
    let gone = json!({"id": format!("sub_{}", "0".repeat(20))});
    assert_eq!(mcp.call("relay_remove_event_subscription", gone)["removed"], true);

    let agent = relay.caller(text(&key["key"]));
    assert_eq!(agent.get("/v1/status").ok()["online"], true);
    mcp.call("revoke_agent_key", json!({"id": key["id"]}));
    assert_eq!(agent.get("/v1/status").status, 401);
    mcp.call("relay_unpair", json!({}));
    assert_eq!(mcp.call("relay_status", json!({}))["setup"]["state"], "ready");
    mcp.call("relay_delete", json!({"confirm": true}));
    let (sheet, setup) = (mcp.call("relay_settings", json!({})), herald.get("/v1/relay/setup"));
    assert_eq!((&sheet["pairingSecretSet"], &setup["hasToken"]), (&json!(false), &json!(false)));
}

#[test]
fn settings_change_all_together_or_not_at_all() {
    let (herald, relay) = (Herald::started(), Relay::with(&[], &[("DEVICE_QUEUE_MAX", "9")]));
    herald.pair_with(&relay);
    let before = herald.get("/v1/relay/settings")["settings"].take();
    assert_eq!(before["maxQueue"], 9);
    for (key, value, status) in [
        ("colour", json!(1), 400),
        ("pingSeconds", json!(5), 400),
        ("relayURL", json!("http://relay.example.com"), 400),
        ("pairingSecret", json!("short"), 400),
        ("customDomain", json!({"hostname": "a/b"}), 400),
        ("deployedHash", json!("x"), 400),
        ("maxQueue", json!(0), 400),
        ("maxQueue", json!(10), 403),
    ] {
        let refused =
            herald.api().put("/v1/relay/settings", json!({"deviceName": "new", key: value}));
        assert_eq!((refused.status, text(&refused.json["field"])), (status, key), "{refused:?}");
        assert_eq!(status == 403, refused.refusal().1.contains("DEVICE_QUEUE_MAX"));
    }
    assert_eq!(herald.put("/v1/relay/settings", before.clone())["settings"], before);

    let mut store = herald.command(HERALD);
    let mut store = Process::spawn(
        store.args(["relay", "set-token"]).stdin(Stdio::piped()).stdout(Stdio::null()),
    );
    write!(store.child().stdin.take().unwrap(), "\u{feff}{}\r\n", relay.operator_token()).unwrap();
    assert!(store.finish().status.success());
    let changed: Value =
        serde_json::from_slice(&herald.run(&["relay", "settings", "maxQueue=10"]).stdout).unwrap();
    assert_eq!(changed["settings"]["maxQueue"], 10);
    let agent = relay.caller(&herald.agent_key("bot"));
    assert!(herald.run(&["relay", "keys", "revoke", "Bot"]).status.success());
    assert_eq!(agent.get("/v1/status").status, 401);
}

#[test]
fn only_the_person_moves_a_paired_desktop_and_no_secret_goes_along() {
    let (herald, first, second) = (Herald::started(), Relay::started(), Relay::started());
    let agent = first.agent_of(&herald);
    let moving = |changes: Value, is_allowed| {
        let api = herald.api();
        let call = thread::spawn(move || api.put("/v1/relay/settings", changes));
        herald.person().rule(is_allowed);
        call.join().unwrap()
    };
    assert_eq!(moving(json!({"relayURL": second.origin()}), false).status, 403);
    assert_eq!(moving(json!({"customDomain": {"hostname": "localhost:1"}}), false).status, 403);
    assert_eq!(herald.wait_for_relay("online")["relayURL"], first.origin());

    let hostname = format!("localhost:{}", second.port);
    assert_eq!(
        moving(json!({"customDomain": {"zone": "", "hostname": hostname}}), true).status,
        200
    );
    assert_eq!(herald.wait_for_relay("offline")["customURL"], format!("https://{hostname}"));
    herald.put("/v1/relay/settings", json!({"customDomain": null}));
    moving(json!({"customDomain": {"hostname": hostname}}), true).ok();
    herald.put("/v1/relay/settings", json!({"pairingSecret": "made for the new name"}));
    assert_eq!(moving(json!({"customDomain": null}), false).status, 403);
    moving(json!({"customDomain": null}), true).ok();
    assert_eq!(herald.wait_for_relay("online")["relayURL"], first.origin());

    let refused = moving(json!({"relayURL": second.origin()}), true);
    assert_eq!(refused.refusal(), (502, "the relay refused the pairing secret"));
    assert_eq!(agent.get("/v1/status").ok()["online"], true);
    moving(json!({"relayURL": second.origin(), "pairingSecret": second.secret()}), true).ok();
    assert_eq!(agent.get("/v1/status").status, 401);
    assert_eq!(herald.wait_for_relay("online")["relayURL"], second.origin());
}

#[test]
fn no_secret_is_in_the_clear_or_given_to_the_api_token() {
    let (mut herald, relay) = (Herald::started(), Relay::started());
    herald.pair_with(&relay);
    herald.post("/v1/relay/token", json!({"token": relay.operator_token()}));
    relay.ask_for_access("Scribe");
    let asked = herald.pending_questions(1);
    let consent =
        herald.person().post("/ui/api/person/relay/consents", json!({})).ok()["consents"][0].take();
    let decision = json!({"id": consent["id"], "decision": "approve"});
    for route in
        ["/person/relay/consent", "/ui/api/person/relay/consent", "/ui/api/person/relay/secret"]
    {
        assert!([401, 403].contains(&herald.api().post(route, decision.clone()).status), "{route}");
    }
    let routes = ["relay/status", "relay/settings", "relay/connectors", "history"];
    let said = json!([routes.map(|route| herald.get(&format!("/v1/{route}"))), asked]).to_string();
    assert!(said.contains("Scribe") && !said.contains(&consent["code"].to_string()));
    let revealed = herald.person().post("/ui/api/person/relay/secret", json!({})).ok();
    assert_eq!(revealed["pairingSecret"], relay.secret());

    herald.stop();
    let stored = String::from_utf8_lossy(&fs::read(herald.support().join("herald.db")).unwrap())
        .into_owned();
    for secret in [relay.secret(), "hrd_", "hro_"] {
        assert!(![&said, &stored, &herald.log()].iter().any(|it| it.contains(secret)), "{secret}");
    }
}

#[test]
fn unpairing_needs_the_relay_but_deleting_does_not() {
    let (herald, mut relay) = (Herald::started(), Relay::started());
    herald.pair_with(&relay);
    assert!(relay.stop().success());
    herald.wait_for_relay("offline");
    assert_eq!(herald.api().post("/v1/relay/unpair", json!({})).status, 502);
    assert_eq!(herald.get("/v1/relay/status")["paired"], true);
    assert_eq!(herald.run(&["relay", "test"]).status.code(), Some(1));
    assert!(
        text(&herald.post("/v1/relay/delete", json!({"confirm": true}))["note"])
            .contains("30 days")
    );
    herald.wait_for_relay("token-needed");
}

#[test]
fn a_relay_that_cannot_start_says_what_to_change() {
    let relay = Relay::started();
    fs::create_dir(relay.host.home().join("emptied")).unwrap();
    fs::write(relay.host.home().join("emptied/relay-secret"), "\n").unwrap();
    let taken = format!("127.0.0.1:{}", relay.port);
    for (arguments, remedy) in [
        (&["--listen", "127.0.0.1:0"][..], "already serving"),
        (&["--listen", &taken, "--data-dir", "other"], "--listen"),
        (&["--listen", "127.0.0.1:0", "--data-dir", "emptied"], "relay-secret is empty"),
        (&["--database", "sqlite://a.db"], "--data-dir"),
        (&["--public-url", "http://relay.example.com"], "expected https"),
        (&["--trusted-proxy", "nginx"], "10.0.0.0/8"),
    ] {
        let output = relay.host.run(&[&["relay", "serve"], arguments].concat());
        assert!(String::from_utf8_lossy(&output.stderr).contains(remedy), "{output:?}");
        assert_eq!(output.status.code(), Some(1));
    }
}
