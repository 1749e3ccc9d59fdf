//! What comes of the person's presses.

use std::time::Duration;

use herald_api::action::{Action, ActionKind};
use herald_api::link::Link;
use herald_api::scene::{Card, Press, ReminderState, Slot};
use herald_api::{EventKind, Reply, Via, limits};

use crate::actions::Cause;
use crate::banner::{AfterOpening, Banner, Target};
use crate::closing::Closing;
use crate::{Center, Change, Effect, Now, ToDo};

const FAILURE_SHOWN_FOR: Duration = Duration::from_secs(4);
const LONGEST_FAILURE: usize = 100;

/// Typed text as it is kept; `None` if nothing was typed.
pub(crate) fn tidy(text: &str) -> Option<String> {
    let text = text.trim();
    (!text.is_empty()).then(|| text[..text.floor_char_boundary(limits::REPLY_TEXT)].to_owned())
}

pub(crate) fn shorten(reason: &str) -> String {
    reason.chars().take(LONGEST_FAILURE).collect()
}

/// Whether it may be made while the banner is busy with an action.
fn is_in_passing(press: &Press) -> bool {
    matches!(press, Press::Close | Press::Consent(_) | Press::Stack(_) | Press::Replay)
}

impl Banner {
    /// `revision` is that of the card which the person saw.
    pub(crate) fn heeds(&self, revision: u64, press: &Press) -> bool {
        let is_busy = self.attempt.as_ref().is_some_and(|it| it.is_pressed() || it.is_asking());
        revision >= self.pressable_since
            && self.opening.is_none()
            && (!is_busy || is_in_passing(press))
    }
}

impl Center {
    pub(crate) fn press(&mut self, slot: Slot, revision: u64, press: Press, via: Via, now: &Now) {
        let heeds = |banner: &Banner| banner.absence.is_none() && banner.heeds(revision, &press);
        if self.banners.get(&slot).is_some_and(heeds) {
            self.heed(slot, press, via, now);
        }
    }

    pub(crate) fn heed(&mut self, slot: Slot, press: Press, via: Via, now: &Now) {
        let banner = &self.banners[&slot];
        let (card, target) = (banner.card.clone(), banner.target.clone());
        let (is_petition, is_permission) = (banner.is_petition(), banner.is_permission());
        if !is_in_passing(&press) {
            self.attend(slot, now);
        }
        match press {
            Press::Close => {
                for slot in self.pressed_with(slot, &via) {
                    self.close(slot, Closing::Dismissed, now);
                }
            }
            Press::Link(url) => self.open(slot, &url, AfterOpening::Stay, now),
            Press::Body => match card.actions.iter().find(|it| it.is_on_click()) {
                Some(action) => self.attempt(slot, action.clone(), Cause::Press(via), now),
                None => self.follow(slot, target, via, now),
            },
            Press::Action(id) => {
                // Opening a reply's field is the desktop's business, and a press of its own follows.
                if let Some(action) = card.action(&id).filter(|it| it.kind != ActionKind::Reply) {
                    self.attempt(slot, action.clone(), Cause::Press(via), now);
                }
            }
            Press::Reply { action: id, text } => {
                let action = card.action(&id).filter(|it| it.kind == ActionKind::Reply);
                if let Some((action, text)) = action.zip(tidy(&text)) {
                    self.attempt(slot, action.clone(), Cause::Reply(text), now);
                }
            }
            Press::Answer { choices, text } => {
                self.answer(slot, &choices, text.as_deref(), via, now)
            }
            Press::Consent(Some(grant)) if is_permission => self.allow(slot, grant, via, now),
            Press::Consent(None) if is_permission => self.deny(slot, "", via, now),
            Press::Refuse { reason } if is_permission => self.deny(slot, &reason, via, now),
            Press::Refuse { .. } => {}
            Press::Visit => self.visit(slot),
            Press::Consent(grant) if is_petition => self.rule(slot, grant, via, now),
            Press::Consent(grant) => self.answer_consent(slot, grant, now),
            Press::Snooze(choice) => self.snooze_chosen(self.pressed_with(slot, &via), choice, now),
            Press::Remind => self.remind(slot),
            Press::Stack(press) => self.press_stack(slot, press, now),
            Press::Replay => {
                self.effects.push(Effect::Replay { slot, key: self.banners[&slot].key() })
            }
            // Only a display shows that the microphone is on, and is sure to be beside it.
            Press::Recorder(press) if via == Via::Banner => self.press_recorder(slot, press, now),
            Press::Recorder(_) => {}
        }
    }

    /// The banners that closing or snoozing this one goes for. Only a display has stacks.
    pub(crate) fn pressed_with(&self, slot: Slot, via: &Via) -> Vec<Slot> {
        if *via == Via::Banner { self.covered_by(slot) } else { vec![slot] }
    }

