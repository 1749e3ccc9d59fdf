//! What the person can do with a live banner: answer it, consent, or press an action.

use herald_api::action::{Action, ActionKind, ActionStyle};
use herald_api::consent::Consent;
use herald_api::person::{LiveBanner, PressBanner};
use herald_api::scene::{Press, Prompt, SnoozeChoice};
use maud::{Markup, html};
use serde_json::{Value, json};

use crate::button::{Button, Look, route};
use crate::consent::{consent, terms};
use crate::controls::menu_behind;

const SNOOZES: [(&str, SnoozeChoice); 4] = [
    ("5 minutes", SnoozeChoice::Minutes(5)),
    ("15 minutes", SnoozeChoice::Minutes(15)),
    ("1 hour", SnoozeChoice::Minutes(60)),
    ("Tomorrow at 9:00", SnoozeChoice::Tomorrow),
];

pub(super) fn to(banner: &LiveBanner) -> Markup {
    let replies = banner.actions.iter().filter(|action| action.kind == ActionKind::Reply);
    let visit = html! { @if banner.has_place { (pressing("Open", banner, Press::Visit).icon("terminal")) } };
    if let Some(asked) = banner.consent.as_ref().filter(|asked| asked.takes_reason) {
        return permission(asked, banner, visit);
    }
    html! {
        @if let Some(asked) = &banner.consent { (consent(asked, |label, grant| pressing(label, banner, Press::Consent(grant)))) }
        // Hidden rather than left out, so that what was typed outlasts the consent.
        fieldset.live-responses hidden[banner.consent.is_some()] disabled[banner.running.is_some()] {
            @if let Some(prompt) = &banner.prompt { (answer(prompt, banner)) }
            @for action in replies { (reply(action, banner)) }
            (actions(banner))
        }
        @if banner.has_place { div.row { (visit) } }
    }
}

/// Deny sends the form, and so takes along whatever has been typed.
fn permission(asked: &Consent, banner: &LiveBanner, visit: Markup) -> Markup {
    let (refusal, hint) = (Press::Refuse { reason: String::new() }, "Reason to deny (optional)");
    html! {
        form.live-consent aria-label=(asked.question) data-call=(route::<PressBanner>()) data-body=(body(banner, refusal)) {
            (terms(asked))
            div.row {
                @for (grant, label) in &asked.offers {
                    (pressing(label, banner, Press::Consent(Some(*grant))).look(Look::Primary).guarded())
                }
                button.button { (asked.refusal()) }
                (visit)
            }
            div.field {
                div.live-typing {
                    textarea name="press.refuse.reason" rows="1" dir="auto" placeholder=(hint) aria-label=(hint) {}
                }
            }
        }
    }
}

/// A banner that is busy with an action cannot be snoozed.
pub(super) fn snoozing(banner: &LiveBanner) -> Markup {
    let choices = html! {
        @for (label, choice) in SNOOZES { (pressing(label, banner, Press::Snooze(choice))) }
    };
    html! {
        @if banner.consent.is_none() && banner.running.is_none() {
            (menu_behind("alarm-clock", "Snooze", choices))
        }
    }
}

pub(super) fn pressing(label: &str, banner: &LiveBanner, press: Press) -> Button {
    Button::calling(label, &PressBanner { ticket: banner.ticket.clone(), press })
}

fn body(banner: &LiveBanner, press: Press) -> Value {
    json!(PressBanner { ticket: banner.ticket.clone(), press })
}

/// One press on a single choice answers, and takes along whatever has been typed.
fn answer(prompt: &Prompt, banner: &LiveBanner) -> Markup {
    let choosing = |choices| body(banner, Press::Answer { choices, text: None });
    let hint = if prompt.choices.is_empty() { "Type your answer" } else { "Or type an answer" };
    html! {
        form.live-answer data-call=(route::<PressBanner>()) data-body=(choosing(Vec::new())) {
            @if !prompt.choices.is_empty() {
                div.row {
                    @for (index, label) in prompt.choices.iter().enumerate() {
                        @if prompt.multiple {
                            label.chip data-key=(label) {
                                input type="checkbox" name="press.answer.choices[]" value=(index) data-json;
                                (label)
                            }
                        } @else {
                            button.button.is-choice data-guarded data-body=(choosing(vec![index])) { (label) }
                        }
                    }
                    @if prompt.multiple && !prompt.allow_text { button.button.is-primary { "Send" } }
                }
            }
            @if prompt.allow_text { (typing("press.answer.text", hint, "Send")) }
        }
    }
}

fn reply(action: &Action, banner: &LiveBanner) -> Markup {
    let press = Press::Reply { action: action.id.clone(), text: String::new() };
    html! {
        form data-key=(action.id) data-call=(route::<PressBanner>()) data-body=(body(banner, press)) {
            (typing("press.reply.text", action.placeholder().unwrap_or("Type a reply"), &action.label))
        }
    }
}

fn typing(name: &str, hint: &str, label: &str) -> Markup {
    html! {
        div.field {
            div.live-typing {
                textarea name=(name) rows="1" dir="auto" placeholder=(hint) aria-label=(hint) {}
                button.button.is-primary { (label) }
            }
        }
    }
}

fn actions(banner: &LiveBanner) -> Markup {
    let is_button = |it: &&Action| it.kind != ActionKind::Reply && !it.is_snooze_menu();
    html! {
        div.row {
            @for action in banner.actions.iter().filter(is_button) { (button(action, banner)) }
            @if banner.has_target && !banner.actions.iter().any(|it| it.label == "Open") {
                (pressing("Open", banner, Press::Body).icon("external-link"))
            }
            @if banner.has_reminder { (pressing("Add reminder", banner, Press::Remind)) }
        }
    }
}

fn button(action: &Action, banner: &LiveBanner) -> Button {
    let is_running = banner.running.as_ref() == Some(&action.id);
    let label = format!("{}{}", action.label, if is_running { "…" } else { "" });
    pressing(&label, banner, Press::Action(action.id.clone())).guarded().look(match action.style {
        ActionStyle::Normal => Look::Plain,
        ActionStyle::Prominent => Look::Primary,
        ActionStyle::Destructive => Look::Danger,
        ActionStyle::Cancel => Look::Quiet,
    })
}
