//! The form in which an action of the template's own is written.

use herald_api::action::ActionKind;
use herald_api::template::format::actions::ACTION;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::desk::Desk;
use super::form::Form;
use super::parts::{group, hint};
use super::path::Path;
use super::property::{Choice, Reads};
use super::{fields, issues, roster, symbol, wording};
use crate::button::{Button, Look};
use crate::controls::labelled_menu;

/// Each with a plain label, a symbol, and the keys that it reads.
#[rustfmt::skip]
const KINDS: [(ActionKind, &str, &str, &[&str]); 9] = [
    (ActionKind::Shortcut, "Run Shortcut", "bolt", &["shortcut", "input"]),
    (ActionKind::Script, "Run script", "scroll", &["script", "input"]),
    (ActionKind::Command, "Run command", "terminal", &["command"]),
    (ActionKind::Url, "Open link", "link", &["url"]),
    (ActionKind::Callback, "Report", "paperplane", &["callback"]),
    (ActionKind::Snooze, "Snooze", "clock", &["snoozeMinutes"]),
    (ActionKind::OpenApp, "Open", "arrow.up.right", &["bundleId", "path"]),
    (ActionKind::Reply, "Reply", "arrowshape.turn.up.left", &["reply"]),
    (ActionKind::Dismiss, "Dismiss", "xmark", &[]),
];

/// A plain label and a symbol.
pub(super) fn face_of(kind: ActionKind) -> (&'static str, &'static str) {
    KINDS.iter().find(|it| it.0 == kind).map(|it| (it.1, it.2)).unwrap_or_default()
}

pub(super) fn opener(label: &str, action: &Path) -> Button {
    Button::commanding(label, "edit-action").with(json!({"path": action}))
}

/// A menu of the kinds of action that can be added to the banner's buttons.
pub(super) fn adder(desk: &Desk) -> Markup {
    let rules = Path::of("actionRules");
    let path = rules.at(desk.entries(&rules).len()).key("add");
    let taken: Vec<_> = roster::all(desk).into_iter().map(|entry| entry.id).collect();
    labelled_menu(
        "Add action…",
        html! {
            @for (kind, label, ..) in KINDS {
                @let fresh = json!({"kind": kind, "label": label});
                (Button::commanding(wording::word("kind", kind.as_str()), "edit-action")
                    .with(json!({"path": path, "fresh": fresh, "taken": taken})))
            }
        },
    )
}

pub(super) fn dialog(desk: &Desk) -> Markup {
    html! {
        dialog #action-form data-key="action" aria-labelledby="action-title" {
            @if let Some(path) = &desk.state.action {
                @let form = Form::new(desk, &ACTION, path.clone());
                @let (label, glyph) = face_of(kind_of(&form));
                h2 #action-title { "Action" }
                div.fold-content {
                    (form.property("label").placeholder(label).beside(fields::inserter(desk)).text())
                    (symbol::shows(desk, &path.key("symbol"), glyph))
                    (effect(&form, |_| true))
                    (form.only(&["style", "symbol"]))
                    (group("Advanced", false, form.only(&["id"])))
                    (issues::at(desk, path))
                }
                div.dialog-buttons {
                    (Button::commanding("Cancel", "answer").with("cancel"))
                    (Button::commanding("Done", "finish-action").with(label).look(Look::Primary))
                }
            }
        }
    }
}

/// The action's kind, and the keys that go with it.
pub(super) fn effect(form: &Form<'_>, is_allowed: fn(ActionKind) -> bool) -> Markup {
    let (desk, current) = (form.desk, kind_of(form));
    let kinds = KINDS.iter().filter(|it| is_allowed(it.0)).map(|&(kind, _, _, kept)| {
        let others = KINDS.iter().flat_map(|it| it.3).filter(|key| !kept.contains(key));
        let mut changes: Vec<_> = others.map(|key| form.path.key(key).removal()).collect();
        changes.push(form.path.key("kind").set(kind.as_str()));
        if kind == ActionKind::Callback {
            changes.push(form.path.key("callback").set(json!({})));
        }
        if *form.value("label") == face_of(current).0 {
            changes.push(form.path.key("label").set(face_of(kind).0));
        }
        Choice::new(wording::word("kind", kind.as_str()), changes, kind == current)
    });
    let installed = |key, names: &[String], advice| {
        html! {
            (form.property(key).suggesting(names).text())
            @if names.is_empty() { (hint(advice)) }
            (form.only(&["input"]))
        }
    };
    html! {
        (form.property("kind").choose(kinds))
        @match current {
            ActionKind::Shortcut => (installed("shortcut", &desk.shortcuts, "None is installed. Except on macOS, a Shortcut is a program in Herald's shortcuts folder.")),
            ActionKind::Script => (installed("script", &desk.scripts, "Herald's scripts folder is empty.")),
            ActionKind::Command => {
                (form.property("command").paragraph(Reads::Text))
                (hint("It reads fields as $HERALD_FIELD_<KEY>, and runs only once you allow it."))
            }
            ActionKind::Callback => @if let Some(it) = form.inner("callback") { (it.all_but(&[])) },
            ActionKind::Reply => @if let Some(it) = form.inner("reply") { (it.all_but(&[])) },
            _ => @for (_, _, _, keys) in KINDS.iter().filter(|it| it.0 == current) { (form.only(keys)) },
        }
    }
}

/// A follow-up's action may leave its kind to its keys.
fn kind_of(form: &Form<'_>) -> ActionKind {
    let is_given = |key: &&str| *form.value(key) != Value::Null;
    let implied = KINDS.iter().find(|it| it.3.first().is_some_and(is_given)).map(|it| it.0);
    ActionKind::deserialize(form.value("kind")).ok().or(implied).unwrap_or_default()
}
