//! The template format: a grid of cells, each with one component bound to a banner's fields.
//!
//! These types mirror the stored JSON. Lengths are points, and unknown keys are ignored.

mod agent;
mod binding;
mod builtin;
mod color;
mod component;
mod grid;
mod stacked;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use binding::Binding;
pub use builtin::{BuiltinLook, Layout};
pub use color::Color;
pub use component::{
    ActionChoice, Actions, ActionsAlign, ActionsLayout, ActionsSource, Badge, Component,
    EmptyBehavior, Fit, IconButton, IconShape, Image, IssuerIcon, StackBadge, Symbol, Text,
    TextAlign, TextStyle, Timestamp, Weight,
};
pub use grid::{Align, Cell, Grid, TrackSize};

use crate::AppId;
use crate::scene::{Card, Slot};

const DEFAULT_MAX_BODY_LINES: u32 = 8;

/// A banner's design.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Template {
    /// Unique within the app.
    pub name: String,
    pub app: AppId,
    /// When absent: 2 with a grid, else 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout_version: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    #[serde(default)]
    pub cells: Vec<Cell>,
    /// Whether empty cells, and tracks with no cell, give up their room.
    #[serde(default = "collapses_by_default")]
    pub collapse_empty: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accent_color: Option<String>,
    /// The line limit of `body` text that sets none of its own.
    #[serde(default = "default_max_body_lines")]
    pub max_body_lines: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sound: Option<String>,
}

impl Template {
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
            fields: fields.iter().map(|&(name, text)| (name.to_owned(), text.into())).collect(),
            actions: Vec::new(),
            picture: None,
            delivered_at: jiff::Timestamp::UNIX_EPOCH,
            has_target: false,
            prompt: None,
            reminder: None,
            failure: None,
        }
    }

    fn new(name: &str, app: AppId, grid: Grid, cells: Vec<Cell>) -> Self {
        Self {
            name: name.to_owned(),
            app,
            layout_version: Some(2),
            grid: Some(grid),
            cells,
            collapse_empty: true,
            accent_color: None,
            max_body_lines: DEFAULT_MAX_BODY_LINES,
            sound: None,
        }
    }
}

fn collapses_by_default() -> bool {
    true
}

fn default_max_body_lines() -> u32 {
    DEFAULT_MAX_BODY_LINES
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
            let stored = serde_json::to_string(&template).unwrap();
            assert_eq!(serde_json::from_str::<Template>(&stored).unwrap(), template);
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
