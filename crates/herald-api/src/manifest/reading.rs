//! From a manifest as its author wrote it to a [`Manifest`], or to every problem that it has.

use std::collections::HashSet;

use serde_json::Value;

use super::members::{Findings, Members};
use super::{Manifest, ManifestAction, ManifestAsset, ManifestField, Opens};
use crate::action::{ActionKind, id_from, is_script_name, is_shortcut_name};
use crate::limits::{self, SHORT_TEXT, excerpt};
use crate::template::is_token_name;
use crate::{ButtonStyle, Document, Error, ErrorCode, FieldValue, FollowUp};

const LONGEST_NAME: usize = 128;
const SAMPLE_ITEMS: usize = 100;

impl Manifest {
    /// Also gives warnings, each of which begins with its path.
    pub fn read(document: Document) -> Result<(Self, Vec<String>), Error> {
        let mut findings = Findings::default();
        let manifest = Members::read(document, String::new(), &mut findings, manifest);
        let Findings { problems, warnings } = findings;
        let Some(first) = problems.first() else { return Ok((manifest, warnings)) };
        let all: Vec<_> = problems.iter().map(|problem| problem.sentence.as_str()).collect();
        let message = format!("invalid manifest: {}", all.join("; "));
        Err(Error::new(ErrorCode::InvalidField, message).with_field(&first.path))
    }
}

fn manifest(it: &mut Members) -> Manifest {
    let app = it.required_text("app", limits::APP_ID);
    // A template has an `app` too, and would replace the manifest with an empty one.
    if let Some(key) = ["grid", "cells", "layoutVersion"].into_iter().find(|key| it.has(key)) {
        it.report(key, "only a template has this key; save the document as a template");
    }
    let version = it.typed::<i64>("version").map(|version| version.try_into().unwrap_or(0));
    it.demand(version != Some(0), "version", "must be a whole number, at least 1");
    let (mut keys, mut action_ids, mut asset_ids) = Default::default();
    let manifest = Manifest {
        app_name: it.text("appName", SHORT_TEXT).unwrap_or_else(|| app.clone()),
        app: app.into(),
        icon: it.text("icon", limits::IMAGE_VALUE),
        version: version.unwrap_or(1),
        fields: it.list("fields", limits::MANIFEST_FIELDS, |it| field(it, &mut keys)),
        actions: it.list("actions", limits::MANIFEST_ACTIONS, |it| action(it, &mut action_ids)),
        assets: it.list("assets", limits::ANIMATIONS_PER_APP, |it| asset(it, &mut asset_ids)),
        default_template: it.text("defaultTemplate", SHORT_TEXT),
        family: it.text("family", SHORT_TEXT),
        app_bundle_id: application_id(it, "appBundleId"),
        app_path: application_path(it, "appPath"),
        follow_up: it.typed("followUp"),
    };
    manifest.follow_up.iter().for_each(|follow_up| check_follow_up(it, follow_up, &manifest));
    manifest
}

fn field(it: &mut Members, taken: &mut HashSet<String>) -> ManifestField {
    ManifestField {
        key: name(it, "key", taken),
        kind: it.typed("type").unwrap_or_default(),
        required: it.typed("required"),
        sample: it.typed("sample").and_then(|sample| {
            sample_from(sample).map_err(|problem| it.demand(false, "sample", &problem)).ok()
        }),
    }
}

fn sample_from(sample: Value) -> Result<FieldValue, String> {
    let misshapen = || "must be text, a number, true or false, or a list of those".to_owned();
    let item = |item: Value| match item {
        Value::Null => None,
        Value::Array(_) | Value::Object(_) => Some(Err(misshapen())),
        scalar => Some(sample_from(scalar).map(|value| value.to_string())),
    };
    let sample = match sample {
        Value::Array(items) if items.len() > SAMPLE_ITEMS => {
            return Err(format!("has too many items (at most {SAMPLE_ITEMS})"));
        }
        Value::Array(items) => {
            FieldValue::List(items.into_iter().filter_map(item).collect::<Result<_, _>>()?)
        }
        other => serde_json::from_value(other).map_err(|_| misshapen())?,
    };
    let bytes = match &sample {
        FieldValue::List(items) => items.iter().map(String::len).sum(),
        other => other.to_string().len(),
    };
    if bytes > limits::BODY {
        return Err(format!("is too large (at most {} bytes)", limits::BODY));
    }
    Ok(sample)
}