    fn follow(&mut self, slot: Slot, target: Option<Target>, via: Via, now: &Now) {
        match target {
            Some(Target::Link(url)) => {
                self.open(slot, &url, AfterOpening::Close { action_used: "open".to_owned() }, now);
            }
            Some(Target::Application) => {
                let action = Action::new("", "Open app", ActionKind::OpenApp);
                self.attempt(slot, action, Cause::Press(via), now);
            }
            None => {}
        }
    }

    pub(crate) fn open(&mut self, slot: Slot, url: &str, after: AfterOpening, now: &Now) {
        let Some(link) = Link::parse(url) else {
            let reason = "this link type is not allowed";
            if let AfterOpening::Stay = after {
                self.note(slot, format!("{url}: {reason}"));
            }
            return self.fail(slot, reason, now);
        };
        if let Some(banner) = self.banners.get_mut(&slot) {
            // A cloud agent's link is what to look at before answering.
            let is_asking = banner.provenance.relay.is_some() && banner.question.is_some();
            banner.opening = Some(if is_asking { AfterOpening::Stay } else { after });
            self.effects.push(Effect::Open { slot, link });
        }
    }

    /// A hook's question makes way for its client's own prompt. The agent's own has no other home.
    fn visit(&mut self, slot: Slot) {
        let place = self.place_for(&self.banners[&slot].provenance);
        let Some((place, banner)) = place.zip(self.banners.get_mut(&slot)) else { return };
        banner.opening = Some(match banner.provenance.hook {
            Some(_) => AfterOpening::Close { action_used: "Open".to_owned() },
            None => AfterOpening::Stay,
        });
        self.effects.push(Effect::Visit { slot: Some(slot), place: Box::new(place) });
    }

    pub(crate) fn opened(&mut self, slot: Slot, now: &Now) {
        let after = self.banners.get_mut(&slot).and_then(|banner| banner.opening.take());
        if let Some(AfterOpening::Close { action_used }) = after {
            self.finish(slot, &Action::new("", action_used, ActionKind::Url), now);
        }
    }

    fn remind(&mut self, slot: Slot) {
        let banner = &self.banners[&slot];
        let is_idle = banner.card.reminder != Some(ReminderState::Working);
        let Some(reminder) = banner.reminder.as_deref().filter(|_| is_idle) else { return };
        let title = reminder.title.clone().filter(|title| !title.trim().is_empty());
        let to_do = ToDo {
            key: banner.key(),
            title: title.unwrap_or_else(|| banner.title()),
            due: reminder.due.clone(),
            notes: banner.text("body"),
            url: banner.text("url"),
        };
        self.effects.push(Effect::File { slot, to_do });
        self.redraw(slot, |card| card.reminder = Some(ReminderState::Working));
    }

    pub(crate) fn filed(&mut self, slot: Slot) {
        self.redraw(slot, |card| settle_reminder(card, ReminderState::Added));
    }

    /// The action has done its job.
    pub(crate) fn finish(&mut self, slot: Slot, action: &Action, now: &Now) {
        let key = self.banners[&slot].key();
        self.announce(EventKind::Action, &key, now, |event| {
            (event.action_used, event.action_key) = (Some(action.label.clone()), action.key.clone())
        });
        if !action.keeps_open {
            self.close(slot, Closing::Used(action.label.clone()), now);
        }
    }

    /// `choices` are those that were picked along with it.
    pub(crate) fn record_reply(&mut self, slot: Slot, choices: &[String], text: String, now: &Now) {
        let voice = self.take_voice_reply(slot, &text);
        self.report_reply(slot, choices, Some(&text), voice.as_ref());
        let banner = &self.banners[&slot];
        let key = banner.key();
        let reply =
            Reply::new(key.app.clone(), key.id.clone(), banner.title(), text.clone(), now.wall);
        // A question keeps its own answer, for any number of readers, and so does the relay.
        let queued = banner.question.is_none() && banner.provenance.relay.is_none();
        self.store(Change::Replied { reply, queued, voice });
        self.announce(EventKind::Replied, &key, now, |event| event.text = Some(text));
    }

    pub(crate) fn note(&mut self, slot: Slot, note: String) {
        self.store(Change::Noted { key: self.banners[&slot].key(), note });
    }

    /// Leaves the banner up, to be tried again.
    pub(crate) fn fail(&mut self, slot: Slot, reason: &str, now: &Now) {
        let Some(banner) = self.banners.get_mut(&slot) else { return };
        banner.opening = None;
        self.redraw(slot, |card| {
            card.failure = Some(shorten(reason));
            settle_reminder(card, ReminderState::Failed);
        });
        self.failure_lines.set(slot, now.monotonic + FAILURE_SHOWN_FOR);
        self.beep();
    }
}

fn settle_reminder(card: &mut Card, outcome: ReminderState) {
    if card.reminder == Some(ReminderState::Working) {
        card.reminder = Some(outcome);
    }
}
