//! From the buttons that a sender names to the actions on its banner.

use herald_api::action::{Action, ActionKind, slug};
use herald_api::manifest::{Manifest, ManifestAction};
use herald_api::{Button, Fields, Notification, OpenApp};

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
        actions.push(Action { id, ..button.into() });
    }
    actions.extend(snooze);
    actions
}

fn declared_id(button: &Button, manifest: Option<&Manifest>) -> Option<String> {
    let label = button.label.to_lowercase();
    let declared = manifest?.actions.iter().find(|action| action.label.to_lowercase() == label)?;
    Some(declared.id.clone())
}
