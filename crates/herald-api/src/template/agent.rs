//! The template that an agent's app starts with, which also suits anyone's question.

use super::TrackSize::{Auto, Fill};
use super::builtin::{actions, close_button, icon, picture, text, time};
use super::{Align, Badge, Cell, Component, EmptyBehavior, Grid, Template, Text, TextStyle};
use crate::AppId;

impl Template {
    /// The template named `agent`: a title with its status, a short body and the project.
    pub fn agent(app: &AppId, badge_symbol: &str, sound: &str) -> Self {
        let template = Self::with_status("agent", app.clone(), badge_symbol);
        Self { sound: Some(sound.to_owned()), ..template }
    }

    /// The same for a sender that may put all it has to say in the title, and with two more rows,
    /// which close up unless there is a subtitle or a picture.
    pub(crate) fn cloud_agent(app: &AppId, badge_symbol: &str, sound: &str) -> Self {
        let mut template = Self::agent(app, badge_symbol, sound);
        template.cells.iter_mut().filter(|cell| cell.row >= 2).for_each(|cell| cell.row += 2);
        for cell in template.cells.iter_mut().filter(|cell| cell.id == "title") {
            cell.component = Component::Text(text("{title}", TextStyle::Title, 3));
        }
        let subtitle = Component::Text(text("{subtitle}", TextStyle::Subtitle, 2));
        template.cells.extend([
            Cell::new("subtitle", (2, 1), subtitle).spanning(1, 3),
            Cell::new("image", (3, 1), picture(16.0 / 9.0)).spanning(1, 3),
        ]);
        template.cells.sort_by_key(|cell| (cell.row, cell.col));
        Self { grid: Some(grid(6)), ..template }
    }

    /// For a question from an app that has no template.
    pub fn question() -> Self {
        Self::with_status("question", AppId::default(), "questionmark.circle")
    }

    fn with_status(name: &str, app: AppId, badge_symbol: &str) -> Self {
        let empty_behavior = Some(EmptyBehavior::Collapse);
        let optional = |text| Component::Text(Text { empty_behavior, ..text });
        let title = Component::Text(text("{title}", TextStyle::Title, 1));
        let body = optional(text("{body}", TextStyle::Body, 3));
        let project = optional(text("{project}", TextStyle::Caption, 1));
        let status = Component::Badge(Badge {
            binding: "{status}".into(),
            symbol: Some(badge_symbol.into()),
            empty_behavior,
            ..Badge::default()
        });
        let cells = vec![
            Cell::new("icon", (0, 0), icon(36.0, 8.0)).spanning(2, 1),
            Cell::new("title", (0, 1), title).aligned(Align::Leading),
            Cell::new("status", (0, 2), status).aligned(Align::Center),
            Cell::new("close", (0, 3), close_button()).aligned(Align::Trailing),
            Cell::new("body", (1, 1), body).spanning(1, 3),
            Cell::new("project", (2, 1), project).spanning(1, 2).aligned(Align::Leading),
            Cell::new("time", (2, 3), time()).aligned(Align::Trailing),
            Cell::new("actions", (3, 1), actions()).spanning(1, 3).aligned(Align::Leading),
        ];
        Self::new(name, app, grid(4), cells)
    }
}

fn grid(rows: usize) -> Grid {
    Grid::standard(rows, &[Auto, Fill, Auto, Auto], 8.0, 12.0)
}
