//! Settings, a tab at a time. Changes apply as they are made.

mod actions;
mod app;
mod app_approvals;
mod apps;
mod browsers;
mod cloud;
mod form;
mod forwarding;
mod general;
mod mcp;
mod quiet;
mod voice;

use herald_api::person::{Machine, Page, Place, Reveal};
use herald_api::{AppId, Error};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

pub(crate) use self::quiet::silence;
use crate::button::Button;
use crate::controls::{entry, section};
use crate::icon::icon;
use crate::visit::Visit;

/// As the page's address has it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Address {
    tab: Option<String>,
    app: Option<AppId>,
}

/// Each with its word in the address, its name and its icon.
const TABS: [(&str, &str, &str); 9] = [
    ("general", "General", "sliders-horizontal"),
    ("apps", "Apps", "layout-grid"),
    ("actions", "Actions", "square-terminal"),
    ("voice", "Voice", "audio-lines"),
    ("quiet", "Quiet hours", "moon"),
    ("forwarding", "Forwarding", "forward"),
    ("mcp", "MCP clients", "plug"),
    ("cloud", "Cloud", "cloud"),
    ("browsers", "Browsers", "globe"),
];

pub(crate) async fn view(
    visit: &Visit<'_>,
    Address { tab, app }: Address,
) -> Result<Markup, Error> {
    let (current, ..) = TABS.into_iter().find(|it| Some(it.0) == tab.as_deref()).unwrap_or(TABS[0]);
    let content = match current {
        "apps" => apps::view(visit, app.as_ref()).await,
        "actions" => actions::view(visit).await,
        "voice" => voice::view(visit).await,
        "quiet" => quiet::view(visit).await,
        "forwarding" => forwarding::view(visit).await,
        "mcp" => mcp::view(visit).await,
        "cloud" => cloud::view(visit).await,
        "browsers" => browsers::view(visit).await,
        _ => general::view(visit).await,
    }?;
    Ok(html! {
        div.with-sidebar.settings {
            nav.sidebar aria-label="Settings" {
                ul.plain-list {
                    @for (tab, name, symbol) in TABS {
                        li.side-entry {
                            a href=(href(tab, None)) aria-current=[(tab == current).then_some("true")] {
                                (icon(symbol)) (name)
                            }
                        }
                    }
                }
            }
            div.stack data-key=(href(current, app.as_ref())) { (content) }
        }
    })
}

pub(crate) fn href(tab: &str, app: Option<&AppId>) -> String {
    crate::shell::href(Page::Settings, &Address { tab: Some(tab.to_owned()), app: app.cloned() })
}

/// A row for a file or folder on the daemon's machine.
fn path_entry(title: &str, path: &str, place: Place, machine: &Machine) -> Markup {
    let controls = html! {
        (Button::copying(format!("Copy the path: {title}"), path).only_icon("copy", "To the clipboard"))
        @if machine.has_display { (Button::calling("Reveal", &Reveal { place }).icon("folder-open")) }
    };
    entry(html! { (title) }, html! { code { (path) } }, controls)
}
