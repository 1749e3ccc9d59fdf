//! What a callback or a process is told. Values travel as data, never inside a command's text.

use std::collections::BTreeMap;

use herald_api::Callback;
use herald_api::action::{Action, ActionKind, Origin};
use herald_api::template::Binding;
use serde_json::{Map, Value, json};

use super::{Attempt, Cause, Code, Process};
use crate::banner::Banner;

const MOST_VARIABLES: usize = 100;
const LONGEST_VARIABLE: usize = 4 << 10;

pub(super) fn callback_of(action: &Action) -> Option<&Callback> {
    match action.kind {
        ActionKind::Reply => action.reply.as_ref()?.callback.as_ref(),
        _ => action.callback.as_deref(),
    }
}

pub(super) fn callback(banner: &Banner, attempt: &Attempt) -> Value {
    let (card, action) = (&banner.card, &attempt.action);
    let sent = banner.sent_labels.get(&action.id).filter(|_| action.origin == Origin::Issuer);
    let mut body = json!({"notificationId": card.id, "app": card.app, "action": sent.unwrap_or(&action.label)});

    let given = callback_of(action).and_then(|it| it.payload.clone());
    let mut payload = given.clone().unwrap_or_else(|| json!({}));
    if let Cause::Reply(text) = &attempt.cause {
        if !payload.is_object() {
            // The reply needs a key, and the sender's value must not be lost to it.
            payload = json!({"payload": payload});
        }
        payload["reply"] = text.as_str().into();
    }
    if let Some((members, extra)) = payload.as_object_mut().zip(extra_of(banner)) {
        members.entry("extra").or_insert_with(|| json!(extra));
    }
    if given.is_some() || payload != json!({}) {
        body["payload"] = payload;
    }
    if let Some(seconds) = attempt.unattended_seconds() {
        (body["event"], body["unattendedSeconds"]) = ("unattended".into(), seconds.into());
    }
    body
}

pub(super) fn process(code: Code, banner: &Banner, attempt: &Attempt) -> Process {
    let (card, action, unattended) = (&banner.card, &attempt.action, attempt.unattended_seconds());
    let record = banner.record.as_deref();
    let mut payload = json!({
        "app": card.app,
        "id": card.id,
        "action": {"id": action.id, "label": action.label, "kind": action.kind},
        "fields": card.fields,
        "extra": extra_of(banner).map_or_else(|| Map::new().into(), |extra| json!(extra)),
        "notification": record.map(|it| &it.notification),
        "template": record.and_then(|it| it.notification.template.as_ref()),
        "imagePath": record.and_then(|it| Some(it.image_path.as_ref()?.to_string_lossy())),
        "herald": {"followUp": unattended.is_some(), "unattendedSeconds": unattended},
    });
    payload.as_object_mut().into_iter().for_each(|it| it.retain(|_, value| !value.is_null()));

    let value_of = |name: &str| match name {
        "herald.followUp" => Some(unattended.is_some().to_string()),
        "herald.unattendedSeconds" => unattended.map(|seconds| seconds.to_string()),
        _ => card.fields.get(name).map(ToString::to_string),
    };
    let input = match &code {
        Code::Script { input, .. } | Code::Shortcut { input, .. } => input.as_deref(),
        Code::Command(_) | Code::Program(_) => None,
    };
    let input = input.map(|input| Binding::from(input).replace(value_of));
    Process { code, environment: environment(banner, attempt), input, payload }
}

fn extra_of(banner: &Banner) -> Option<&BTreeMap<String, String>> {
    Some(&banner.design.as_ref()?.extra).filter(|extra| !extra.is_empty())
}

/// Herald's own come first and the sender's last, so the limit never crowds out the former.
fn environment(banner: &Banner, attempt: &Attempt) -> Vec<(String, String)> {
    let (card, action, unattended) = (&banner.card, &attempt.action, attempt.unattended_seconds());
    let own = [
        ("APP", Some(card.app.to_string())),
        ("NOTIFICATION_ID", Some(card.id.to_string())),
        ("ACTION", Some(action.label.clone())),
        ("ACTION_ID", Some(action.id.clone())),
        ("ACTION_KIND", Some(action.kind.as_str().to_owned())),
        ("ORIGIN", Some(action.origin.as_str().to_owned())),
        ("TEMPLATE", banner.record.as_ref().and_then(|it| it.notification.template.clone())),
        ("FOLLOW_UP", unattended.map(|_| "1".to_owned())),
        ("UNATTENDED_SECONDS", unattended.map(|seconds| seconds.to_string())),
    ];
    let own = own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    let extra = extra_of(banner).into_iter().flatten();
    let extra = extra.map(|(key, value)| (format!("EXTRA_{key}"), value.clone()));
    let fields = card.fields.iter().map(|(key, value)| (format!("FIELD_{key}"), value.to_string()));
    let variable = |(name, value): (String, String)| {
        let name = name.replace(|it: char| !it.is_ascii_alphanumeric(), "_").to_ascii_uppercase();
        let value = value[..value.floor_char_boundary(LONGEST_VARIABLE)].replace('\0', "");
        (format!("HERALD_{name}"), value)
    };
    own.chain(extra).chain(fields).take(MOST_VARIABLES).map(variable).collect()
}
