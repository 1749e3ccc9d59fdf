//! The rules of actions, of the rules that change them, and of follow-ups.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::grid::cells_of;
use super::{Object, Reviewer, at, quote, text, typed};
use crate::action::{Action, ActionKind, is_script_name, is_shortcut_name};
use crate::link::{Endpoint, Link};
use crate::manifest::Opens;
use crate::template::ActionRule;
use crate::{Button, ButtonStyle, FollowUp};

const LONGEST_SNOOZE_MINUTES: i64 = 10_080;

impl Reviewer<'_> {
    pub(super) fn action(&mut self, object: &mut Object, path: &str) {
        let minutes = object.get("snoozeMinutes").and_then(Value::as_i64);
        if minutes.is_some_and(|it| !(1..=LONGEST_SNOOZE_MINUTES).contains(&it)) {
            object.remove("snoozeMinutes");
            if text(object, "kind") == Some("snooze") {
                let message = format!("snoozeMinutes must be 1 to {LONGEST_SNOOZE_MINUTES}");
                self.error(&at(path, "snoozeMinutes"), message);
            }
        }
        if path == "followUp.action" && text(object, "id").or(text(object, "label")).is_none() {
            object.insert("id".to_owned(), "follow-up".into());
        }
        match Action::deserialize(&*object) {
            Ok(action) => self.effect(&action, path),
            Err(_) if self.has_error_within(path) => {}
            Err(error) => {
                let is_named = text(object, "id").or(text(object, "label")).is_some();
                self.error(&at(path, if is_named { "kind" } else { "label" }), error.to_string());
            }
        }
    }

    pub(super) fn default_button(&mut self, object: &mut Object, path: &str) {
        if object.get("label").is_some_and(|_| text(object, "label").is_none()) {
            self.error(&at(path, "label"), "label is required");
        }
        match text(object, "kind") {
            Some(kind @ ("script" | "shortcut")) if !object.contains_key(kind) => {
                self.missing(&at(path, kind), format!("a {kind} action needs '{kind}'"));
            }
            Some("callback") => _ = object.entry("callback").or_insert(Object::new().into()),
            _ => {}
        }
        let Some(action) = typed::<Button>(object).as_ref().map(Action::from) else { return };
        self.effect(&action, path);
        if action.kind == ActionKind::Command {
            self.warn(&at(path, "command"), "this default button runs a command, once approved");
        }
    }

    /// The keys that an action's kind needs.
    fn effect(&mut self, action: &Action, path: &str) {
        let is_link = |url: &str| url.contains('{') || Link::parse(url).is_some();
        let (given, is_sound, form): (_, fn(&str) -> bool, _) = match action.kind {
            ActionKind::Url => (&action.url, is_link, "an http, https or mailto link"),
            ActionKind::Command => (&action.command, |it| !it.contains('\0'), "text with no NUL"),
            ActionKind::Script => (&action.script, is_script_name, "a file's name, with no folder"),
            ActionKind::Shortcut => (
                &action.shortcut,
                is_shortcut_name,
                "one line of at most 512 bytes, with no leading '-'",
            ),
            ActionKind::OpenApp => return self.application(action, path),
            _ => return,
        };
        let kind = action.kind.as_str();
        match given.as_deref().filter(|it| !it.trim().is_empty()) {
            None => self.missing(&at(path, kind), format!("a {kind} action needs '{kind}'")),
            Some(value) if is_sound(value) => {}
            Some(_) => self.error(&at(path, kind), format!("{kind} must be {form}")),
        }
    }

    fn application(&mut self, action: &Action, path: &str) {
        if action.bundle_id.as_deref().is_some_and(|id| !Opens::is_id(id)) {
            let message = "bundleId must be an application's id, such as org.gnome.Terminal";
            self.error(&at(path, "bundleId"), message);
        }
        if action.path.as_deref().is_some_and(|it| !Opens::is_path(it)) {
            self.error(&at(path, "path"), "path must be absolute, or start with ~/");
        }
    }

    pub(super) fn callback(&mut self, object: &Object, path: &str) {
        if text(object, "url").is_some_and(|url| Endpoint::parse(url).is_none()) {
            self.error(&at(path, "url"), "url must be an http or https address");
        }
    }

    pub(super) fn rule(&mut self, object: &Object, path: &str) {
        let selects = text(object, "match").is_some();
        if !selects && !object.contains_key("add") {
            self.error(path, "a rule needs a 'match' or an 'add'");
        }
        if text(object, "style").is_some_and(|style| !ButtonStyle::WORDS.contains(&style)) {
            let message =
                format!("style must be one of {}, or empty", ButtonStyle::WORDS.join(", "));
            self.error(&at(path, "style"), message);
        }
        let is_sound = selects && !self.has_error_within(path);
        let Some(rule) = typed::<ActionRule>(object).filter(|_| is_sound) else { return };
        let changes =
            text(object, "relabel").is_some() || rule.style.is_some() || rule.position.is_some();
        if rule.hide == Some(true) && changes {
            self.warn(path, "hide removes the action, so the rule's other changes do nothing");
        } else if rule.hide != Some(true) && !changes && rule.symbol.is_none() {
            self.warn(path, "this rule's match changes nothing");
        }
    }

    pub(super) fn follow_up(&mut self, document: &Object) {
        let written = document.get("followUp").and_then(Value::as_object);
        let Some(follow_up) = written.and_then(typed::<FollowUp>) else { return };
        for (key, message) in follow_up.faults() {
            // The action's own keys have been judged already.
            let is_judged = key == ".action.kind" && self.has_error_within("followUp.action");
            let path = format!("followUp{key}");
            if !is_judged && (key.is_empty() || !self.has_error_within(&path)) {
                self.error(&path, message);
            }
        }
        let Some(after) = follow_up.after.filter(|_| follow_up.is_enabled()) else { return };
        let timeout = document.get("timeout").and_then(Value::as_f64);
        if timeout.is_some_and(|timeout| timeout > 0.0 && timeout <= after) {
            self.warn("followUp.after", "the banner's timeout closes it before this follow-up");
        }
        if let Some(name) = &follow_up.action_ref {
            self.follow_up_target(name, document);
        }
    }

    fn follow_up_target(&mut self, name: &str, document: &Object) {
        let rules = document.get("actionRules").and_then(Value::as_array).into_iter().flatten();
        let inline =
            cells_of(document).filter_map(|(_, cell)| cell.get("component")?.get("action"));
        let own = (rules.map(|rule| &rule["add"]).chain(inline))
            .filter_map(|action| Action::deserialize(action).ok());
        let declared = self.manifest.iter().flat_map(|manifest| &manifest.actions);
        let known: Vec<_> =
            own.chain(declared.map(|it| Action::new(&it.id, &it.label, it.kind))).collect();
        let name_quoted = quote(name);
        match crate::action::named(name, known.iter()) {
            Some(action) if !action.kind.can_follow_up() => self.error(
                "followUp.actionRef",
                format!(
                    "'{name_quoted}' cannot follow up: name a shortcut, script, command or callback"
                ),
            ),
            None if self.manifest.is_some() && !self.own_actions.contains(name) => self.warn(
                "followUp.actionRef",
                format!("neither the manifest nor the template defines action '{name_quoted}'"),
            ),
            _ => {}
        }
    }

    /// An action is drawn by the first cell, in reading order, that names it.
    pub(super) fn claims(&mut self, document: &Object) {
        let mut cells: Vec<_> = cells_of(document).collect();
        cells
            .sort_by_key(|(_, cell)| ["row", "col"].map(|it| cell.get(it).and_then(Value::as_u64)));
        let mut claimed = BTreeMap::new();
        self.each_cell(cells.into_iter(), |this, _, cell| {
            let Some(component) = cell.get("component").and_then(Value::as_object) else { return };
            let single = reference(component).filter(|_| component["type"] == "button");
            let name = this.cell.clone().unwrap_or_default();
            for id in included(component).chain(single) {
                let first = claimed.entry(id).or_insert_with(|| name.clone());
                if *first != name {
                    let id = quote(id);
                    let message = format!(
                        "cells '{first}' and '{name}' both claim action '{id}'; only '{first}' draws it"
                    );
                    this.warn("cells", message);
                }
            }
        });
    }
}

/// The id that a single control names.
pub(super) fn reference(component: &Object) -> Option<&str> {
    component.get("action").or(component.get("actionRef"))?.as_str()
}

pub(super) fn included(component: &Object) -> impl Iterator<Item = &str> {
    let ids = component.get("include").and_then(Value::as_array);
    ids.into_iter().flatten().filter_map(Value::as_str)
}
