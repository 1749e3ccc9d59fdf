//! Programs that speak ntfy, given only Herald's address and a token.

use std::fs;
use std::process::Output;

use serde_json::{Value, json};

use crate::support::{Herald, repository};

const PICTURE: &str = "docs/images/banners.png";

fn run(herald: &Herald, tool: &str, arguments: &[&str]) -> Output {
    let program = repository().join("target/test-tools").join(tool);
    assert!(program.exists(), "run scripts/install-test-tools, which installs {tool}");
    herald.command(program).args(arguments).output().unwrap()
}

#[track_caller]
fn newest_after(output: Output, herald: &Herald) -> Value {
    assert!(output.status.success(), "{output:?}");
    herald.get("/v1/history")["items"][0].take()
}

#[track_caller]
fn assert_has_the_picture(record: &Value) {
    let kept = fs::read(record["imagePath"].as_str().unwrap()).unwrap();
    assert!(kept == fs::read(repository().join(PICTURE)).unwrap());
}

#[test]
#[ignore = "needs ntfy; scripts/test runs this, or says how to get it"]
fn ntfy_publish_works_unchanged() {
    let herald = Herald::started();
    let (topic, token) = (format!("http://127.0.0.1:{}/ntfy/ci", herald.port()), herald.token());
    let publish = |options: &[&str]| {
        let arguments = [&["publish", "--config", "/dev/null"], options, &[&topic, "Größe *3*"]];
        run(&herald, "ntfy/bin/ntfy", &arguments.concat())
    };
    let actions = "view, Logs, https://ci.example/1, clear=true";
    let options = ["-k", &token, "-t", "Café", "-p", "max", "-T", "tada", "-S", "a", "-A", actions];
    assert_eq!(
        newest_after(publish(&options), &herald)["notification"],
        json!({"app": "ntfy.ci", "id": "a", "title": "🎉 Café", "body": "Größe *3*",
               "subtitle": "ci",
               "priority": "urgent", "persistent": true, "timeout": 0.0,
               "buttons": [{"label": "Logs", "url": "https://ci.example/1"}],
               "metadata": {"topic": "ci", "tags": ["tada"], "plainText": true}})
    );

    let (user, file) = (format!("me:{token}"), repository().join(PICTURE));
    let options =
        ["-u", &user, "--md", "--in", "1h", "--no-firebase", "-f", file.to_str().unwrap()];
    let record = newest_after(publish(&options), &herald);
    assert_has_the_picture(&record);
    assert!(record["snoozedUntil"].is_string() && record["fields"]["plainText"] == false);
    assert_eq!(record["notification"]["body"], "Größe *3*");

    let refused = publish(&["-k", &token, "-e", "me@ci.example"]);
    let said = String::from_utf8_lossy(&refused.stderr);
    assert!(!refused.status.success() && said.contains("Herald sends no e-mail"), "{said}");
}

#[test]
fn apprise_works_unchanged_though_it_knows_no_base_path() {
    let herald = Herald::started();
    let minted = herald.api().post("/v1/tokens", json!({"app": "ntfy.ci"})).json;
    let notify = |token: &str, options: &[&str]| {
        // Without `mode`, a mistake in this would send to ntfy's own servers.
        let query = format!("mode=private&token={token}&image=no&priority=high&xtags=tada");
        let url = format!("ntfy://127.0.0.1:{}/ci?{query}", herald.port());
        run(&herald, "bin/apprise", &[&["-t", "Café", "-b", "Größe 窯"], options, &[&url]].concat())
    };
    let file = repository().join(PICTURE);
    for token in [&herald.token(), minted["token"].as_str().unwrap()] {
        let text = newest_after(notify(token, &[]), &herald);
        let upload = newest_after(notify(token, &["--attach", file.to_str().unwrap()]), &herald);
        for it in [&text["notification"], &upload["notification"]] {
            let read = [&it["app"], &it["title"], &it["body"], &it["priority"]];
            assert_eq!(read, ["ntfy.ci", "🎉 Café", "Größe 窯", "high"]);
        }
        assert_has_the_picture(&upload);
    }
    assert!(!notify("wrong", &[]).status.success());
}
