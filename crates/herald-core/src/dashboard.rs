//! The live banners as the dashboard lists them: one by one, on screen or not.

use std::collections::BTreeSet;
use std::sync::Arc;

use herald_api::scene::{Card, Press, Slot};
use herald_api::{Error, ErrorCode, Via, limits};

use crate::banner::Banner;
use crate::{Absence, Center, Effect, Now, Outcome};

/// The start of a list, and how long all of it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub first: Vec<Glimpse>,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Glimpse {
    pub card: Arc<Card>,
    pub absence: Option<Absence>,
    /// The first revision to offer what this one does. It holds still while only the words change.
    pub pressable_since: u64,
}

impl From<&Banner> for Glimpse {
    fn from(&Banner { ref card, absence, pressable_since, .. }: &Banner) -> Self {
        Self { card: card.clone(), absence, pressable_since }
    }
}

impl Center {
    /// Those that await the person, longest waiting first.
    pub fn waiting(&self, most: usize) -> Listing {
        let mut slots: Vec<_> = self.awaiting().into_iter().collect();
        slots.sort_by_key(|slot| self.banners[slot].card.delivered_at);
        self.listing(slots.len(), slots.into_iter().take(most))
    }

    pub fn waiting_count(&self) -> usize {
        self.awaiting().len()
    }

    /// The newest of the rest, and any older one whose action the person is dealing with.
    pub fn not_waiting(&self, most: usize) -> Listing {
        let awaiting = self.awaiting();
        let is_other = |slot: &&Slot| !awaiting.contains(slot);
        let newest = self.banners.keys().rev().filter(is_other).take(most);
        let slots: BTreeSet<_> = newest.chain(self.engaged.iter().filter(is_other)).collect();
        self.listing(self.banners.len() - awaiting.len(), slots.into_iter().rev().copied())
    }

    /// Takes no longer for there being many banners that await nothing.
    fn awaiting(&self) -> BTreeSet<Slot> {
        let present = self.present.range((true, Slot::default())..).map(|&(_, slot)| slot);
        let hooked = self.hooked.iter().filter(|slot| self.banners[slot].awaits_the_person());
        present
            .chain(self.questions.iter().chain(hooked).copied())
            .chain(self.follow_up_asking())
            .collect()
    }

    fn listing(&self, count: usize, slots: impl Iterator<Item = Slot>) -> Listing {
        Listing { first: slots.map(|slot| Glimpse::from(&self.banners[&slot])).collect(), count }
    }

    /// Unlike a display, a page can be told that its press came to nothing.
    pub(crate) fn press_in_dashboard(
        &mut self,
        mut slot: Slot,
        revision: u64,
        press: Press,
        now: &Now,
    ) -> Result<Outcome, Error> {
        let banner = self.banners.get(&slot).filter(|banner| banner.heeds(revision, &press));
        let is_absent = banner.ok_or_else(stale_press)?.absence.is_some();
        let is_answer = matches!(press, Press::Answer { .. } | Press::Refuse { .. });
        check_typing(&press)?;
        // Only a banner that is present can run an action, or ask about one.
        if is_absent && !is_answer && !matches!(press, Press::Close | Press::Snooze(_)) {
            slot = self.set_absence(slot, None, now);
        }
        self.heed(slot, press, Via::Dashboard, now);
        if is_answer && self.banners.contains_key(&slot) {
            return Err(Error::worded("press.answer.text", "give an answer first"));
        }

        let opening = self.effects.iter().position(|it| matches!(it, Effect::Open { .. }));
        let Some(Effect::Open { link, .. }) = opening.map(|at| self.effects.remove(at)) else {
            return Ok(Outcome::default());
        };
        self.opened(slot, now);
        Ok(Outcome { link: Some(link), ..Outcome::default() })
    }
}

/// A banner's own field takes no more than fits, where a page's takes whatever is pasted.
fn check_typing(press: &Press) -> Result<(), Error> {
    let (field, text) = match press {
        Press::Reply { text, .. } if text.trim().is_empty() => {
            return Err(Error::worded("press.reply.text", "type a reply first"));
        }
        Press::Reply { text, .. } => ("press.reply.text", text),
        Press::Answer { text: Some(text), .. } => ("press.answer.text", text),
        Press::Refuse { reason } => ("press.refuse.reason", reason),
        _ => return Ok(()),
    };
    let (size, most) = (text.trim().len(), limits::REPLY_TEXT);
    if size > most {
        return Err(Error::worded(field, format!("shorten this from {size} bytes to {most}")));
    }
    Ok(())
}

/// The refusal of a press on a banner that is no longer as the person saw it.
pub fn stale_press() -> Error {
    Error::new(ErrorCode::Conflict, "that banner has changed or closed, so nothing was pressed")
}
