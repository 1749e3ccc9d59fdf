//! What the person is asked to allow, shown whole.

use herald_api::consent::{Consent, Grant, Subject};
use herald_api::template::spelled_out;
use maud::{Markup, html};

use crate::button::{Button, Look};

/// `answer` makes the button for each offer, and with no grant the one that refuses.
pub(crate) fn consent(consent: &Consent, answer: impl Fn(&str, Option<Grant>) -> Button) -> Markup {
    let first = if consent.is_destructive { Look::Danger } else { Look::Primary };
    html! {
        section.live-consent aria-label=(consent.question) {
            (terms(consent))
            div.row {
                @for (index, (grant, label)) in consent.offers.iter().enumerate() {
                    @let look = if index == 0 { first } else { Look::Plain };
                    (answer(label, Some(*grant)).look(look).guarded())
                }
                (answer(consent.refusal(), None).look(Look::Quiet))
            }
        }
    }
}

/// What is asked, and all that a yes covers.
pub(crate) fn terms(consent: &Consent) -> Markup {
    html! {
        p { b { (spelled_out(&consent.question)) } }
        @for covered in &consent.subjects { (subject(covered)) }
        @for note in &consent.notes { p.soft { (spelled_out(note)) } }
    }
}

/// Code that the person may approve: all of it, with nothing left invisible.
pub(crate) fn subject(Subject { caption, text }: &Subject) -> Markup {
    html! {
        figure.subject {
            @if let Some(caption) = caption { figcaption { (spelled_out(caption)) } }
            pre.code { @for line in text.split('\n') { span { (spelled_out(line)) } } }
        }
    }
}
