//! What comes of the person's presses.

use std::time::Duration;

use herald_api::action::{Action, ActionKind};
use herald_api::link::Link;
use herald_api::scene::{Card, Press, ReminderState, Slot};
use herald_api::{EventKind, Reply, Via, limits};

use crate::banner::AfterOpening;
use crate::lifetime::Closing;
use crate::{Center, Change, Effect, Now, ToDo};

const FAILURE_SHOWN_FOR: Duration = Duration::from_secs(4);
const LONGEST_FAILURE: usize = 100;

/// Typed text as it is kept; `None` if nothing was typed.
pub(crate) fn tidy(text: &str) -> Option<String> {
    let text = text.trim();
    (!text.is_empty()).then(|| text[..text.floor_char_boundary(limits::REPLY_TEXT)].to_owned())
}

impl Center {
    pub(crate) fn press(&mut self, slot: Slot, revision: u64, press: Press, via: Via, now: &Now) {
        let Some(banner) = self.banners.get(&slot) else { return };
        if revision < banner.pressable_since || banner.opening.is_some() || banner.absence.is_some()
        {
            return;
        }
        // A terminal lists banners one by one.
        let covered = || if via == Via::Banner { self.covered_by(slot) } else { vec![slot] };
        match press {
            Press::Close => {
                covered().into_iter().for_each(|slot| self.close(slot, Closing::Dismissed, now))
            }
            Press::Link(url) => self.open(slot, &url, AfterOpening::Stay, now),
            Press::Body => {
                if let Some(url) = banner.url.clone() {
                    self.open(
                        slot,
                        &url,
                        AfterOpening::Close { action_used: "open".to_owned() },
                        now,
                    );
                }
            }
            Press::Action(id) => {
                if let Some(action) = banner.card.action(&id).cloned() {
                    self.run(slot, action, now);
                }
            }
            Press::Reply { action: id, text } => {
                if banner.card.action(&id).is_some_and(|action| action.kind == ActionKind::Reply)
                    && let Some(text) = tidy(&text)
                {
                    self.record_reply(slot, text, now);
                    self.close(slot, Closing::Used("reply".to_owned()), now);
                }
            }
            Press::Answer { choices, text } => {
                self.answer(slot, &choices, text.as_deref(), via, now)
            }
            Press::Snooze(choice) => self.snooze_chosen(covered(), choice, now),
            Press::Consent(_) => {}
            Press::Remind => self.remind(slot),
            Press::Stack(press) => self.press_stack(slot, press, now),
        }
    }

    fn run(&mut self, slot: Slot, action: Action, now: &Now) {
        let reason = match action.kind {
            ActionKind::Dismiss => return self.finish(slot, action.label, now),
            ActionKind::Url => {
                let after = AfterOpening::Close { action_used: action.label };
                return self.open(slot, &action.url.unwrap_or_default(), after, now);
            }
            // Opening the field or the menu is the desktop's business, and a press of its own follows.
            ActionKind::Reply | ActionKind::Snooze => return,
            ActionKind::OpenApp => "no installed application found".to_owned(),
            ActionKind::Callback => "this Herald does not send callbacks".to_owned(),
            ActionKind::Command | ActionKind::Script | ActionKind::Shortcut => {
                format!("commands are not allowed for {}", self.banners[&slot].card.app_name)
            }
        };
        if action.kind == ActionKind::OpenApp {
            self.note(slot, format!("{}: {reason}", action.label));
        }
        self.fail(slot, &reason, now);
    }

    fn open(&mut self, slot: Slot, url: &str, after: AfterOpening, now: &Now) {
        let Some(link) = Link::parse(url) else {
            let reason = "this link type is not allowed";
            if let AfterOpening::Stay = after {
                self.note(slot, format!("{url}: {reason}"));
            }
            return self.fail(slot, reason, now);
        };
        if let Some(banner) = self.banners.get_mut(&slot) {
            banner.opening = Some(after);
            self.effects.push(Effect::Open { slot, link });
        }
    }

    pub(crate) fn opened(&mut self, slot: Slot, now: &Now) {
        let after = self.banners.get_mut(&slot).and_then(|banner| banner.opening.take());
        if let Some(AfterOpening::Close { action_used }) = after {
            self.finish(slot, action_used, now);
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
            url: banner.url.clone(),
        };
        self.effects.push(Effect::File { slot, to_do });
        self.redraw(slot, |card| card.reminder = Some(ReminderState::Working));
    }

    pub(crate) fn filed(&mut self, slot: Slot) {
        self.redraw(slot, |card| settle_reminder(card, ReminderState::Added));
    }

    fn finish(&mut self, slot: Slot, action_used: String, now: &Now) {
        let key = self.banners[&slot].key();
        self.announce(EventKind::Action, &key, now, |event| {
            event.action_used = Some(action_used.clone())
        });
        self.close(slot, Closing::Used(action_used), now);
    }

    pub(crate) fn record_reply(&mut self, slot: Slot, text: String, now: &Now) {
        let banner = &self.banners[&slot];
        let key = banner.key();
        let reply =
            Reply::new(key.app.clone(), key.id.clone(), banner.title(), text.clone(), now.wall);
        // A question keeps its own answer, for any number of readers.
        self.store(Change::Replied { reply, queued: banner.question.is_none() });
        self.announce(EventKind::Replied, &key, now, |event| event.text = Some(text));
    }

    fn note(&mut self, slot: Slot, note: String) {
        self.store(Change::Noted { key: self.banners[&slot].key(), note });
    }

    /// Leaves the banner up, to be tried again.
    pub(crate) fn fail(&mut self, slot: Slot, reason: &str, now: &Now) {
        let Some(banner) = self.banners.get_mut(&slot) else { return };
        banner.opening = None;
        self.redraw(slot, |card| {
            card.failure = Some(reason.chars().take(LONGEST_FAILURE).collect());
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
