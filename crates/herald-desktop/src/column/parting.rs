//! Stands in for a card that was taken away in the middle of an answer.
//!
//! Were the keyboard handed back at once, the rest of the sentence and its Return would land in
//! the person's shell.

use std::sync::Arc;
use std::time::{Duration, Instant};

use herald_api::scene::{Card, Scene};
use herald_api::template::{BuiltinLook, Template};
use herald_render::{CardView, Key, KeyEvent};

use super::Column;

/// How long the person must have stopped typing.
const QUIET: Duration = Duration::from_secs(2);

pub(super) struct Parting {
    pub(super) notice: Arc<Card>,
    until: Instant,
}

impl Column {
    /// How long until [`Self::refresh`] has something to do without any event.
    pub(crate) fn time_to_refresh(&self) -> Option<Duration> {
        Some(self.parting.as_ref()?.until.saturating_duration_since(Instant::now()))
    }

    /// Adds the notice to `scene`, if the card that is being typed on has left it.
    pub(super) fn stand_in(&mut self, scene: &mut Scene) {
        let is_gone = |slot| scene.cards.iter().all(|card| card.slot != slot);
        self.parting.take_if(|parting| !is_gone(parting.notice.slot));
        if self.parting.is_none()
            && let Some(slot) = self.keyboard.filter(|&slot| self.is_mid_answer && is_gone(slot))
            && let Some(view) = self.views.get_mut(&slot)
        {
            let notice = Arc::new(notice_for(view.card()));
            *view = CardView::new(Arc::clone(&notice));
            view.focus();
            self.parting = Some(Parting { notice, until: Instant::now() + QUIET });
        }
        scene.cards.extend(self.parting.iter().map(|parting| Arc::clone(&parting.notice)));
    }

    /// Whether the notice took the key.
    pub(super) fn swallow(&mut self, event: &KeyEvent) -> bool {
        let keyboard = self.keyboard;
        let parting = self.parting.as_mut().filter(|it| keyboard == Some(it.notice.slot));
        let Some(parting) = parting else { return false };
        let is_last = matches!(event.key, Key::Enter | Key::Escape);
        parting.until = Instant::now() + if is_last { Duration::ZERO } else { QUIET };
        true
    }

    pub(super) fn end_parting_if_due(&mut self) {
        if let Some(Parting { notice, .. }) = self.parting.take_if(|it| it.until <= Instant::now())
        {
            self.scene.cards.retain(|card| card.slot != notice.slot);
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
        template: Arc::new(Template::builtin(&BuiltinLook::default())),
        fields: text.map(|(name, text)| (name.to_owned(), text.into())).into(),
        actions: Vec::new(),
        picture: None,
        has_target: false,
        prompt: None,
        failure: None,
        ..card.clone()
    }
}
