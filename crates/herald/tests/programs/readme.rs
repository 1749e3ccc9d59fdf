//! The README's examples, run as they are written.

use std::path::Path;
use std::process::Stdio;
use std::{env, fs};

use serde_json::Value;

use crate::support::{HERALD, Herald, Process, repository};
use crate::terminal::Terminal;

#[test]
fn the_first_examples_notify_ask_and_call_a_tool() {
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    let mut blocks =
        readme.split("```sh\n").skip(1).map(|block| block.split_once("```").unwrap().0);
    let examples = blocks.find(|block| block.starts_with("herald notify")).unwrap();

    let mut herald = Herald::new();
    let programs = Path::new(HERALD).parent().unwrap();
    herald.set_env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()));
    let mut terminal = Terminal::serving(&herald);
    let shell = Process::spawn(herald.command("sh").args(["-ec", examples]).stdout(Stdio::piped()));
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
