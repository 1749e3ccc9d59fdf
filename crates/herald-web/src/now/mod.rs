//! Now: the agents, what waits on the person, and the other live banners.

mod banner;
mod markdown;
mod responses;
mod sessions;

use herald_api::person::{ClearBanners, ListLive, LiveBanner, Page};
use herald_api::{Error, GetPresence, GetQuietHours, ListSessions, SessionState};
use maud::{Markup, html};

use self::banner::Card;
use crate::button::{Button, Look};
use crate::controls::empty;
use crate::faces::Faces;
use crate::icon::icon;
use crate::settings::silence;
use crate::visit::Visit;
use crate::words::grouped;

pub(crate) async fn view(visit: &Visit<'_>) -> Result<Markup, Error> {
    let live = visit.call(ListLive {}).await?;
    let quiet = visit.call(GetQuietHours::default()).await?.status;
    let sessions = visit.call(ListSessions::default()).await?.sessions;
    let presence = visit.call(GetPresence::default()).await?;
    let is_any_waiting = sessions.iter().any(|session| session.state == SessionState::Waiting);
    let faces = &Faces::load(visit).await?;
    let cards = |banners: &[LiveBanner], count: usize, is_waiting| {
        html! {
            @for banner in banners { (Card { banner, is_waiting, faces, visit }) }
            @if count > banners.len() {
                p.now-more.soft {
                    (grouped((count - banners.len()) as u64)) " more will follow as these go. "
                    a href=(Page::History.path()) { "History has them all." }
                }
            }
        }
    };
    // One flat list, so that a card keeps what is typed in it when it changes section.
    Ok(html! {
        div.column.stack {
            div.now-title { h1 { "Now" } (sessions::presence(&presence)) }
            @if quiet.active { (silence(&quiet, visit)) }
            @if !sessions.is_empty() {
                div.now-heading data-key="agents" { (heading("Agents", sessions.len())) }
                (sessions::list(&sessions, faces, visit))
            }
            @if live.waiting.is_empty() && live.others.is_empty() && sessions.is_empty() {
                (nothing_live())
            } @else if !live.waiting.is_empty() || !is_any_waiting {
                div.now-heading data-key="waiting" { (heading("Waiting for you", live.waiting_count)) }
                @if live.waiting.is_empty() {
                    p.now-calm.soft { (icon("circle-check")) "No agent is waiting for you." }
                }
                (cards(&live.waiting, live.waiting_count, true))
            }
            @if !live.others.is_empty() {
                div.now-heading data-key="others" {
                    (heading("Live banners", live.others_count))
                    (Button::calling("Dismiss all", &ClearBanners {}).look(Look::Quiet))
                }
                (cards(&live.others, live.others_count, false))
            }
        }
    })
}

fn heading(title: &str, count: usize) -> Markup {
    html! { h2 { (title) @if count > 0 { " " span.count { (grouped(count as u64)) } } } }
}

fn nothing_live() -> Markup {
    let next = html! {
        p { "Questions and banners appear here as they arrive. To see one, run:" }
        pre.code { r#"herald ask "Ship it?" --choice Yes --choice No"# }
        p {
            a href={ (Page::Settings.path()) "?tab=mcp" } { "Connect an agent" } " or "
            a href=(Page::Send.path()) { "send a notification" } "."
        }
    };
    empty("circle-check", "Nothing is waiting for you", next)
}
