//! A tool's parameters, headers and secrets, as lists that the person lengthens and shortens.

use herald_api::{ParamType, SecretSlot, ToolHeader, ToolParam, limits};
use maud::{Markup, html};
use serde_json::json;

use super::parts::{as_text, code_area, code_input, laid_out, options, secret_input};
use crate::button::Button;
use crate::controls::{field, row_list, select};

pub(super) fn params(all: &[ToolParam]) -> Markup {
    let mut blank = ToolParam::new("", ParamType::String);
    blank.required = true;
    list("params", "parameter", limits::TOOL_PARAMS, all, &blank, param)
}

pub(super) fn headers(all: &[ToolHeader]) -> Markup {
    list("headers", "header", limits::TOOL_HEADERS, all, &ToolHeader::new("", ""), header)
}

pub(super) fn secrets(all: &[SecretSlot]) -> Markup {
    list("secrets", "secret", limits::TOOL_SECRETS, all, &SecretSlot::new("", false), secret)
}

/// `fields` is given the path that starts the names of its controls.
fn list<T>(
    key: &str,
    noun: &str,
    most: usize,
    all: &[T],
    blank: &T,
    fields: fn(&str, &T) -> Markup,
) -> Markup {
    let remove =
        Button::commanding(format!("Remove {noun}"), "remove-row").only_icon("x", "From the tool");
    let row = |path: String, item| html! { (fields(&path, item)) (remove) };
    let rows = all.iter().enumerate().map(|(index, it)| row(format!("{key}[{index}]"), it));
    row_list(&format!("Add {noun}"), Some(most), rows.collect(), row(format!("{key}[]"), blank))
}

fn param(path: &str, param: &ToolParam) -> Markup {
    let named = |key| format!("{path}.{key}");
    let types = options(ParamType::WORDS.iter().map(|word| (*word, *word)));
    let description =
        html! { textarea name=(named("description")) rows="1" { "\n" (param.description) } };
    html! {
        div.stack.param {
            div.side-by-side {
                (field("Name", "", code_input(&named("name"), &param.name, "")))
                (field("Type", "", select(&named("type"), &types, &json!(param.kind))))
                label.tick { input type="checkbox" name=(named("required")) checked[param.required]; "Required" }
            }
            (field("Description", "", description))
            (constraints(path, param))
        }
    }
}

/// Values go as text, which the daemon reads as the parameter's type.
fn constraints(path: &str, ToolParam { choices, default, schema, .. }: &ToolParam) -> Markup {
    let area = |key, text: Option<String>, exact| {
        code_area(&format!("{path}.{key}"), &text.unwrap_or_default(), "", exact)
    };
    let choices: Option<Vec<_>> = choices.as_ref().map(|all| all.iter().map(as_text).collect());
    let default = default.as_ref().map(as_text);
    let set = [
        ("allowed values", choices.is_some()),
        ("default", default.is_some()),
        ("schema", schema.is_some()),
    ];
    let set: Vec<_> =
        set.into_iter().filter_map(|(words, is_set)| is_set.then_some(words)).collect();
    let allowed =
        area("enum", choices.as_ref().map(|it| it.join("\n")), choices.map(|it| json!(it)));
    let default = area("default", default.clone(), default.map(|it| json!(it)));
    let schema = area("schema", schema.as_ref().map(|it| laid_out(&json!(it))), None);
    html! {
        details.more {
            summary { "More" @if !set.is_empty() { ": " (set.join(", ")) } }
            div.stack {
                div.side-by-side {
                    (field("Allowed values", "One on each line.", allowed))
                    (field("Default", "Sent when the agent gives none.", default))
                }
                (field("JSON Schema", "The shape of an array or object.", schema))
            }
        }
    }
}

fn header(path: &str, ToolHeader { name, value, .. }: &ToolHeader) -> Markup {
    html! {
        div.side-by-side {
            (field("Name", "", code_input(&format!("{path}.name"), name, "Authorization")))
            (field("Value", "", code_input(&format!("{path}.value"), value, "Bearer {{api_key}}")))
        }
    }
}

/// A stored value cannot follow its name to another.
fn secret(path: &str, SecretSlot { name, set, .. }: &SecretSlot) -> Markup {
    let name = html! {
        input.is-code name={ (path) ".name" } value=(name) readonly[*set] placeholder="api_key"
            autocomplete="off" autocapitalize="none" spellcheck="false";
    };
    html! {
        div.side-by-side {
            (field("Name", "", name))
            (field("Value", "", secret_input(&format!("{path}.value"), *set)))
        }
    }
}
