//! Which banners have the best claim to the screen: first whatever the person is working on, then
//! what awaits them, then the rest, and the newer first within each.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use herald_api::scene::{Card, Overview, Pile, Scene, Slot, Stack};

use crate::Center;

/// More than the tallest screen holds. A scene costs the same however many banners are live.
const MOST_IN_A_COLUMN: usize = 64;
const MOST_ROWS: usize = 100;
/// A restart must not bury the screen under everything that was ever left unread.
const MOST_RESTORED: usize = 6;

impl Center {
    /// Changes whenever [`Self::scene`] does.
    pub fn generation(&self) -> u64 {
        self.unstored.generation
    }

    pub fn scene(&self) -> Scene {
        let mut scene = Scene {
            generation: self.generation(),
            focus: self.unstored.focus,
            overview: Overview {
                unread: self.banners.len(),
                is_muted: self.settings.mute_all_sounds,
                quiet_until: self.quiet.status().until.map(Into::into),
                stacking: self.settings.stacking.clone(),
                sessions: self.glances(),
            },
            idle_after: Some(Duration::from_secs(self.settings.away_after_seconds.into())),
            ..Scene::default()
        };
        self.list_cards(&mut scene);
        self.list_piles(&mut scene);
        scene
    }

    fn attended(&self) -> impl Iterator<Item = Slot> {
        let focused = self.unstored.focus.map(|request| request.slot);
        self.worked_on().chain(focused)
    }

    fn worked_on(&self) -> impl Iterator<Item = Slot> {
        distinct(self.unstored.composing.iter().rev().chain(self.engaged.iter().rev()).copied())
    }

    fn list_cards(&self, scene: &mut Scene) {
        let claims = self.attended().chain(self.present.iter().rev().map(|&(_, slot)| slot));
        scene.cards = self.cards(distinct(claims).take(MOST_IN_A_COLUMN));
        (scene.unlisted, scene.held) = (self.present.len() - scene.cards.len(), self.held.len());
    }

    fn list_piles(&self, scene: &mut Scene) {
        let columns = self.piles.columns();
        let mut heads: Vec<_> = (columns.values())
            .flat_map(|column| column.heads.iter().rev().take(MOST_IN_A_COLUMN).copied())
            .collect();
        heads.sort_by_key(|&head| Reverse(head));
        // What was restored is older than all else, and so comes last.
        let restored_through = self.unstored.restored_through.unwrap_or_default();
        let fresh = heads.partition_point(|&head| head > (false, restored_through));
        scene.has_held = !self.held.is_empty() || heads.len() > fresh + MOST_RESTORED;
        heads.truncate(fresh + MOST_RESTORED);

        let attended = self.attended().filter_map(|slot| Some(self.piles.of(slot)?.head()?.0));
        let claims = distinct(attended.chain(heads.into_iter().map(|(_, slot)| slot)));
        scene.piles = claims.filter_map(|head| self.pile(head)).collect();

        for (placement, column) in columns {
            let listed = scene.piles.iter().filter(|pile| pile.placement == *placement);
            let listed: usize = listed.map(|pile| pile.stack.map_or(1, |it| it.count)).sum();
            if column.count > listed {
                scene.overflow.insert(placement.clone(), column.count - listed);
            }
        }
    }

    fn pile(&self, head: Slot) -> Option<Pile> {
        let pile = self.piles.of(head)?;
        let drafts =
            self.worked_on().filter(|&slot| self.piles.of(slot).is_some_and(|it| it.id == pile.id));
        let cards = if pile.is_open {
            self.cards(distinct(pile.newest_first().take(MOST_ROWS).chain(drafts)))
        } else {
            // What the person is writing on stays on top, whatever arrives.
            let drafts = self.cards(drafts);
            if drafts.is_empty() { self.cards([head]) } else { drafts }
        };
        let stack = Stack { id: pile.id, count: pile.len(), is_open: pile.is_open };
        let placement = pile.head()?.1.clone();
        Some(Pile { placement, newest: head, cards, stack: pile.is_stack().then_some(stack) })
    }

    fn cards(&self, slots: impl IntoIterator<Item = Slot>) -> Vec<Arc<Card>> {
        slots.into_iter().map(|slot| self.banners[&slot].card.clone()).collect()
    }
}

fn distinct(slots: impl Iterator<Item = Slot>) -> impl Iterator<Item = Slot> {
    // There are few enough that a list is quicker than a set.
    let mut seen = Vec::with_capacity(MOST_IN_A_COLUMN);
    slots.filter(move |slot| {
        let is_new = !seen.contains(slot);
        seen.extend(is_new.then_some(*slot));
        is_new
    })
}
