//! History: every notification, and what became of it.

mod chart;
mod groups;
mod row;
mod sidebar;

use herald_api::person::{BrowseHistory, HistoryRows, MOST_COUNTED_MATCHES, Page};
use herald_api::{AppId, Error};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use crate::button::{Button, Look};
use crate::controls::{empty, menu};
use crate::faces::Faces;
use crate::icon::icon;
use crate::paging::Trail;
use crate::visit::Visit;
use crate::words::counted;

/// As the page's address has it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Place {
    app: Option<AppId>,
    q: Option<String>,
    /// A [`Trail`].
    pages: Option<String>,
}

impl Place {
    fn href(&self) -> String {
        crate::shell::href(Page::History, self)
    }
}

pub(crate) async fn view(visit: &Visit<'_>, place: Place) -> Result<Markup, Error> {
    let trail = Trail::of(place.pages.as_deref());
    let (q, before) = (place.q.clone().unwrap_or_default(), trail.before());
    let found = visit.call(BrowseHistory { q, app: place.app.clone(), before }).await?;
    let faces = Faces::load(visit).await?;
    let is_overview = found.matches.is_none() && before.is_none() && !found.rows.is_empty();
    let chart = match is_overview {
        true => Some(chart::load(place.app.as_ref(), &faces, visit).await?),
        false => None,
    };
    Ok(html! {
        div.with-sidebar {
            (sidebar::apps(&place, &faces))
            div.stack {
                (toolbar(&place, &found, &faces))
                @if let Some(chart) = chart { (chart) }
                @if found.rows.is_empty() { (nothing_found(&found, before.is_some())) }
                @else { (groups::list(&found.rows, &faces, visit)) }
                (trail.links("History", found.next, |pages| Place { pages, ..place.clone() }.href()))
                (selection_bar())
            }
        }
    })
}

fn toolbar(place: &Place, found: &HistoryRows, faces: &Faces) -> Markup {
    let app = place.app.as_ref();
    let count = match found.matches {
        Some(MOST_COUNTED_MATCHES) => counted(MOST_COUNTED_MATCHES as u64, "", "or more matches"),
        Some(matches) => counted(matches as u64, "match", "matches"),
        None => {
            let shown = faces.all.iter().filter(|face| app.is_none_or(|app| *app == face.app));
            counted(shown.map(|face| face.records).sum(), "notification", "notifications")
        }
    };
    html! {
        div.history-toolbar {
            div.history-title {
                h1.clipped { (app.map_or("History", |app| faces.name(app))) }
                p.soft role="status" { (count) }
            }
            label.history-search {
                (icon("search"))
                input #search type="search" placeholder="Search" aria-label="Search History"
                    maxlength="200" autocomplete="off" value=[&place.q];
            }
            (menu("Export or clear", sidebar::entries(app, faces)))
        }
    }
}

fn nothing_found(found: &HistoryRows, is_later_page: bool) -> Markup {
    if is_later_page {
        return empty("clock", "There is nothing older", html! {});
    }
    if found.matches.is_some() {
        let next = html! {
            p { "Every word must occur in a title, subtitle, body or app." }
            (Button::commanding("Clear search", "clear-search"))
        };
        return empty("search", "Nothing matches", next);
    }
    let next = html! {
        p { "Every notification is kept here, with what became of it." }
        a.button.is-primary href=(Page::Send.path()) { "Send a notification" }
    };
    empty("clock", "No notifications yet", next)
}

/// The stylesheet shows it while any row is selected.
fn selection_bar() -> Markup {
    html! {
        div.history-selection role="group" aria-label="Selection" {
            b #selected-count data-kept {}
            (Button::commanding("Export", "export-selected"))
            (Button::commanding("Dismiss", "dismiss-selected"))
            (Button::commanding("Delete", "delete-selected").look(Look::Danger))
            (Button::commanding("Select none", "select-none").only_icon("x", "Escape does too"))
        }
    }
}
