//! Connect IDE: the keys with which an agent's client reaches the workspace's tools.

use herald_api::person::Page;
use herald_api::{Error, GatewayKey, ListGatewayKeys, RevokeGatewayKey, ToolState};
use maud::{Markup, html};

use super::Scope;
use super::parts::heading;
use crate::button::{Button, Look};
use crate::controls::{Tone, card, entry, field, section, status};
use crate::icon::icon;

/// Each with its word in the API, its name, and where its configuration goes.
#[rustfmt::skip]
const CLIENTS: [(&str, &str, &str); 5] = [
    ("cursor", "Cursor", "Merge it into ~/.cursor/mcp.json."),
    ("vscode", "VS Code", "Merge it into the file that the command “MCP: Open User Configuration” opens."),
    ("claude", "Claude Code", "Merge it into ~/.claude.json, or a project's .mcp.json that you do not commit."),
    ("codex", "Codex", "Add it to ~/.codex/config.toml."),
    ("other", "Other", "For any client that speaks MCP over Streamable HTTP."),
];

pub(super) async fn view(scope: &Scope<'_>) -> Result<Markup, Error> {
    let keys = scope.visit.call(ListGatewayKeys::new(scope.id())).await?.keys;
    let rows = html! {
        @for key in &keys { div data-key=(key.id) role="group" aria-label=(key.name) { (row(key, scope)) } }
        @if keys.is_empty() { p.entry.soft { "No keys yet. Create one for each client, so that you can revoke it alone." } }
    };
    let command = format!("herald-mcp --workspace {}", scope.id());
    let other_way = entry(
        html! { code { (command) } },
        html! { "A client that starts Herald's MCP server this way gets the enabled tools beside Herald's own." },
        html! { (Button::copying("Copy the command", &command).only_icon("copy", "To the clipboard")) },
    );
    Ok(html! {
        (heading("Connect IDE", "A key lets a client call this workspace's enabled tools, and nothing else.", html! {}))
        @if scope.tools.iter().all(|it| it.state != ToolState::Enabled) {
            div.notice {
                (icon("info"))
                p { "No tool is enabled yet, so a client would find none." }
                a.button.pushed href=(scope.href(Page::Tools, &[])) { "Custom tools" }
            }
        }
        form #new-key novalidate { (card("New key", "", fields(scope))) }
        (section("Keys", rows))
        (section("Without a key", other_way))
    })
}

fn fields(scope: &Scope<'_>) -> Markup {
    let name = html! { input name="name" autocomplete="off"; };
    html! {
        fieldset {
            legend.field-label { "Client" }
            div.row {
                @for (word, name, place) in CLIENTS {
                    label.chip {
                        input type="radio" name="client" value=(word) checked[word == CLIENTS[0].0]
                            data-name=(name) data-place=(place);
                        (name)
                    }
                }
            }
        }
        (field("Name", "Prompts and the audit log call it this. Default: the client's name.", name))
        @if !scope.tools.is_empty() {
            details.more {
                summary { "Limit it to some tools" }
                div.stack {
                    p.field-help { "With none ticked it may use every enabled tool, now and later." }
                    div.allow-list {
                        @for tool in &scope.tools {
                            label.tick data-key=(tool.name) {
                                input type="checkbox" name="tools[]" value=(tool.name);
                                code.clipped { (tool.name) }
                            }
                        }
                    }
                }
            }
        }
        div.row { button.button.is-primary { "Create key" } }
    }
}

fn row(key: &GatewayKey, scope: &Scope<'_>) -> Markup {
    let title = html! {
        bdi { (key.name) } " "
        @if key.revoked_at.is_some() { (status(Tone::Neutral, "Revoked")) } @else { (status(Tone::Good, "Active")) }
    };
    let detail = html! {
        code { "hgk_" (key.id) "_…" } " · Created " (scope.moment(key.created_at)) " · "
        @if let Some(at) = key.last_used_at { "Last used " (scope.moment(at)) } @else { "Never used" }
        " · "
        @if let Some(tools) = &key.tools { "Only " (tools.join(", ")) } @else { "All tools" }
    };
    let revoke = Button::calling("Revoke", &RevokeGatewayKey::new(scope.id(), &key.id))
        .look(Look::Danger)
        .confirming(
            format!("Revoke {}?", key.name),
            "Its client is shut out at once, and for good.",
        );
    entry(title, detail, html! { @if key.revoked_at.is_none() { (revoke) } })
}
