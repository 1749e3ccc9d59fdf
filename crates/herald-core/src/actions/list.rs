//! From the buttons that a sender names, through the template's rules, to the actions on a banner.

use std::collections::BTreeMap;

use herald_api::action::{Action, ActionKind, ActionStyle, Origin};
use herald_api::manifest::{Manifest, ManifestAction};
use herald_api::template::{ActionRule, Binding, Cell, Component, Template, is_token_name};
use herald_api::{Button, Fields, Notification, limits, link};
use serde_json::json;

/// The id of the close button.
const CLOSE: &str = "dismiss";

#[derive(Debug, Default)]
pub(crate) struct List {
    pub(crate) shown: Vec<Action>,
    /// Those that a rule took away, which a follow-up may still name.
    pub(crate) hidden: Vec<Action>,
    /// By id, the labels that the sender gave, if there are rules that may have changed them.
    pub(crate) sent_labels: BTreeMap<String, String>,
}

impl List {
    pub(crate) fn of(
        notification: &Notification,
        manifest: Option<&Manifest>,
        template: Option<&Template>,
        fields: &Fields,
    ) -> Self {
        let mut list = Self::default();
        let (buttons, origin) = match (&notification.buttons, template) {
            (None, Some(template)) => (template.buttons.as_slice(), Origin::Template),
            (sent, _) => (sent.as_deref().unwrap_or_default(), Origin::Issuer),
        };
        let snooze = (notification.snooze == Some(true))
            .then(|| Action::new("snooze", "Snooze", ActionKind::Snooze));
        for button in buttons {
            let mut action = Action { origin, ..button.into() };
            let stem = declared_id(button, manifest).unwrap_or(action.id);
            action.id = free_id(&stem, list.shown.iter().chain(&snooze));
            list.shown.push(filled(action, fields));
        }
        list.shown.extend(snooze);
        if let Some(template) = template {
            list.apply(template, fields);
        }
        list.spare_the_close_button(template.map_or(&[], Template::drawn_cells));
        list
    }

    fn apply(&mut self, template: &Template, fields: &Fields) {
        if !template.action_rules.is_empty() {
            let sent = self.shown.iter().filter(|action| action.origin == Origin::Issuer);
            self.sent_labels = sent.map(|it| (it.id.clone(), it.label.clone())).collect();
        }
        for rule in &template.action_rules {
            self.change(rule, fields);
            if let Some(action) = &rule.add {
                let has_match = rule.selector.as_ref().is_some_and(|it| !it.trim().is_empty());
                self.add(filled(action.clone(), fields), rule.position.filter(|_| !has_match));
            }
        }
        let mut cells: Vec<_> = template.drawn_cells().iter().collect();
        // Backwards, since of two buttons that name one action the first draws it.
        cells.sort_by_key(|cell| std::cmp::Reverse((cell.row, cell.col)));
        cells.into_iter().for_each(|cell| self.adopt(cell, fields));
    }

    fn change(&mut self, rule: &ActionRule, fields: &Fields) {
        let is_selected = |action: &Action| rule.selects(&action.id, &action.label);
        if rule.hide == Some(true) {
            return self.hidden.extend(self.shown.extract_if(.., |it| is_selected(it)));
        }
        let mut selected: Vec<_> = self.shown.iter().map(is_selected).collect();
        for (action, _) in self.shown.iter_mut().zip(&selected).filter(|(_, it)| **it) {
            if let Some(label) = rule.relabel.as_deref().filter(|it| !it.trim().is_empty()) {
                action.label = label_for(label, &action.id, fields);
            }
            if let Some(style) = &rule.style {
                action.style = serde_json::from_value(json!(style)).unwrap_or_default();
            }
            if let Some(symbol) = &rule.symbol {
                let is_named = !symbol.name.as_str().trim().is_empty();
                action.symbol = is_named.then(|| Box::new(symbol.clone()));
            }
        }
        if let Some(position) = rule.position {
            selected.reverse();
            let moved: Vec<_> =
                self.shown.extract_if(.., |_| selected.pop() == Some(true)).collect();
            let position = position.min(self.shown.len());
            self.shown.splice(position..position, moved);
        }
    }

