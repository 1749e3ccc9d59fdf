//! Drops a yes to a consent prompt that the person has not had time to see.

use std::collections::BTreeMap;
use std::time::Instant;

use herald_api::scene::{Press, Report, Slot};
use herald_render::Row;

use super::Columns;
use super::clicks::REACTION_TIME;
use crate::display::{Point, ScreenId};

#[derive(Default)]
pub(super) struct Guard {
    /// The banners that ask for consent, and since when each has been as it is.
    prompts: BTreeMap<Slot, (Sight, Instant)>,
    /// When the latest click or key began. Holding a button down does not wait the guard out.
    gesture: Option<Instant>,
}

/// All that counts as a change. Motion is no part of it.
#[derive(PartialEq)]
struct Sight {
    revision: u64,
    screen: ScreenId,
    row: Row,
    has_keyboard: bool,
}

impl Guard {
    pub(super) fn begin_gesture(&mut self, now: Instant) {
        self.gesture = Some(now);
    }

    pub(super) fn admits(&self, report: &Report) -> bool {
        let Report::Pressed { slot, revision, press: Press::Consent(Some(_)) } = report else {
            return true;
        };
        self.prompts.get(slot).zip(self.gesture).is_some_and(|((sight, since), gesture)| {
            sight.revision == *revision && gesture >= *since + REACTION_TIME
        })
    }
}

impl Columns {
    /// To be called once the display has taken up what was drawn.
    pub(super) fn watch_prompts(&mut self) {
        let (now, mut before) = ((self.clock)(), std::mem::take(&mut self.guard.prompts));
        for (&pane, tile) in &self.tiles {
            let rows = self.panes.on_screen(pane, Point::default()).map(|(_, rows)| rows);
            for row in rows.into_iter().flatten() {
                let card = self.views.get(&row.slot).map(|view| view.card());
                let Some(card) = card.filter(|card| card.consent.is_some()) else { continue };
                let has_keyboard = self.keyboard == Some(card.slot);
                let sight =
                    Sight { revision: card.revision, screen: tile.screen, row, has_keyboard };
                let unchanged = before.remove(&card.slot).filter(|(seen, _)| *seen == sight);
                self.guard.prompts.insert(card.slot, unchanged.unwrap_or((sight, now)));
            }
        }
    }
}
