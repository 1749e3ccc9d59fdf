//! The fields of a tool whose author writes its request.

use herald_api::{CustomTool, HttpMethod, ToolDefinition, limits};
use maud::{Markup, html};
use serde_json::json;

use super::parts::{code_area, code_input, options, private_addresses, toggle};
use super::{editor, rows};
use crate::controls::{card, field, select};

const BODY_TYPES: [(&str, &str); 3] = [("json", "JSON"), ("form", "Form"), ("text", "Text")];

/// `name` is absent for a new tool.
pub(super) fn fields(tool: Option<&CustomTool>, name: Option<&str>) -> Markup {
    let mut blank = ToolDefinition::default();
    blank.method = HttpMethod::Post;
    let definition = tool.map_or(&blank, |it| &it.definition);
    let secrets = tool.map_or(&[][..], |it| &it.secrets);
    let placeholders = "{{name}} stands for the parameter or secret of that name.";
    let secrets_help = "Encrypted, and never shown again. Removing one deletes it when you save.";
    html! {
        (card("Basic info", "", editor::names(name.unwrap_or_default(), name.is_some(), definition)))
        (card("HTTP request", placeholders, request(definition)))
        (card("Input schema", "What the agent supplies with each call.", rows::params(&definition.params)))
        (card("Headers", "Sent with each call. Keep a credential in a secret.", rows::headers(&definition.headers)))
        (card("Secrets", secrets_help, rows::secrets(secrets)))
    }
}

fn request(it: &ToolDefinition) -> Markup {
    let methods = options(HttpMethod::WORDS.iter().map(|word| (*word, *word)));
    let url = code_input("url", &it.url, "https://api.example.com/tickets");
    let text = it.body.as_deref().unwrap_or_default();
    let body = code_area("body", text, r#"{"title": "{{title}}"}"#, Some(json!(text)));
    let body_help =
        r#"In JSON, "{{name}}" is always a string, and a bare {{name}} keeps its type."#;
    html! {
        div.narrow-and-wide {
            (field("Method", "", select("method", &methods, &json!(it.method))))
            (field("URL", "", url))
        }
        div.narrow-and-wide.request-body {
            (field("Body type", "", select("bodyType", &options(BODY_TYPES), &json!(it.body_type))))
            (field("Body template", body_help, body))
        }
        (safeguards(it))
    }
}

pub(super) fn safeguards(it: &ToolDefinition) -> Markup {
    let timeout = html! {
        input type="number" name="timeoutSeconds" value=(it.timeout_seconds) min="1"
            max=(limits::LONGEST_TOOL_SECONDS) data-optional;
    };
    let rate = html! { input type="number" name="callsPerMinute" value=(it.calls_per_minute) min="1" data-optional; };
    let confirm_help = "A banner shows the arguments, and the call waits for your yes.";
    html! {
        div.side-by-side { (field("Time-out in seconds", "", timeout)) (field("Calls per minute", "", rate)) }
        (toggle("Ask me before each call", confirm_help, "confirm", it.confirm))
        (private_addresses(it.allow_private))
    }
}