    fn add(&mut self, action: Action, position: Option<usize>) {
        let namesake = self.shown.iter().position(|it| it.id == action.id);
        namesake.into_iter().for_each(|index| _ = self.shown.remove(index));
        let index = position.or(namesake).unwrap_or(usize::MAX);
        self.shown.insert(index.min(self.shown.len()), action);
    }

    /// Takes in a cell's own action, and the style that a button gives the one it draws.
    fn adopt(&mut self, cell: &Cell, fields: &Fields) {
        let Some(trigger) = cell.component.trigger() else { return };
        let style: Option<ActionStyle> = match &cell.component {
            Component::IconButton(button) if button.is_close_button() => return,
            Component::Button(button) => button.imposed_style(),
            _ => None,
        };
        let drawn = match trigger.inline() {
            Some(own) => {
                let id = free_id(&own.id, self.shown.iter());
                let own = Action { id, cell: Some(cell.id.clone()), ..own.clone() };
                self.shown.push(filled(own, fields));
                self.shown.last_mut()
            }
            None => self.shown.iter_mut().find(|it| Some(it.id.as_str()) == trigger.reference()),
        };
        drawn.into_iter().for_each(|action| action.style = style.unwrap_or(action.style));
    }

    /// An action gives up the close button's id, unless a cell finds it by that.
    fn spare_the_close_button(&mut self, cells: &[Cell]) {
        let names_it = |cell: &Cell| match &cell.component {
            Component::Actions(actions) => actions.include.iter().flatten().any(|id| id == CLOSE),
            other => other.trigger().is_some_and(|it| it.reference() == Some(CLOSE)),
        };
        if let Some(index) = self.shown.iter().position(|action| action.id == CLOSE)
            && !cells.iter().any(names_it)
        {
            self.shown[index].id = free_id(CLOSE, self.shown.iter());
        }
    }
}

fn free_id<'a>(stem: &str, others: impl Iterator<Item = &'a Action> + Clone) -> String {
    let mut id = stem.to_owned();
    for repeat in 2.. {
        if others.clone().all(|action| action.id != id) {
            break;
        }
        id = format!("{stem}-{repeat}");
    }
    id
}

/// A sender's own text has no tokens.
fn filled(mut action: Action, fields: &Fields) -> Action {
    if action.origin == Origin::Template {
        action.label = label_for(&action.label, &action.id, fields);
        action.url = action.url.map(|url| link::fill(&url, fields));
    }
    action
}

fn label_for(written: &str, id: &str, fields: &Fields) -> String {
    let label = Binding::from(written).replace(|name| fields.get(name).map(ToString::to_string));
    let label = Some(label.trim()).filter(|label| !label.is_empty()).unwrap_or(id);
    label[..label.floor_char_boundary(limits::TITLE)].to_owned()
}

fn declared_id(button: &Button, manifest: Option<&Manifest>) -> Option<String> {
    let label = button.label.to_lowercase();
    let declared = manifest?.actions.iter().find(|action| action.label.to_lowercase() == label)?;
    Some(declared.id.clone())
}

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
pub(super) fn button_for(action: &ManifestAction, fields: &Fields) -> Option<Button> {
    let action = action.clone();
    let mut button = Button::new(action.label);
    button.style = action.style;
    match action.kind {
        ActionKind::Url => {
            let url = action.url?;
            let token = url.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
            button.url = Some(match token.filter(|it| is_token_name(it)) {
                Some(token) => fields.get(token)?.to_string(),
                None => url,
            });
        }
        ActionKind::Reply => {
            let reply = button.reply.get_or_insert_default();
            (reply.placeholder, reply.voice) = (action.placeholder, action.voice);
            reply.callback = action.callback;
        }
        ActionKind::OpenApp => {
            let application = button.open_app.get_or_insert_default();
            (application.bundle_id, application.path) = (action.bundle_id, action.path);
        }
        ActionKind::Callback => button.callback = Some(action.callback.unwrap_or_default()),
        ActionKind::Command => button.command = Some(action.command?),
        ActionKind::Script => (button.script, button.input) = (Some(action.script?), action.input),
        ActionKind::Shortcut => {
            (button.shortcut, button.input) = (Some(action.shortcut?), action.input);
        }
        ActionKind::Dismiss | ActionKind::Snooze => {}
    }
    Some(button)
}
