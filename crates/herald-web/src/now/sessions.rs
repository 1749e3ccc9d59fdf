//! The agents' sessions: who works, who waits, and for how long.

use herald_api::person::OpenSession;
use herald_api::{
    AwayReason, Presence, PresenceMode, PutSession, Session, SessionState, SetPresence,
};
use maud::{Markup, html};

use super::markdown::in_order;
use crate::button::{Button, Look};
use crate::controls::{Tone, status};
use crate::faces::Faces;
use crate::visit::Visit;
use crate::words::in_words;

pub(super) fn list(sessions: &[Session], faces: &Faces, visit: &Visit<'_>) -> Markup {
    html! {
        ul.plain-list.card.sessions data-key="sessions" {
            @for session in sessions { (row(session, faces, visit)) }
        }
    }
}

fn row(session: &Session, faces: &Faces, visit: &Visit<'_>) -> Markup {
    let tone = match session.state {
        SessionState::Waiting => Tone::Warning,
        SessionState::Failed => Tone::Bad,
        SessionState::Done => Tone::Good,
        _ => Tone::Accent,
    };
    let age = visit.age(session.since).map_or("just now".to_owned(), |age| format!("for {age}"));
    let project = session.whereabouts().unwrap_or_else(|| "No project".to_owned());
    html! {
        li.session data-key=(session.id) {
            (faces.icon(&session.app))
            div.session-words {
                bdi.clipped title=[&session.cwd] { (in_order(&project)) }
                bdi.clipped.soft {
                    (in_order(&session.agent))
                    @if let Some(question) = &session.question { " · " (in_order(&question.title)) }
                }
            }
            (status(tone, &in_words(session.state.as_str())))
            time.soft datetime=(session.since) { (age) }
            span.session-open {
                @if session.can_open { (Button::calling("Open", &OpenSession { id: session.id.clone() })) }
                @else { (forgetting(session)) }
            }
        }
    }
}

/// Nothing tells of the end of one that Herald cannot see, if its connection breaks.
fn forgetting(session: &Session) -> Button {
    let mut report = PutSession::new(&session.id);
    report.state = Some(SessionState::Ended);
    Button::calling("Forget", &report).only_icon("x", "It comes back if it is still running")
}

/// Only what the person said themselves is worth a line: they are reading this.
pub(super) fn presence(presence: &Presence) -> Markup {
    let is_set = presence.reason == Some(AwayReason::Set);
    let (label, mode) =
        if is_set { ("I'm back", PresenceMode::Auto) } else { ("I'm away", PresenceMode::Away) };
    html! {
        div.row {
            @if is_set { (status(Tone::Neutral, "Away")) }
            (Button::calling(label, &SetPresence::new(mode)).look(Look::Quiet))
        }
    }
}
