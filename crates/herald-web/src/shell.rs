//! What surrounds every page, and is there before anyone has signed in.

use herald_api::person::{Page, ROOT};
use maud::{DOCTYPE, Markup, html};
use serde::Serialize;

use crate::icon::icon;
use crate::workspace;

/// The rest are a workspace's, and are reached through Tools.
const IN_TOP_BAR: [Page; 6] =
    [Page::Now, Page::History, Page::Send, Page::Designer, Page::Tools, Page::Settings];

pub(crate) fn of(page: Page) -> Markup {
    let title = name_and_icon(page).0;
    match workspace::PAGES.contains(&page) {
        true => within(Page::Tools, "workspace", title),
        false => within(page, page.as_str(), title),
    }
}

/// For a part of `page` that has an address of its own, and the script called `name`.
pub(crate) fn within(page: Page, name: &str, title: &str) -> Markup {
    let body = html! {
        body data-page=(page.as_str()) {
            (top_bar(page))
            main #page { noscript { p.empty { "The dashboard needs JavaScript." } } }
            (signed_out())
            (confirmation())
            div #toasts role="status" {}
        }
    };
    document(title, Some(name), body)
}

pub(crate) fn document(title: &str, script: Option<&str>, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { (title) " · Herald" }
                link rel="icon" href={ (ROOT) "/assets/icon.svg" };
                link rel="stylesheet" href={ (ROOT) "/style.css" };
                @if let Some(name) = script {
                    script type="module" src={ (ROOT) "/assets/" (name) "/main.js" } {}
                }
            }
            (body)
        }
    }
}

/// The address of a page, with `query` as its parameters.
pub(crate) fn href(page: Page, query: &impl Serialize) -> String {
    let query = serde_urlencoded::to_string(query).unwrap_or_default();
    format!("{}{}{query}", page.path(), if query.is_empty() { "" } else { "?" })
}

pub(crate) fn name_and_icon(page: Page) -> (&'static str, &'static str) {
    match page {
        Page::Now => ("Now", "inbox"),
        Page::History => ("History", "clock"),
        Page::Send => ("Quick send", "send"),
        Page::Designer => ("Designer", "layout-template"),
        Page::Settings => ("Settings", "settings"),
        Page::Tools => ("Custom tools", "wrench"),
        Page::Alerts => ("Alerts", "bell-ring"),
        Page::Inbox => ("Inbox", "mail"),
        Page::Activity => ("Activity", "chart-column"),
        Page::Connect => ("Connect IDE", "plug"),
        Page::Workspace => ("Workspace settings", "sliders-horizontal"),
    }
}

fn top_bar(current: Page) -> Markup {
    html! {
        header.top-bar {
            a.brand href=(Page::Now.path()) { img src={ (ROOT) "/assets/icon.svg" } alt=""; "Herald" }
            nav aria-label="Pages" {
                @for page in IN_TOP_BAR {
                    @let (name, symbol) = name_and_icon(page);
                    a href=(page.path()) aria-current=[(page == current).then_some("page")] {
                        (icon(symbol))
                        span { @if page == Page::Tools { "Tools" } @else { (name) } }
                        @if page == Page::Now { span.count.is-unread #waiting-count hidden {} }
                    }
                }
            }
            p #offline role="alert" hidden {
                (icon("unplug"))
                span { b { "Herald is not answering." } " This page will catch up when it is back." }
            }
        }
    }
}

fn signed_out() -> Markup {
    html! {
        main #signed-out hidden {
            div.empty {
                (icon("key-round"))
                h1 { "Sign in to Herald" }
                p.error #sign-in-problem role="alert" hidden {}
                p { "Choose a page from the tray menu, or run this in a terminal:" }
                pre.code { "herald open" }
                p {
                    "On a server, " code { "herald open --print" } " shows a link. It works through "
                    code { "ssh -L" } " on any local port."
                }
            }
        }
    }
}

fn confirmation() -> Markup {
    html! {
        dialog #confirmation aria-labelledby="confirmation-question" {
            h2 #confirmation-question {}
            p #confirmation-detail {}
            div.dialog-buttons {
                button.button #confirmation-no type="button" autofocus { "Cancel" }
                button.button #confirmation-yes type="button" {}
            }
        }
    }
}
