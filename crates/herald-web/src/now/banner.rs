//! One live banner, in words that can be selected and controls that can be pressed.

use herald_api::HeldReason;
use herald_api::person::{GetPicture, LiveBanner};
use herald_api::scene::Press;
use maud::{Markup, Render, html};
use serde_json::json;

use super::markdown::{self, Emphasis};
use super::responses::{self, pressing};
use crate::button::{Button, route};
use crate::controls::{Tone, status};
use crate::faces::Faces;
use crate::visit::Visit;

pub(super) struct Card<'a> {
    pub(super) banner: &'a LiveBanner,
    pub(super) is_waiting: bool,
    pub(super) faces: &'a Faces,
    pub(super) visit: &'a Visit<'a>,
}

impl Render for Card<'_> {
    fn render(&self) -> Markup {
        let Self { banner, faces, .. } = self;
        let identity = json!({"app": banner.app, "id": banner.id});
        html! {
            article.card.live.is-waiting[self.is_waiting] data-key=(identity) data-lingers
                aria-label=(banner.title)
            {
                div.notice.is-warning.live-gone {
                    p { "This banner has closed, or newer ones have taken its place. What you typed was not sent." }
                    span.pushed { (Button::commanding("Discard", "discard")) }
                }
                div.live-top {
                    (faces.icon(&banner.app))
                    bdi.clipped { (faces.name(&banner.app)) }
                    time.soft datetime=(banner.delivered_at) { (self.age()) }
                    (self.absence())
                    div.live-tools {
                        (responses::snoozing(banner))
                        @if banner.has_speech {
                            (pressing("Play again", banner, Press::Replay).only_icon("volume-2", "On Herald's machine"))
                        }
                        (pressing("Dismiss", banner, Press::Close).only_icon("x", "Closes this banner"))
                    }
                }
                div.live-content {
                    (words(banner))
                    @if banner.has_picture {
                        img.live-picture alt="" data-picture=(route::<GetPicture>())
                            data-body=(identity) data-version=(banner.delivered_at);
                    }
                }
                (responses::to(banner))
                @if let Some(follow_up) = &banner.follow_up { p.live-follow-up.soft { (follow_up) } }
                @if let Some(failure) = &banner.failure { p.error role="alert" { (failure) } }
            }
        }
    }
}

impl Card<'_> {
    fn age(&self) -> String {
        match self.visit.age(self.banner.delivered_at) {
            None => "just now".to_owned(),
            Some(age) if self.is_waiting => format!("waiting {age}"),
            Some(age) => format!("{age} ago"),
        }
    }

    /// Why it is not on screen.
    fn absence(&self) -> Markup {
        let words = match (self.banner.snoozed_until, &self.banner.held) {
            (Some(until), _) => {
                format!("Snoozed until {}", self.visit.moment(until))
            }
            (_, Some(HeldReason::QuietHours)) => "Held by quiet hours".to_owned(),
            (_, Some(HeldReason::Muted)) => "Muted".to_owned(),
            (_, Some(HeldReason::Focused)) => "You were watching".to_owned(),
            _ => return html! {},
        };
        status(Tone::Neutral, &words)
    }
}

fn words(banner: &LiveBanner) -> Markup {
    let emphasis = if banner.is_literal { Emphasis::AsWritten } else { Emphasis::Drawn };
    html! {
        div.live-words {
            h3 dir="auto" { (markdown::in_order(&banner.title)) }
            @if let Some(subtitle) = &banner.subtitle {
                p.live-subtitle dir="auto" { (markdown::in_order(subtitle)) }
            }
            @if let Some(body) = &banner.body {
                div.live-body {
                    @if banner.is_plain_text {
                        p dir="auto" { (markdown::in_order(body)) }
                    } @else {
                        (markdown::render(body, emphasis))
                    }
                }
            }
            @if !banner.details.is_empty() {
                p.live-details.soft { @for detail in &banner.details { bdi { (detail) } } }
            }
        }
    }
}
