//! The generated descriptions of the API, the tools and the commands. `UPDATE_EXPECT=1` rewrites the
//! committed copies, so that a change to the contract shows as a diff.

use std::fmt::Write;

use expect_test::expect_file;
use serde_json::{Value, json};

use crate::support::{HERALD, HERALD_MCP, Herald, python, repository};

fn tools(arguments: &[&str]) -> Vec<Value> {
    Herald::new().mcp(arguments).request("tools/list", json!({}))["result"]["tools"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn the_openapi_document_is_valid_and_unchanged() {
    let herald = Herald::started();
    let path = repository().join("docs/reference/openapi.json");
    expect_file![&path].assert_eq(&format!("{:#}\n", herald.get("/v1/openapi.json")));
    let validation =
        herald.command(python()).args(["-m", "openapi_spec_validator"]).arg(path).output().unwrap();
    assert!(validation.status.success(), "{validation:?}");
}

#[test]
fn the_tools_are_unchanged() {
    expect_file![repository().join("docs/reference/tools.json")]
        .assert_eq(&format!("{:#}\n", json!(tools(&["--toolsets", "all"]))));
}

#[test]
fn the_help_of_every_command_is_unchanged() {
    fn describe(herald: &Herald, program: &str, words: &[&str], all: &mut String) {
        let output = herald.command(program).args(words).arg("--help").output().unwrap();
        let help = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success() && help.contains("Usage:"), "{words:?}");
        // Every command repeats these.
        let own = help.split("\n\n").filter(|it| words.is_empty() || !it.starts_with("Finding"));
        let name = program.rsplit('/').next().unwrap();
        let command = [&[name], words, &["--help"]].concat().join(" ");
        writeln!(all, "$ {command}\n{}\n", Vec::from_iter(own).join("\n\n").trim_end()).unwrap();

        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next());
        for name in names.filter(|name| *name != "help") {
            describe(herald, program, &[words, &[name]].concat(), all);
        }
    }
    let (herald, mut all) = (Herald::new(), String::new());
    for program in [HERALD, HERALD_MCP] {
        describe(&herald, program, &[], &mut all);
    }
    expect_file![repository().join("docs/reference/cli.txt")].assert_eq(&all);
}

#[test]
fn the_format_page_is_the_guide_that_agents_read() {
    expect_file![repository().join("docs/reference/template-format.md")]
        .assert_eq(&herald_api::template::guide());
}

#[test]
fn the_reference_page_lists_every_route_and_tool() {
    let mut page = String::from(
        "# Routes and tools\n\nGenerated from the operation table. [openapi.json](openapi.json) and \
         [tools.json](tools.json) have every field; `*` marks a required argument.\n\n\
         ## Routes\n\n| Route | What it does |\n|---|---|\n",
    );
    for (path, operations) in
        Herald::started().get("/v1/openapi.json")["paths"].as_object().unwrap()
    {
        for (method, operation) in operations.as_object().unwrap() {
            let description = operation["description"].as_str().unwrap().replace('\n', " ");
            writeln!(page, "| `{} {path}` | {description} |", method.to_uppercase()).unwrap();
        }
    }
    page += "\n## MCP tools\n\n| Tool | Arguments | What the agent is told |\n|---|---|---|\n";
    for tool in tools(&["--toolsets", "all"]) {
        let schema = &tool["inputSchema"];
        let is_required = |name: &str| {
            schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)))
        };
        let names = schema["properties"].as_object().unwrap().keys();
        let arguments: Vec<_> = names
            .map(|name| format!("`{name}`{}", if is_required(name) { "\\*" } else { "" }))
            .collect();
        let [name, description] = ["name", "description"].map(|key| tool[key].as_str().unwrap());
        writeln!(page, "| `{name}` | {} | {description} |", arguments.join(", ")).unwrap();
    }
    expect_file![repository().join("docs/reference/README.md")].assert_eq(&page);
}

#[test]
fn every_schema_is_one_that_all_clients_accept() {
    fn check(schema: &Value, path: &str) {
        assert!(schema["type"].is_string(), "{path} needs one type: {schema}");
        for keyword in ["anyOf", "oneOf", "allOf", "$ref"] {
            assert_eq!(schema.get(keyword), None, "{path}");
        }
        if schema["type"] == "array" {
            check(&schema["items"], &format!("{path}[]"));
        }
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            assert!(
                name.len() <= 64
                    && name.chars().all(|it| it.is_ascii_alphanumeric() || "_.-".contains(it)),
                "{name}"
            );
            check(property, &format!("{path}.{name}"));
        }
    }
    let sending = tools(&["--toolsets", "notify"]);
    for tool in tools(&["--agent", "codex", "--toolsets", "all"]) {
        let name = tool["name"].as_str().unwrap();
        assert!(herald_api::operation::is_built_in(name), "a custom tool could be named {name}");
        assert!(format!("mcp__herald__{name}").len() <= 63);
        check(&tool["inputSchema"], name);
        let required = tool["inputSchema"]["required"].as_array();
        assert!(
            !sending.iter().any(|it| it["name"] == name)
                || !required.is_some_and(|names| names.contains(&json!("app"))),
            "{name} needs no app from an agent"
        );
    }
}