fn action(it: &mut Members, taken: &mut HashSet<String>) -> ManifestAction {
    let label = it.required_text("label", limits::TITLE);
    let given = it.text("id", limits::TITLE);
    let advice = if given.is_none() { " (it comes from the label; give an id)" } else { "" };
    let id = given.unwrap_or_else(|| id_from(&label));
    it.demand(taken.insert(id.clone()), "id", &format!("'{id}' is declared twice{advice}"));
    let mut action = ManifestAction {
        id,
        label,
        kind: ActionKind::default(),
        style: it.typed("style"),
        url: it.text("url", SHORT_TEXT),
        callback: it.typed("callback"),
        command: it.text("command", SHORT_TEXT),
        script: it.text("script", SHORT_TEXT),
        shortcut: it.text("shortcut", SHORT_TEXT),
        input: it.text("input", limits::BODY),
        bundle_id: application_id(it, "bundleId"),
        path: application_path(it, "path"),
        placeholder: it.text("placeholder", limits::TITLE),
        voice: it.typed("voice"),
    };
    action.kind = it.typed("kind").or_else(|| implied_kind(&action)).unwrap_or_default();
    check_action(it, &action);
    action
}

fn implied_kind(action: &ManifestAction) -> Option<ActionKind> {
    ActionKind::first_of(&[
        (action.placeholder.is_some() || action.voice.is_some(), ActionKind::Reply),
        (action.shortcut.is_some(), ActionKind::Shortcut),
        (action.script.is_some(), ActionKind::Script),
        (action.command.is_some(), ActionKind::Command),
        (action.callback.is_some(), ActionKind::Callback),
        (action.url.is_some(), ActionKind::Url),
        (action.bundle_id.is_some() || action.path.is_some(), ActionKind::OpenApp),
    ])
}

fn check_action(it: &mut Members, action: &ManifestAction) {
    let is_styled = !matches!(action.style, Some(ButtonStyle::Other(_)));
    it.demand(is_styled, "style", &format!("must be one of {}", ButtonStyle::WORDS.join(", ")));
    let fits = limits::fit_structure("callback", &action.callback).is_ok();
    it.demand(fits, "callback", &format!("is too large (at most {} bytes)", limits::STRUCTURE));
    match action.kind {
        ActionKind::Script if !action.script.as_deref().is_some_and(is_script_name) => it.report(
            "script",
            "a script action needs 'script': the name of a file in the scripts folder",
        ),
        ActionKind::Shortcut if !action.shortcut.as_deref().is_some_and(is_shortcut_name) => it
            .report(
                "shortcut",
                "a shortcut action needs 'shortcut': a name that does not start with '-'",
            ),
        ActionKind::Snooze => {
            it.report("kind", "only a template can add a snooze action; send \"snooze\": true");
        }
        ActionKind::Url if action.url.is_none() => it.warn("url", "there is no link to open"),
        ActionKind::Command if action.command.is_none() => {
            it.warn("command", "there is no command to run");
        }
        _ => {}
    }
}

fn asset(it: &mut Members, taken: &mut HashSet<String>) -> ManifestAsset {
    ManifestAsset {
        id: name(it, "id", taken),
        kind: it.required_text("type", LONGEST_NAME),
        path: it.required_text("path", SHORT_TEXT),
        state_machine: it.text("stateMachine", SHORT_TEXT),
        inputs: it.typed("inputs"),
    }
}

fn check_follow_up(it: &mut Members, follow_up: &FollowUp, manifest: &Manifest) {
    for (within, message) in follow_up.faults() {
        it.report(&format!("followUp{within}"), &message);
    }
    let Some(id) = follow_up.action_ref.as_deref().filter(|_| follow_up.is_enabled()) else {
        return;
    };
    let problem = match manifest.actions.iter().find(|it| it.id.eq_ignore_ascii_case(id.trim())) {
        Some(action) if action.kind.can_follow_up() => return,
        Some(_) => "only a shortcut, script, command or callback can follow up".to_owned(),
        None => format!("'{}' is not the id of one of this manifest's actions", excerpt(id)),
    };
    it.report("followUp.actionRef", &problem);
}

/// A field's key or an asset's id.
fn name(it: &mut Members, key: &str, taken: &mut HashSet<String>) -> String {
    let name = it.required_text(key, LONGEST_NAME);
    if !name.is_empty() {
        let form = format!("'{name}' must be letters, digits, '_', '.' or '-'");
        it.demand(is_token_name(&name), key, &form);
        it.demand(taken.insert(name.clone()), key, &format!("'{name}' is declared twice"));
    }
    name
}

fn application_id(it: &mut Members, key: &str) -> Option<String> {
    let id = it.text(key, SHORT_TEXT)?;
    let form =
        format!("'{}' must be an application's id, such as org.gnome.Terminal", excerpt(&id));
    it.demand(Opens::is_id(&id), key, &form);
    Some(id)
}

fn application_path(it: &mut Members, key: &str) -> Option<String> {
    let path = it.text(key, SHORT_TEXT)?;
    let form = format!("'{}' must be the absolute path of an application", excerpt(&path));
    it.demand(Opens::is_path(&path), key, &form);
    Some(path)
}
