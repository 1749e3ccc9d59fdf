//! A banner's buttons as the draft's rules leave them, hidden ones included.
//!
//! It reads the rules as typed, so that the list stays put while one of them has an error.

use herald_api::Button;
use herald_api::action::{Action, ActionKind, id_from};
use herald_api::template::ActionRule;
use serde::Deserialize;
use serde_json::Value;

use super::desk::Desk;
use super::path::Path;

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) id: String,
    pub(super) label: String,
    /// Before any rule.
    pub(super) first_label: String,
    pub(super) kind: ActionKind,
    pub(super) is_hidden: bool,
    /// Where it is written, if a rule adds it.
    pub(super) own: Option<Path>,
}

impl Entry {
    fn new(id: &str, label: &str, kind: ActionKind) -> Self {
        let (id, label) = (id.to_owned(), label.to_owned());
        Self { id, first_label: label.clone(), label, kind, is_hidden: false, own: None }
    }

    /// Whether the rule is about this button in particular.
    pub(super) fn is_named_by(&self, rule: &Value) -> bool {
        rule["match"] != "*" && selects(rule, &self.id, &self.first_label)
    }
}

pub(super) fn all(desk: &Desk) -> Vec<Entry> {
    arranged(desk, true)
}

pub(super) fn shown(desk: &Desk) -> Vec<Entry> {
    all(desk).into_iter().filter(|entry| !entry.is_hidden).collect()
}

/// The ids of the shown ones, as they would stand if no rule moved any.
pub(super) fn natural_order(desk: &Desk) -> Vec<String> {
    arranged(desk, false).into_iter().filter(|it| !it.is_hidden).map(|it| it.id).collect()
}

fn offered(desk: &Desk) -> Vec<Entry> {
    let declared = desk.manifest.iter().flat_map(|manifest| &manifest.actions);
    let declared: Vec<_> = declared.map(|it| Entry::new(&it.id, &it.label, it.kind)).collect();
    if !declared.is_empty() {
        return declared;
    }
    let defaults = Vec::<Button>::deserialize(desk.value(&Path::of("buttons"))).unwrap_or_default();
    let buttons = if desk.seen_buttons.is_empty() { &defaults } else { &desk.seen_buttons };
    buttons.iter().map(Action::from).map(|it| Entry::new(&it.id, &it.label, it.kind)).collect()
}

fn arranged(desk: &Desk, heeds_positions: bool) -> Vec<Entry> {
    let mut entries = offered(desk);
    for (path, rule) in desk.entries(&Path::of("actionRules")) {
        let position = rule["position"].as_u64().filter(|_| heeds_positions).map(|it| it as usize);
        let is_selected = |it: &Entry| !it.is_hidden && selects(rule, &it.id, &it.label);
        if let Some(position) = position {
            let moved: Vec<_> = entries.extract_if(.., |it| is_selected(it)).collect();
            insert(&mut entries, position, moved);
        }
        for entry in entries.iter_mut().filter(|it| is_selected(it)) {
            entry.is_hidden = rule["hide"] == true;
            if let Some(label) = rule["relabel"].as_str() {
                entry.label = label.to_owned();
            }
        }
        if let Some(entry) = added(&rule["add"], path.key("add")) {
            match entries.iter().position(|it| it.id == entry.id) {
                Some(namesake) => entries[namesake] = entry,
                None => {
                    let position = position.filter(|_| rule["match"].is_null());
                    insert(&mut entries, position.unwrap_or(usize::MAX), vec![entry]);
                }
            }
        }
    }
    entries
}

fn added(action: &Value, path: Path) -> Option<Entry> {
    let text = |key| action[key].as_str();
    let id = text("id").map(str::to_owned).or(text("label").map(id_from))?;
    let kind = ActionKind::deserialize(&action["kind"]).unwrap_or_default();
    Some(Entry { own: Some(path), ..Entry::new(&id, text("label").unwrap_or(&id), kind) })
}

/// A position counts only the buttons that are shown.
fn insert(entries: &mut Vec<Entry>, position: usize, new: Vec<Entry>) {
    let mut shown = (0..entries.len()).filter(|&index| !entries[index].is_hidden);
    let index = shown.nth(position).unwrap_or(entries.len());
    entries.splice(index..index, new);
}

fn selects(rule: &Value, id: &str, label: &str) -> bool {
    let selector = rule["match"].as_str().map(str::to_owned);
    ActionRule { selector, ..ActionRule::default() }.selects(id, label)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_hidden_button_keeps_its_place_and_positions_pass_over_it() {
        let mut desk =
            Desk { seen_buttons: ["A", "B", "C"].map(Button::new).into(), ..Desk::default() };
        desk.state.draft = json!({"actionRules": [
            {"match": "a", "hide": true},
            {"add": {"label": "Mine", "kind": "dismiss"}},
            {"match": "Mine", "position": 1},
        ]});
        let ids: Vec<_> = all(&desk).into_iter().map(|entry| entry.id).collect();
        assert_eq!(ids, ["a", "b", "mine", "c"]);
        assert_eq!(natural_order(&desk), ["b", "c", "mine"]);
    }
}
