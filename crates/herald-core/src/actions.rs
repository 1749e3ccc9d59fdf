//! From the buttons that a sender names to the actions on its banner.

use herald_api::action::{Action, ActionKind, ActionStyle, slug};
use herald_api::manifest::{Manifest, ManifestAction};
use herald_api::{Button, ButtonStyle, Fields, Notification, OpenApp};

/// The id of the close button, which no sender's button may share.
const CLOSE: &str = "dismiss";

/// The manifest's actions with these ids, as buttons. Unknown and repeated ids are skipped.
pub(crate) fn buttons_named(ids: &[String], manifest: &Manifest, fields: &Fields) -> Vec<Button> {
    let mut unused: Vec<_> = manifest.actions.iter().collect();
    let take = |id: &String| {
        let index = unused.iter().position(|action| action.id.eq_ignore_ascii_case(id.trim()))?;
        button_for(unused.remove(index), fields)
    };
    ids.iter().filter_map(take).collect()
}

/// `None` for a link whose token has no value.
fn button_for(action: &ManifestAction, fields: &Fields) -> Option<Button> {
    let mut button = Button::new(&action.label);
    match action.kind {
        ActionKind::Url => {
            let url = action.url.as_deref()?;
            button.url = Some(match url.strip_prefix('{').and_then(|it| it.strip_suffix('}')) {
                Some(token) => fields.get(token)?.to_string(),
                None => url.to_owned(),
            });
        }
        ActionKind::Reply => {
            button.reply.get_or_insert_default().placeholder.clone_from(&action.placeholder);
        }
        ActionKind::OpenApp => button.open_app = Some(OpenApp::default()),
        ActionKind::Dismiss => {}
        ActionKind::Snooze
        | ActionKind::Callback
        | ActionKind::Command
        | ActionKind::Script
        | ActionKind::Shortcut => {
            return None;
        }
    }
    Some(button)
}

/// Gives each button its kind and a unique id, and adds the snooze menu if it was asked for.
pub(crate) fn of(notification: &Notification, manifest: Option<&Manifest>) -> Vec<Action> {
    let buttons = notification.buttons.as_deref().unwrap_or_default();
    let snooze = (notification.snooze == Some(true))
        .then(|| Action::new("snooze", "Snooze", ActionKind::Snooze));
    let mut actions: Vec<Action> = Vec::with_capacity(buttons.len());
    for button in buttons {
        let stem = declared_id(button, manifest)
            .or_else(|| slug(&button.label))
            .unwrap_or_else(|| "action".to_owned());
        let mut id = stem.clone();
        for repeat in 2.. {
            if id != CLOSE && actions.iter().chain(&snooze).all(|action| action.id != id) {
                break;
            }
            id = format!("{stem}-{repeat}");
        }
        let mut action = Action::new(id, &button.label, kind_of(button));
        action.style = style_of(button);
        action.url.clone_from(&button.url);
        action.placeholder = button.reply.as_ref().and_then(|reply| reply.placeholder.clone());
        actions.push(action);
    }
    actions.extend(snooze);
    actions
}

fn declared_id(button: &Button, manifest: Option<&Manifest>) -> Option<String> {
    let label = button.label.to_lowercase();
    let declared = manifest?.actions.iter().find(|action| action.label.to_lowercase() == label)?;
    Some(declared.id.clone())
}

fn kind_of(button: &Button) -> ActionKind {
    let effects = [
        (button.reply.is_some(), ActionKind::Reply),
        (button.callback.is_some(), ActionKind::Callback),
        (button.url.is_some(), ActionKind::Url),
        (button.command.is_some(), ActionKind::Command),
        (button.script.is_some(), ActionKind::Script),
        (button.shortcut.is_some(), ActionKind::Shortcut),
        (button.open_app.is_some(), ActionKind::OpenApp),
    ];
    effects
        .into_iter()
        .find_map(|(present, kind)| present.then_some(kind))
        .unwrap_or(ActionKind::Dismiss)
}

fn style_of(button: &Button) -> ActionStyle {
    match button.style {
        Some(ButtonStyle::Prominent) => ActionStyle::Prominent,
        Some(ButtonStyle::Destructive) => ActionStyle::Destructive,
        Some(ButtonStyle::Cancel) => ActionStyle::Cancel,
        _ => ActionStyle::Normal,
    }
}
