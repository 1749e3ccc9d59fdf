//! Describes the columns to a screen reader, and does what it asks.

use std::cmp::Reverse;

use accesskit::{Action, ActionData, ActionRequest, TreeUpdate};
use herald_api::scene::Report;

use super::Columns;
use super::tile::Content;
use crate::display::Screen;

impl Columns {
    /// Everything on `screens`, newest first.
    pub(crate) fn describe(&mut self, screens: &[Screen]) -> TreeUpdate {
        let mut tiles: Vec<_> = self.tiles.iter().collect();
        tiles.sort_by_key(|(_, tile)| Reverse(tile.pile().map(|pile| pile.newest)));
        for (&pane, tile) in tiles {
            let screen = screens.iter().find(|screen| screen.id == tile.screen);
            let origin = screen.and_then(|screen| self.panes.origin(pane, screen.origin));
            let Some(origin) = origin.map(|point| (point.x, point.y)) else { continue };
            match &tile.content {
                Content::Pile(view) => self.access.add_pile(pane, view, &self.views, origin),
                Content::Pill(view, _) => self.access.add_pill(pane, view, origin),
            }
        }
        self.access.finish()
    }

    pub(crate) fn has_keyboard(&self) -> bool {
        self.keyboard.is_some()
    }

    /// Acts on a node of the latest description.
    pub(crate) fn assist(&mut self, request: ActionRequest, report: &dyn Fn(Report)) {
        let Some((pane, handle)) = self.access.find(request.target_node) else { return };
        match (request.action, request.data) {
            (Action::Click, _) => {
                self.is_mid_answer = false;
                self.guard.begin_gesture((self.clock)());
                self.operate(pane, |tile, views| tile.press(views, &handle), report);
            }
            (Action::SetValue, Some(ActionData::Value(text))) => {
                handle.set_text(&mut self.renderer, &mut self.views, &text);
            }
            _ => {}
        }
    }
}
