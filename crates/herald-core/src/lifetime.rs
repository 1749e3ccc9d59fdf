//! How long a banner stays, and the ways in which it goes.

use std::time::Duration;

use herald_api::scene::Slot;
use herald_api::{Answer, AppId, DismissAll, Ending, EventKind, Notification, QuestionState};

use crate::banner::Banner;
use crate::{Center, Change, Key, Now};

/// The lifetime of a banner that is not persistent and has no time-out of its own.
const BRIEF: Duration = Duration::from_secs(8);
/// As good as forever, and safe to add to any clock.
const LONGEST_SECONDS: f64 = 1e9;

pub(crate) fn of(notification: &Notification) -> Option<Duration> {
    match notification.timeout {
        Some(seconds) if seconds > 0.0 => {
            Some(Duration::from_secs_f64(seconds.min(LONGEST_SECONDS)))
        }
        _ => (notification.persistent == Some(false)).then_some(BRIEF),
    }
}

/// Why a banner closes.
#[derive(Debug)]
pub(crate) enum Closing {
    Dismissed,
    Withdrawn,
    TimedOut,
    /// With what History says was used.
    Used(String),
    Answered(Answer),
}

impl Closing {
    fn as_recorded(&self) -> (Ending, Option<String>) {
        match self {
            Self::Dismissed | Self::Withdrawn => (Ending::Dismissed, None),
            Self::TimedOut => (Ending::Timeout, Some("timeout".to_owned())),
            Self::Used(label) => (Ending::Action, Some(label.clone())),
            Self::Answered(answer) if answer.choices.is_empty() => {
                (Ending::Action, Some("reply".to_owned()))
            }
            Self::Answered(answer) => (Ending::Action, Some(answer.choices.join(", "))),
        }
    }

    fn as_settled(&self) -> (QuestionState, Option<Answer>) {
        match self {
            Self::Dismissed | Self::Used(_) => (QuestionState::Dismissed, None),
            Self::Withdrawn => (QuestionState::Withdrawn, None),
            Self::TimedOut => (QuestionState::Expired, None),
            Self::Answered(answer) => (QuestionState::Answered, Some(answer.clone())),
        }
    }
}

impl Center {
    pub(crate) fn pass_time(&mut self, now: Now) {
        while let Some(slot) =
            self.countdowns.take_due(now.monotonic).or_else(|| self.expiries.take_due(now.wall))
        {
            self.close(slot, Closing::TimedOut, now);
        }
        while let Some(slot) = self.failure_lines.take_due(now.monotonic) {
            self.set_failure(slot, None);
        }
    }

    /// A banner that was meant to pass is stale once the daemon has been away.
    pub(crate) fn close_self_closing(&mut self, now: Now) {
        for slot in self.slots_where(|banner| banner.lifetime.is_some()) {
            self.close(slot, Closing::TimedOut, now);
        }
    }

    fn slots_where(&self, is_wanted: impl Fn(&Banner) -> bool) -> Vec<Slot> {
        self.banners.iter().filter(|(_, banner)| is_wanted(banner)).map(|(&slot, _)| slot).collect()
    }

    pub(crate) fn hover(&mut self, slot: Option<Slot>, now: Now) {
        let left = std::mem::replace(&mut self.unstored.hovered, slot);
        for slot in [left, slot].into_iter().flatten() {
            self.sync_countdown(slot, now);
        }
    }

    pub(crate) fn compose(&mut self, slot: Slot, active: bool, now: Now) {
        let Some(banner) = self.banners.get_mut(&slot) else { return };
        let composing = &mut self.unstored.composing;
        let changed = if active { composing.insert(slot) } else { composing.remove(&slot) };
        if changed {
            // Having written on a banner, the person gets its whole lifetime again.
            self.countdowns.clear(slot);
            banner.remaining = banner.lifetime;
            self.sync_countdown(slot, now);
            self.next_generation();
        }
    }

    /// Runs the countdown unless the person is attending to the banner.
    pub(crate) fn sync_countdown(&mut self, slot: Slot, now: Now) {
        let Some(banner) = self.banners.get_mut(&slot) else { return };
        if self.unstored.hovered == Some(slot) || self.unstored.composing.contains(&slot) {
            if let Some(deadline) = self.countdowns.clear(slot) {
                banner.remaining = Some(deadline.saturating_sub(now.monotonic));
            }
        } else if let Some(remaining) = banner.remaining.take() {
            self.countdowns.set(slot, now.monotonic + remaining);
        }
    }

    pub(crate) fn dismiss(&mut self, key: &Key, now: Now) {
        self.unstored.expected.remove(key);
        if let Some(&slot) = self.slots.get(key) {
            self.close(slot, Closing::Dismissed, now);
        }
    }

    pub(crate) fn dismiss_all(&mut self, which: &DismissAll, now: Now) {
        let covers = |app: &AppId, group: &Option<String>| {
            let group = group.as_deref().filter(|it| !it.is_empty()).unwrap_or(app.as_str());
            which.app.as_ref().is_none_or(|it| it == app)
                && which.group.as_ref().is_none_or(|it| it == group)
        };
        self.unstored.expected.retain(|key, expected| !covers(&key.app, &expected.group));
        for slot in self.slots_where(|banner| covers(&banner.card.app, &banner.group)) {
            self.close(slot, Closing::Dismissed, now);
        }
    }

    /// Sweeping noise away must not take with it a question, perhaps unseen, or a draft.
    pub(crate) fn clear(&mut self, now: Now) {
        let composing = &self.unstored.composing;
        for slot in
            self.slots_where(|it| it.question.is_none() && !composing.contains(&it.card.slot))
        {
            self.close(slot, Closing::Dismissed, now);
        }
    }

    pub(crate) fn close(&mut self, slot: Slot, closing: Closing, now: Now) {
        let Some(banner) = self.banners.remove(&slot) else { return };
        let key = banner.key();
        self.slots.remove(&key);
        self.waiting.remove(&slot);
        self.unstored.composing.remove(&slot);
        self.unstored.focus.take_if(|request| request.slot == slot);
        self.forget_deadlines(slot);
        self.next_generation();

        if let Some(mut question) = banner.question {
            (question.state, question.answer) = closing.as_settled();
            self.store(Change::Settled(question.clone()));
            self.announce(EventKind::Question, &key, now, |event| event.question = Some(question));
        }
        let (ending, action_used) = closing.as_recorded();
        self.store(Change::Closed {
            key: key.clone(),
            at: now.wall,
            ending: ending.clone(),
            action_used: action_used.clone(),
        });
        self.announce(EventKind::Closed, &key, now, |event| {
            event.ended = Some(ending);
            event.action_used = action_used;
        });
    }

    pub(crate) fn forget_deadlines(&mut self, slot: Slot) {
        self.countdowns.clear(slot);
        self.failure_lines.clear(slot);
        self.expiries.clear(slot);
    }
}
