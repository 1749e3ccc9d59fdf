//! The end of a hook's wait: by an answer, by the person's return, or by the hook's going.

use herald_api::provenance::Provenance;
use herald_api::scene::Slot;
use herald_api::{Hold, SessionState};

use super::Tracked;
use super::statuses::Status;
use crate::banner::Banner;
use crate::lifetime::Closing;
use crate::{Center, Key, Now};

impl Center {
    /// The questions and statuses that hooks wait on.
    pub fn holds(&self) -> Vec<Key> {
        let hooked = self.hooked.iter().map(|slot| &self.banners[slot]);
        hooked.filter(|banner| banner.hold().is_some()).map(Banner::key).collect()
    }

    /// Of those that hide their client's prompt. False if the person is answering one, which stays.
    pub(crate) fn release_holds(&mut self, now: &Now) -> bool {
        let hides = |slot: &Slot| self.banners[slot].hold() == Some(&Hold::Away);
        let is_in_use =
            |slot: &Slot| self.is_attended(*slot) || self.unstored.hovered == Some(*slot);
        let (in_use, idle): (Vec<_>, Vec<_>) =
            self.hooked.iter().copied().filter(hides).partition(is_in_use);
        idle.into_iter().for_each(|slot| self.release(slot, true, now));
        in_use.is_empty()
    }

    /// Nothing would hear of an answer any more.
    pub(crate) fn drop_hold(&mut self, key: &Key, now: &Now) {
        let is_held = |slot: &Slot| self.banners[slot].hold().is_some();
        if let Some(slot) = self.slots.get(key).copied().filter(is_held) {
            self.release(slot, false, now);
        }
    }

    /// With `alerts`, a status says that the client now asks what the question did.
    fn release(&mut self, slot: Slot, alerts: bool, now: &Now) {
        let Some(banner) = self.banners.get(&slot) else { return };
        if banner.question.is_some() {
            return self.close(
                slot,
                if alerts { Closing::Released } else { Closing::Withdrawn },
                now,
            );
        }
        // The same status, less its Reply.
        let Some(mut record) = banner.record.as_deref().cloned() else { return };
        record.notification.buttons.iter_mut().for_each(|all| all.retain(|it| it.reply.is_none()));
        record.provenance.hook.iter_mut().for_each(|hook| hook.hold = None);
        record.notification.sound = Some(herald_api::sound::NONE.to_owned());
        let entry = self.entry_for(record);
        self.show(entry, false, now);
    }

    /// For any banner that has just closed.
    pub(crate) fn note_closing(&mut self, banner: &Banner, closing: &Closing, now: &Now) {
        let Provenance { session: Some(id), hook, .. } = &banner.provenance else { return };
        let Some(mut session) = self.roster.get(id).cloned() else { return };
        match (hook, &banner.question, closing) {
            (None, Some(_), _) => return self.announce_session(id, now),
            (Some(hook), Some(_), Closing::Answered(_)) => {
                session.blocked_on.retain(|call| Some(call) != hook.call.as_ref());
                if session.blocked_on.is_empty() {
                    session.enter(SessionState::Working, now);
                }
            }
            (Some(hook), Some(question), Closing::Released | Closing::TimedOut) => {
                let words =
                    format!("{} {}", question.title, question.body.as_deref().unwrap_or(""));
                let status = Status::new(SessionState::Waiting, Some(words), hook.call.clone());
                self.show_status(id, status, false, now);
            }
            // The client's reminder, if it sends one, is news again.
            (Some(_), Some(_), Closing::Withdrawn) => {
                session = Tracked { has_alerted: false, ..session }
            }
            (Some(_), None, Closing::Used(used)) if used == "reply" && banner.hold().is_some() => {
                session.enter(SessionState::Working, now);
                session.turn_began_at = Some(now.wall);
            }
            _ => {}
        }
        self.keep_session(session, now);
    }
}
