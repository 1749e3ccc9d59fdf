//! The manual's examples, run as they are written.

use std::path::Path;
use std::process::Stdio;
use std::{env, fs};

use serde_json::{Value, json};

use crate::support::relay::Relay;
use crate::support::workspace::tool_path;
use crate::support::{HERALD, Herald, Process, example, repository};
use crate::terminal::Terminal;

fn put_programs_on_path(herald: &mut Herald) {
    let programs = Path::new(HERALD).parent().unwrap();
    herald.set_env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()));
}

#[test]
fn the_first_examples_notify_ask_and_call_a_tool() {
    let examples = example("README.md", "sh", "herald notify");
    let mut herald = Herald::new();
    put_programs_on_path(&mut herald);
    let mut terminal = Terminal::serving(&herald);
    let shell =
        Process::spawn(herald.command("sh").args(["-ec", &examples]).stdout(Stdio::piped()));
    terminal.answer("Deploy?", "yes");

    let output = shell.finish();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && printed.contains("\nyes\n"), "{printed}");
    let response: Value = printed.lines().last().unwrap().parse().unwrap();
    assert_eq!(response["result"]["isError"], false, "{response}");
    let history = herald.get("/v1/history");
    let apps: Vec<_> =
        history["items"].as_array().unwrap().iter().map(|record| &record["app"]).collect();
    assert_eq!(apps, ["agent.claude-code", "cli", "demo", "herald"]);
}

#[test]
fn the_request_bodies_are_accepted() {
    let herald = Herald::started();
    let body = |page| example(page, "json", "{").parse::<Value>().unwrap();
    assert_eq!(herald.post("/v1/notify", body("docs/notifications.md"))["id"], "run-981");
    let reported = herald.post("/v1/sessions/events", body("docs/agents.md"));
    assert_eq!(reported["session"]["state"], "done");
    let mut question = body("docs/questions.md");
    question["wait"] = 0.into();
    assert_eq!(herald.post("/v1/questions", question)["state"], "pending");
}

#[test]
fn the_manifest_is_accepted_and_drawn() {
    let herald = Herald::started();
    herald.put("/v1/manifest", example("docs/manifests.md", "json", "{").parse().unwrap());
    let preview = herald.run(&["preview", "--app", "acme.ci", "--scale", "1"]);
    assert!(preview.status.success(), "{preview:?}");
}

#[test]
fn the_custom_tool_is_accepted_and_rendered() {
    let herald = Herald::started();
    herald.put(&tool_path("t"), example("docs/tools.md", "json", "{").parse().unwrap());
    let tested =
        herald.post(&tool_path("t/test"), json!({"args": {"project": "web", "title": "Typo"}}));
    assert_eq!(tested["request"]["body"], r#"{"title":"Typo"}"#);
}

#[test]
fn the_webhook_example_fills_the_inbox() {
    let mut herald = Herald::started();
    put_programs_on_path(&mut herald);
    let script = example("docs/webhooks.md", "sh", "url=");
    let output = herald.command("sh").args(["-ec", &script]).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains(r#""title": "Release 4.2 is live""#), "{output:?}");
}

#[test]
fn the_cloud_agents_example_gets_its_answer() {
    let (mut herald, relay) = (Herald::started(), Relay::started());
    herald.pair_with(&relay);
    herald.set_env("RELAY", relay.origin());
    herald.set_env("KEY", herald.agent_key("ci-bot"));
    let script = example("docs/cloud-agents.md", "sh", "curl");
    let shell = Process::spawn(
        herald.command("sh").args(["-ec", &script]).stdout(Stdio::piped()).stderr(Stdio::null()),
    );
    let page = herald.open_page();
    page.press(&page.banner_with("prompt"), json!({"answer": {"choices": [0]}})).ok();
    assert!(String::from_utf8_lossy(&shell.finish().stdout).contains(r#""reply":"Ship""#));
}

#[test]
fn all_seventy_tools_of_the_macos_app_exist_and_are_accounted_for() {
    let page = fs::read_to_string(repository().join("docs/compatibility.md")).unwrap();
    let listed = Herald::new().mcp(&[]).request("tools/list", json!({}));
    let names =
        listed["result"]["tools"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    let inherited =
        Vec::from_iter(names.filter(|name| !["ask_user", "wait_for_answer"].contains(name)));
    assert_eq!(inherited.len(), 70);
    inherited.iter().for_each(|name| assert!(page.contains(&format!("`{name}`")), "{name}"));
}
