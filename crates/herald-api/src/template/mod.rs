//! The template format: a grid of cells, each with one component bound to a banner's fields.
//!
//! These types mirror the stored JSON. Lengths are points, and unknown keys are ignored.

mod agent;
mod binding;
mod builtin;
mod color;
mod component;
mod controls;
mod defaults;
pub mod format;
mod grid;
mod media;
mod names;
mod own_actions;
mod review;
mod stacked;
pub mod switches;
mod symbol;
mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;

pub use binding::*;
pub use builtin::*;
pub use color::*;
pub use component::*;
pub use controls::*;
pub use format::{guide, schema};
pub use grid::*;
pub use media::*;
pub use names::check_new_name;
pub use own_actions::OwnAction;
pub use review::{Issue, Review, Severity, review};
pub use symbol::*;
pub use text::*;

use crate::scene::{Card, Slot};
use crate::{AppId, Button, FollowUp, Reminder};

const DEFAULT_MAX_BODY_LINES: i64 = 8;

/// A banner's design.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Template {
    /// Unique within the app.
    pub name: String,
    pub app: AppId,
    /// When absent: 2 with a grid, else 1.
    pub layout_version: Option<u32>,
    pub grid: Option<Grid>,
    pub cells: Vec<Cell>,
    /// Whether empty cells, and tracks with no cell, give up their room.
    pub collapse_empty: bool,
    pub accent_color: Option<String>,
    /// The line limit of `body` text that sets none of its own. Clamped when it is used.
    pub max_body_lines: i64,

    // Version 1 has no grid of its own, and picks a built-in's with these.
    pub layout: Layout,
    pub show_subtitle: bool,
    pub show_body: bool,
    pub show_timestamp: bool,

    pub on_click: Option<OnClick>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub action_rules: Vec<ActionRule>,
    pub follow_up: Option<FollowUp>,
    /// Read as `{extra.KEY}`, and passed to every action.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub extra: BTreeMap<String, String>,

    // The rest fills what a notification leaves out.
    pub title: Option<Binding>,
    pub subtitle: Option<Binding>,
    pub body: Option<Binding>,
    pub url: Option<Binding>,
    pub image: Option<String>,
    pub buttons: Vec<Button>,
    pub sound: Option<String>,
    pub persistent: Option<bool>,
    pub timeout: Option<f64>,
    pub snooze: Option<bool>,
    pub priority: Option<String>,
    pub reminder: Option<Reminder>,
}

keywords! {
    /// Where a click on a banner's body leads.
    OnClick {
        Url = "url",
        OpenApp = "openApp",
    }
}

impl Default for Template {
    fn default() -> Self {
        Self {
            name: String::new(),
            app: AppId::default(),
            layout_version: None,
            grid: None,
            cells: Vec::new(),
            collapse_empty: true,
            accent_color: None,
            max_body_lines: DEFAULT_MAX_BODY_LINES,
            layout: Layout::default(),
            show_subtitle: true,
            show_body: true,
            show_timestamp: true,
            on_click: None,
            action_rules: Vec::new(),
            follow_up: None,
            extra: BTreeMap::new(),
            title: None,
            subtitle: None,
            body: None,
            url: None,
            image: None,
            buttons: Vec::new(),
            sound: None,
            persistent: None,
            timeout: None,
            snooze: None,
            priority: None,
            reminder: None,
        }
    }
}

impl Template {
    pub fn version(&self) -> u32 {
        self.layout_version.unwrap_or(if self.grid.is_some() { 2 } else { 1 })
    }

    /// The template as the API gives it.
    pub fn document(&self) -> Value {
        // By way of text, because a `Value` would widen 0.7 to 0.699999988079071.
        let text = serde_json::to_string(self).unwrap_or_default();
        let mut document: serde_json::Map<_, _> = serde_json::from_str(&text).unwrap_or_default();
        document.insert("layoutVersion".to_owned(), self.version().into());
        if self.grid.is_none() && self.cells.is_empty() {
            document.remove("cells");
        }
        document.into()
    }

    /// A card that shows these fields and does nothing else, with no notification behind it.
    pub fn into_card(self, fields: &[(&str, &str)]) -> Card {
        Card {
            slot: Slot::default(),
            revision: 0,
            app: self.app.clone(),
            id: self.name.as_str().into(),
            app_name: String::new(),
            icon: None,
            template: Arc::new(self),
            own_accent_color: None,
            own_max_body_lines: None,
            fields: fields.iter().map(|&(name, text)| (name.to_owned(), text.into())).collect(),
            actions: Vec::new(),
            picture: None,
            delivered_at: jiff::Timestamp::UNIX_EPOCH,
            media: BTreeMap::new(),
            has_target: false,
            has_place: false,
            consent: None,
            running: None,
            follow_up: None,
            prompt: None,
            reminder: None,
            has_speech: false,
            takes_dictation: false,
            recorder: None,
            failure: None,
        }
    }

    fn new(name: &str, app: AppId, grid: Grid, cells: Vec<Cell>) -> Self {
        let (name, grid) = (name.to_owned(), Some(grid));
        Self { name, app, layout_version: Some(2), grid, cells, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn generated_templates_survive_storage() {
        let agent = Template::agent(&"agent.codex".into(), "sparkles", "Tink");
        let builtins = Layout::ALL
            .map(|layout| Template::builtin(&BuiltinLook { layout, ..BuiltinLook::default() }));
        for template in builtins.into_iter().chain([agent]) {
            let stored: Template = serde_json::from_value(template.document()).unwrap();
            assert_eq!(stored.document(), template.document());
        }
    }

    #[test]
    fn grid_and_cell_defaults_are_written_out() {
        let template: Template = serde_json::from_value(json!({
            "name": "run", "app": "acme.ci", "unknown": 1,
            "grid": {"rows": 1, "colSizes": ["Auto", " 60PT ", 24.5, "fill"]},
            "cells": [{"row": 0, "col": 3, "component": {"type": "spacer"}}],
        }))
        .unwrap();
        let stored = serde_json::to_value(&template).unwrap();
        assert_eq!(
            stored["grid"],
            json!({"rows": 1, "cols": 4, "rowSizes": ["auto"], "colSizes": ["auto", 60.0, 24.5, "fill"],
                   "gap": 8.0, "padding": 14.0, "width": 400.0})
        );
        assert_eq!(
            stored["cells"],
            json!([{"id": "r0c3", "row": 0, "col": 3, "rowSpan": 1, "colSpan": 1,
                    "align": "topLeading", "padding": 0.0, "component": {"type": "spacer"}}])
        );
    }

    #[test]
    fn a_huge_track_count_is_refused_while_parsing() {
        let error = serde_json::from_value::<Grid>(json!({"rows": 4_000_000_000_u32})).unwrap_err();
        assert_eq!(error.to_string(), "rows must be 1 to 12");
    }
}
