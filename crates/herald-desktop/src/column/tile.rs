//! What one pane shows.

use std::time::Instant;

use herald_api::scene::{Pile, Report, Slot};
use herald_render::{CardViews, Cursor, Drawing, Easel, Handle, PileView, PillView, PointerEvent};

use super::layout::Corner;
use crate::display::ScreenId;

pub(super) struct Tile {
    pub(super) screen: ScreenId,
    pub(super) content: Content,
}

pub(super) enum Content {
    Pile(PileView),
    /// With the corner of the column that it ends.
    Pill(Box<PillView>, Corner),
}

impl Content {
    /// Whether this was `pile` when it was last laid out, though members may have come and gone.
    pub(super) fn showed(&self, pile: &Pile) -> bool {
        let Self::Pile(view) = self else { return false };
        let is_same_stack = view.pile().stack.zip(pile.stack).is_some_and(|(a, b)| a.id == b.id);
        is_same_stack || pile.cards.iter().any(|card| view.uses(card.slot))
    }
}

impl Tile {
    pub(super) fn pile(&self) -> Option<&Pile> {
        match &self.content {
            Content::Pile(view) => Some(view.pile()),
            Content::Pill(..) => None,
        }
    }

    pub(super) fn pile_view(&mut self) -> Option<&mut PileView> {
        match &mut self.content {
            Content::Pile(view) => Some(view),
            Content::Pill(..) => None,
        }
    }

    pub(super) fn holds(&self, slot: Slot) -> bool {
        self.pile().is_some_and(|pile| pile.cards.iter().any(|card| card.slot == slot))
    }

    pub(super) fn uses(&self, slot: Slot) -> bool {
        matches!(&self.content, Content::Pile(view) if view.uses(slot))
    }

    pub(super) fn needs_redraw(&self, views: &CardViews) -> bool {
        match &self.content {
            Content::Pile(view) => view.needs_redraw(views),
            Content::Pill(view, _) => view.needs_redraw(),
        }
    }

    pub(super) fn next_frame(&self, views: &CardViews) -> Option<Instant> {
        if let Content::Pile(view) = &self.content { view.next_frame(views) } else { None }
    }

    pub(super) fn draw(&mut self, easel: &mut Easel<'_>) -> Option<Drawing> {
        match &mut self.content {
            Content::Pile(view) => view.draw(easel),
            Content::Pill(view, _) => Some(view.draw(easel.renderer, &easel.look)),
        }
    }

    pub(super) fn pointer(&mut self, views: &mut CardViews, event: PointerEvent) -> Option<Report> {
        match &mut self.content {
            Content::Pile(view) => view.pointer(views, event),
            Content::Pill(view, _) => view.pointer(event),
        }
    }

    pub(super) fn press(&mut self, views: &mut CardViews, handle: &Handle) -> Option<Report> {
        match &mut self.content {
            Content::Pile(view) => view.press(views, handle),
            Content::Pill(view, _) => view.press(handle),
        }
    }

    pub(super) fn cursor(&self, views: &CardViews) -> Cursor {
        match &self.content {
            Content::Pile(view) => view.cursor(views),
            Content::Pill(view, _) => view.cursor(),
        }
    }
}
