//! Stands in for a card that was taken away in the middle of an answer.
//!
//! Were the keyboard handed back at once, the rest of the sentence and its Return would land in
//! the person's shell.

use std::sync::Arc;
use std::time::{Duration, Instant};

use herald_api::scene::{Card, Pile, Placement, Scene, Slot};
use herald_api::template::{BuiltinLook, Template};
use herald_render::{CardView, Key, KeyEvent};

use super::tile::Tile;
use super::{Columns, card_in};

/// How long the person must have stopped typing.
const QUIET: Duration = Duration::from_secs(2);

pub(super) struct Parting {
    notice: Arc<Card>,
    placement: Placement,
    until: Instant,
}

impl Columns {
    pub(super) fn end_of_parting(&self) -> Option<Instant> {
        Some(self.parting.as_ref()?.until)
    }

    /// Adds the notice to `scene`, if the card that is being typed on has left it.
    pub(super) fn stand_in(&mut self, scene: &mut Scene) {
        let is_gone = |slot| card_in(scene, slot).is_none();
        self.parting.take_if(|parting| !is_gone(parting.notice.slot));
        if self.parting.is_none()
            && let Some(slot) = self.keyboard.filter(|&slot| self.is_mid_answer && is_gone(slot))
            && let Some(pile) = self.tiles.values().find(|it| it.holds(slot)).and_then(Tile::pile)
            && let Some(view) = self.views.get_mut(&slot)
        {
            let notice = Arc::new(notice_for(view.card()));
            *view = CardView::new(Arc::clone(&notice));
            view.focus();
            let placement = pile.placement.clone();
            self.parting = Some(Parting { notice, placement, until: (self.clock)() + QUIET });
        }
        scene.piles.extend(self.parting.iter().map(|Parting { notice, placement, .. }| Pile {
            placement: placement.clone(),
            newest: notice.slot,
            cards: vec![Arc::clone(notice)],
            stack: None,
        }));
    }

    pub(super) fn is_parting(&self, slot: Slot) -> bool {
        self.parting.as_ref().is_some_and(|parting| parting.notice.slot == slot)
    }

    /// Whether the notice took the key.
    pub(super) fn swallow(&mut self, event: &KeyEvent) -> bool {
        let keyboard = self.keyboard;
        let parting = self.parting.as_mut().filter(|it| keyboard == Some(it.notice.slot));
        let Some(parting) = parting else { return false };
        let is_last = matches!(event.key, Key::Enter | Key::Escape);
        parting.until = (self.clock)() + if is_last { Duration::ZERO } else { QUIET };
        true
    }

    pub(super) fn end_parting_if_due(&mut self) {
        let now = (self.clock)();
        if let Some(Parting { notice, .. }) = self.parting.take_if(|it| it.until <= now) {
            self.scene.piles.retain(|pile| pile.newest != notice.slot);
            self.views.remove(&notice.slot);
            self.is_scene_new = true;
        }
    }
}

fn notice_for(card: &Card) -> Card {
    let text = [
        ("title", "No longer needed"),
        ("body", "This closed while you were typing, and nothing was sent."),
    ];
    Card {
        slot: card.slot,
        revision: card.revision,
        app: card.app.clone(),
        app_name: card.app_name.clone(),
        icon: card.icon.clone(),
        delivered_at: card.delivered_at,
        ..Template::builtin(&BuiltinLook::default()).into_card(&text)
    }
}
