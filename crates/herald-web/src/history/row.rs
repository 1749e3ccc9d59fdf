//! One record: its banner as the renderer draws it, and what became of it.

use herald_api::link::Link;
use herald_api::person::{DrawRecord, HistoryRow, Page, PlayReply, Replay};
use herald_api::{
    DeleteRecord, Dismiss, FollowUpOutcome, FollowUpRecord, QuestionState, Record, Reshow,
};
use maud::{Markup, Render, html};
use serde_json::json;

use super::sidebar::clearing;
use crate::button::{Button, Look, route};
use crate::controls::{Tone, menu, status};
use crate::faces::Faces;
use crate::icon::icon;
use crate::visit::Visit;
use crate::words::duration;

pub(super) struct Row<'a> {
    pub(super) row: &'a HistoryRow,
    pub(super) faces: &'a Faces,
    pub(super) visit: &'a Visit<'a>,
}

impl Render for Row<'_> {
    fn render(&self) -> Markup {
        let record = &self.row.record;
        let identity = json!({"app": record.app, "id": record.id});
        let title = record.notification.title.as_deref().unwrap_or_default();
        let icon = self.faces.get(&record.app).and_then(|face| face.icon.as_deref());
        let is_unread = record.dismissed_at.is_none();
        html! {
            li.record.is-unread[is_unread] data-key=(identity) data-has-menu
                data-link=[self.link().as_ref().map(Link::as_str)] data-is-waiting[self.is_waiting()]
            {
                input type="checkbox" aria-label={ "Select " (title) };
                div.record-banner data-words=(self.words()) {
                    img alt=(self.words()) data-picture=(route::<DrawRecord>()) data-themed
                        data-body=(identity) data-version=(json!([record.delivered_at, icon]));
                }
                (self.facts())
                (menu(&format!("More for {title}"), self.entries()))
            }
        }
    }
}

impl Row<'_> {
    fn is_waiting(&self) -> bool {
        self.row.state == Some(QuestionState::Pending)
    }

    fn link(&self) -> Option<Link> {
        Link::parse(self.row.record.notification.url.as_deref()?)
    }

    fn words(&self) -> String {
        let sent = &self.row.record.notification;
        let parts = [&sent.title, &sent.subtitle, &sent.body].into_iter().flatten();
        parts.map(String::as_str).collect::<Vec<_>>().join("\n")
    }

    fn facts(&self) -> Markup {
        let record = &self.row.record;
        let (tone, outcome) = self.outcome();
        html! {
            div.record-facts {
                p.record-origin {
                    @if record.dismissed_at.is_none() { span.unread-dot role="img" aria-label="Unread" {} }
                    bdi.clipped { (self.faces.name(&record.app)) }
                    time.soft datetime=(record.delivered_at) { (self.visit.moment(record.delivered_at)) }
                }
                p.row {
                    (status(tone, &outcome))
                    @if self.is_waiting() { a href=(Page::Now.path()) { "Answer" } }
                    @if let Some(speech) = &record.speech {
                        (Button::calling("Play again", &Replay { app: record.app.clone(), id: record.id.clone() })
                            .only_icon("volume-2", "Says it once more, even while muted"))
                        @if speech.suppressed.is_some() { span.soft { "Not spoken: quiet hours" } }
                    }
                    @if record.reply_audio_path.is_some() {
                        (Button::calling("Play your reply", &PlayReply { app: record.app.clone(), id: record.id.clone() })
                            .only_icon("mic", "The recording of it"))
                    }
                }
                @if let Some(reply) = &record.reply { blockquote dir="auto" { (reply) } }
                @if let Some(note) = &record.action_note { p.error { (note) } }
                @if let Some(follow_up) = &record.follow_up { (self.follow_up(follow_up)) }
            }
        }
    }

    fn outcome(&self) -> (Tone, String) {
        let HistoryRow { record, state } = self.row;
        if let Some(until) = record.snoozed_until {
            return (Tone::Warning, format!("Snoozed until {}", self.visit.moment(until)));
        }
        let (tone, words) = match (state, record.action_used.as_deref()) {
            (Some(QuestionState::Pending), _) => (Tone::Accent, "Waiting for you"),
            (Some(QuestionState::Answered), Some(choices)) if choices != "reply" => {
                return (Tone::Good, format!("Answered {choices}"));
            }
            (Some(QuestionState::Answered), _) => (Tone::Good, "Answered"),
            (Some(QuestionState::Expired), _) => (Tone::Neutral, "Expired"),
            (Some(QuestionState::Withdrawn), _) => (Tone::Neutral, "Withdrawn"),
            _ if record.dismissed_at.is_none() => (Tone::Accent, "Active"),
            (_, None) => (Tone::Neutral, "Dismissed"),
            (_, Some("timeout")) => (Tone::Neutral, "Timed out"),
            (_, Some("voice"))
                if record.speech.as_ref().is_some_and(|it| it.suppressed.is_some()) =>
            {
                (Tone::Neutral, "Held back")
            }
            (_, Some("voice")) => (Tone::Neutral, "Spoken"),
            (_, Some("open")) => (Tone::Good, "Opened"),
            (_, Some("reply")) => (Tone::Good, "Replied"),
            (_, Some(label)) => return (Tone::Good, format!("Used {label}")),
        };
        (tone, words.to_owned())
    }

    fn follow_up(&self, follow_up: &FollowUpRecord) -> Markup {
        let FollowUpRecord { action, outcome, ran_at, unattended_seconds, detail, .. } = follow_up;
        html! {
            p.soft.error[*outcome == FollowUpOutcome::Failed] {
                "Follow-up " bdi { (action) } " "
                @match outcome {
                    FollowUpOutcome::WaitingForApproval => "is waiting for approval",
                    FollowUpOutcome::Failed => { "failed" @if let Some(detail) = detail { ": " (detail) } },
                    _ => {
                        "ran " (self.visit.moment(*ran_at))
                        @if let Some(seconds) = unattended_seconds { ", after " (duration(*seconds)) }
                    },
                }
            }
        }
    }

    fn entries(&self) -> Markup {
        let Record { app, id, dismissed_at, .. } = &self.row.record;
        let reshow = Reshow::new(app.clone(), id.clone());
        html! {
            @if let Some(link) = self.link() {
                a.button href=(link.as_str()) target="_blank" rel="noreferrer" { (icon("external-link")) "Open" }
            }
            @if self.row.state.is_none() {
                (Button::calling("Re-show as banner", &reshow).icon("bell-ring").announcing("Shown again"))
            }
            (Button::copying("Copy text", self.words()))
            @if dismissed_at.is_none() {
                (Button::calling("Dismiss", &Dismiss::new(app.clone(), id.clone())).icon("check"))
            }
            (Button::commanding("Export", "export-row").icon("download"))
            hr;
            (Button::calling("Delete", &DeleteRecord::new(app.clone(), id.clone())).icon("trash").look(Look::Danger))
            (clearing(Some(app), self.faces))
        }
    }
}
