//! Which banners have the best claim to the screen.

use herald_api::scene::Scene;

use crate::Center;

/// More than the tallest screen holds. A scene costs the same however many banners are live.
const MOST_CARDS: usize = 64;

impl Center {
    /// Changes whenever [`Self::scene`] does.
    pub fn generation(&self) -> u64 {
        self.unstored.generation
    }

    /// First whatever the person is working on, then what awaits them, then the rest; the newer
    /// goes first within each.
    pub fn scene(&self) -> Scene {
        let focus = self.unstored.focus;
        let claims = (self.unstored.composing.iter().rev())
            .chain(focus.iter().map(|request| &request.slot))
            .chain(self.waiting.iter().rev())
            .chain(self.banners.keys().rev());
        let mut slots = Vec::with_capacity(MOST_CARDS);
        for slot in claims {
            if slots.len() == MOST_CARDS {
                break;
            }
            if !slots.contains(&slot) {
                slots.push(slot);
            }
        }
        let cards: Vec<_> = slots
            .into_iter()
            .filter_map(|slot| self.banners.get(slot))
            .map(|it| it.card.clone())
            .collect();
        Scene {
            generation: self.generation(),
            unlisted: self.banners.len() - cards.len(),
            cards,
            focus,
            ..Scene::default()
        }
    }
}
