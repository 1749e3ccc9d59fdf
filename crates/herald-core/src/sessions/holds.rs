//! The end of a hook's wait: by an answer, by the person's return, or by the hook's going.

use herald_api::scene::Slot;
use herald_api::{Hold, sound};

use super::prompts::Stage;
use super::statuses::Status;
use crate::banner::Banner;
use crate::closing::Closing;
use crate::{Center, Key, Now};

impl Center {
    /// The questions and statuses that hooks wait on.
    pub fn holds(&self) -> Vec<Key> {
        let hooked = self.hooked.iter().map(|slot| &self.banners[slot]);
        hooked.filter(|banner| banner.provenance.hold().is_some()).map(Banner::key).collect()
    }

    /// Of those that hide their client's prompt. False if the person is answering one, which stays.
    pub(crate) fn release_holds(&mut self, now: &Now) -> bool {
        let hides = |slot: &Slot| self.banners[slot].provenance.hold() == Some(&Hold::Away);
        let is_in_use =
            |slot: &Slot| self.is_attended(*slot) || self.unstored.hovered == Some(*slot);
        let (in_use, idle): (Vec<_>, Vec<_>) =
            self.hooked.iter().copied().filter(hides).partition(is_in_use);
        for slot in idle {
            self.release(slot, now);
        }
        in_use.is_empty()
    }

    /// Nothing would hear of an answer any more.
    pub(crate) fn drop_hold(&mut self, key: &Key, now: &Now) {
        let is_held = |slot: &Slot| self.banners[slot].provenance.hold().is_some();
        if let Some(slot) = self.slots.get(key).copied().filter(is_held) {
            self.release(slot, now);
        }
    }

    fn release(&mut self, slot: Slot, now: &Now) {
        let Some(banner) = self.banners.get(&slot) else { return };
        if banner.question.is_some() {
            return self.close(slot, Closing::Released, now);
        }
        // The same status, less its Reply.
        let Some(mut record) = banner.record.as_deref().cloned() else { return };
        record.notification.buttons.get_or_insert_default().retain(|it| it.reply.is_none());
        record.notification.sound = Some(sound::NONE.to_owned());
        record.provenance.hook = Some(Default::default());
        let entry = self.entry_for(record);
        self.show(entry, false, now);
    }

    /// For any banner that has just closed.
    pub(crate) fn note_closing(&mut self, banner: &Banner, closing: &Closing, now: &Now) {
        let Some(mut session) = self.session_of(&banner.provenance).cloned() else { return };
        if banner.provenance.hook.is_none() {
            if banner.question.is_some() {
                self.announce_session(&session.id, now);
            }
            return;
        }
        let stage =
            banner.question.as_ref().map_or(Stage::Alerted, |it| Stage::Asked(it.id.clone()));
        let prompts = &mut session.turn.prompts;
        match (closing, &banner.question) {
            (Closing::Overtaken, _) => return,
            (Closing::Answered(_), _) => prompts.advance(&stage, &Stage::Answered),
            // The client has called its hook off, and so asks no more.
            (Closing::Withdrawn, _) => prompts.forget(&stage),
            (Closing::Released | Closing::TimedOut, Some(question)) => {
                prompts.advance(&stage, &Stage::Alerted);
                self.show_status(
                    &session,
                    Status::asking(&question.title, question.body.as_deref()),
                    now,
                );
            }
            (Closing::Replied, None) if banner.provenance.hold().is_some() => {
                session.begin_turn(now)
            }
            _ => prompts.advance(&stage, &Stage::Seen),
        }
        if banner.question.is_some() {
            session.follow_prompts(now);
        }
        self.keep_session(session, now);
    }
}
