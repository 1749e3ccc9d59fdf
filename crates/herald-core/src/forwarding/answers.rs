//! An answer from the phone, which counts only if no other came first.

use herald_api::consent::{ALLOW, DENY, Grant};
use herald_api::relay::phone::{Asks, Given};
use herald_api::scene::Slot;
use herald_api::{Destination, Error, ErrorCode, Time, Via, limits};

use super::content;
use crate::closing::Closing;
use crate::presses::tidy;
use crate::{Center, Change, Key, Now};

/// One whose signature the daemon has found to be a paired phone's.
#[derive(Clone, Debug)]
pub struct PhoneAnswer {
    /// The relay's for it.
    pub id: String,
    pub key: Key,
    /// Tells the banner that the phone was shown from a later one with the same key.
    pub forwarded_at: Time,
    pub given: Given,
}

impl Center {
    /// The error is a conflict if the answer is too late.
    pub(crate) fn answer_by_phone(&mut self, answer: PhoneAnswer, now: &Now) -> Result<(), Error> {
        let PhoneAnswer { id, key, forwarded_at, given } = answer;
        let live = self.trails.get(&key).and_then(|it| it.forwarded.get(Destination::PHONE));
        let is_the_one = |_: &Slot| live == Some(&forwarded_at);
        let too_late = || Error::new(ErrorCode::Conflict, "it was settled before this answer came");
        let slot = self.slots.get(&key).copied().filter(is_the_one).ok_or_else(too_late)?;
        limits::fit("text", given.text.as_deref().map(str::trim), limits::REPLY_TEXT)?;

        self.take_given(slot, &given, now);
        if self.banners.contains_key(&slot) {
            return Err(Error::worded("choices", "that is not an answer that it takes"));
        }
        self.store(Change::AnsweredByPhone { key, forwarded_at, answer: id });
        Ok(())
    }

    /// Ignores what the phone was not offered.
    fn take_given(&mut self, slot: Slot, Given { choices, text }: &Given, now: &Now) {
        let (banner, text) = (&self.banners[&slot], text.as_deref());
        match (content::of(banner).asks, &banner.question) {
            (Some(Asks::Permission { can_allow: true, .. }), _) if *choices == [ALLOW] => {
                self.allow(slot, Grant::Once, Via::Phone, now)
            }
            (Some(Asks::Permission { .. }), _) if *choices == [DENY] => {
                self.deny(slot, text.unwrap_or_default(), Via::Phone, now)
            }
            (Some(Asks::Question { choices: offered, .. }), Some(_)) => {
                let index = |label| offered.iter().position(|it| it == label);
                if let Some(picked) = choices.iter().map(index).collect::<Option<Vec<_>>>() {
                    self.answer(slot, &picked, text, Via::Phone, now);
                }
            }
            (Some(Asks::Question { .. }), None) if choices.is_empty() => {
                let Some(text) = text.and_then(tidy) else { return };
                self.record_reply(slot, &[], text, now);
                self.close(slot, Closing::Replied, now);
            }
            _ => {}
        }
    }
}
