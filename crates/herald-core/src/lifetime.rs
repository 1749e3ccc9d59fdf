//! How long a banner stays, and the ways in which it goes.

use std::time::Duration;

use herald_api::relay::phone::{Settled, Settlement};
use herald_api::scene::Slot;
use herald_api::{
    Answer, AppId, BannerSettings, DismissAll, Ending, EventKind, Notification, QuestionState,
};

use crate::banner::{Banner, group_or_app};
use crate::{Absence, Center, Change, Key, Now, Timer};

/// The lifetime of a banner that is not persistent and has no time-out of its own.
const BRIEF: Duration = Duration::from_secs(8);
/// As good as forever, and safe to add to any clock.
const LONGEST_SECONDS: f64 = 1e9;

/// The notification's own `timeout` and `persistent` each beat the app's.
pub(crate) fn of(notification: &Notification, app: &BannerSettings) -> Option<Duration> {
    let seconds = notification.timeout.unwrap_or(app.timeout);
    if seconds > 0.0 {
        return Some(Duration::from_secs_f64(seconds.min(LONGEST_SECONDS)));
    }
    (!notification.persistent.unwrap_or(app.persistent)).then_some(BRIEF)
}

/// Why a banner closes.
#[derive(Debug)]
pub(crate) enum Closing {
    Dismissed,
    Withdrawn,
    /// Withdrawn so that its client can ask for itself.
    Released,
    /// Withdrawn by a later event of its session.
    Overtaken,
    TimedOut,
    /// With what History says was used.
    Used(String),
    Replied,
    Answered(Answer),
}

impl Closing {
    fn as_recorded(&self) -> (Ending, Option<String>) {
        match self {
            Self::Dismissed | Self::Withdrawn | Self::Released | Self::Overtaken => {
                (Ending::Dismissed, None)
            }
            Self::TimedOut => (Ending::Timeout, Some("timeout".to_owned())),
            Self::Used(label) => (Ending::Action, Some(label.clone())),
            Self::Replied => (Ending::Action, Some("reply".to_owned())),
            Self::Answered(answer) if answer.choices.is_empty() => {
                (Ending::Action, Some("reply".to_owned()))
            }
            Self::Answered(answer) => (Ending::Action, Some(answer.choices.join(", "))),
        }
    }

    fn as_settled(&self) -> (QuestionState, Option<Answer>) {
        match self {
            Self::Dismissed | Self::Used(_) | Self::Replied => (QuestionState::Dismissed, None),
            Self::Withdrawn | Self::Released | Self::Overtaken => (QuestionState::Withdrawn, None),
            Self::TimedOut => (QuestionState::Expired, None),
            Self::Answered(answer) => (QuestionState::Answered, Some(answer.clone())),
        }
    }

    /// As a phone is told of it. What the person typed stays here.
    fn as_forwarded(&self, now: &Now) -> Settled {
        let (state, answer) = self.as_settled();
        let how = match (self, state) {
            (Self::Replied | Self::Answered(_), _) => Settlement::Answered,
            (_, QuestionState::Withdrawn) => Settlement::Withdrawn,
            (_, QuestionState::Expired) => Settlement::Expired,
            _ => Settlement::Dismissed,
        };
        let answer = answer.map(|it| Answer::new(it.choices, None, it.via, it.at));
        Settled { how, at: now.wall, answer }
    }
}

impl Center {
    pub(crate) fn pass_time(&mut self, now: &Now) {
        while let Some(slot) =
            self.countdowns.take_due(now.monotonic).or_else(|| self.expiries.take_due(now.wall))
        {
            self.close(slot, Closing::TimedOut, now);
        }
        while let Some(slot) = self.failure_lines.take_due(now.monotonic) {
            self.redraw(slot, |card| card.failure = None);
        }
        if self.quiet.refresh(now) {
            self.next_generation();
            if !self.quiet.status().banners {
                self.release_awaited(now);
            }
        }
        self.wake_snoozed(now);
        self.end_holds(now);
        self.fire_follow_ups(now);
    }

    /// A banner that was meant to pass is stale once the daemon has been away, unless the person
    /// has yet to be shown it, as may be so of a relayed one, or its follow-up has yet to run.
    pub(crate) fn close_self_closing(&mut self, now: &Now) {
        let restored_through = self.unstored.restored_through.unwrap_or_default();
        let is_stale = |it: &Banner| {
            let has_work_left =
                |lifetime| it.follow_up.as_ref().is_some_and(|plan| plan.is_due_within(lifetime));
            it.lifetime.is_some_and(|lifetime| !has_work_left(lifetime))
                && it.absence.is_none()
                && it.provenance.relay.is_none()
                && it.card.slot <= restored_through
        };
        for slot in self.slots_where(is_stale) {
            self.close(slot, Closing::TimedOut, now);
        }
    }

    pub(crate) fn hover(&mut self, slot: Option<Slot>, now: &Now) {
        let left = std::mem::replace(&mut self.unstored.hovered, slot);
        for slot in [left, slot].into_iter().flatten() {
            self.sync_countdown(slot, now);
        }
    }

    pub(crate) fn compose(&mut self, slot: Slot, active: bool, now: &Now) {
        if self.banners.get(&slot).is_none_or(|it| it.absence.is_some()) {
            return;
        }
        let composing = &mut self.unstored.composing;
        let changed = if active { composing.insert(slot) } else { composing.remove(&slot) };
        if changed {
            self.restart_countdown(slot, now);
            self.next_generation();
        }
        if active {
            self.attend(slot, now);
        }
    }

    /// The person has seen the banner, so it needs no follow-up, unless that is asking already.
    pub(crate) fn attend(&mut self, slot: Slot, now: &Now) {
        let banner = &self.banners[&slot];
        if banner.asks_unprompted() {
            return;
        }
        if banner.attempt.as_ref().is_some_and(|it| !it.is_pressed()) {
            self.set_attempt(slot, None, None, now);
        }
        self.set_timer(slot, Timer::Cancelled);
    }

    /// Having dealt with a banner, the person gets its whole lifetime again.
    pub(crate) fn restart_countdown(&mut self, slot: Slot, now: &Now) {
        self.countdowns.clear(slot);
        if let Some(banner) = self.banners.get_mut(&slot) {
            banner.remaining = banner.lifetime;
        }
        self.sync_countdown(slot, now);
    }

    /// Runs the countdown unless the person is attending to the banner, or cannot.
    pub(crate) fn sync_countdown(&mut self, slot: Slot, now: &Now) {
        let is_unseen = self.is_display_unattended() || self.undisplayed.contains(&slot);
        let Some(banner) = self.banners.get_mut(&slot).filter(|it| it.absence.is_none()) else {
            return;
        };
        if is_unseen
            || self.unstored.hovered == Some(slot)
            || self.unstored.composing.contains(&slot)
            || banner.attempt.is_some()
        {
            if let Some(deadline) = self.countdowns.clear(slot) {
                banner.remaining = Some(deadline.saturating_sub(now.monotonic));
            }
        } else if let Some(remaining) = banner.remaining.take() {
            self.countdowns.set(slot, now.monotonic + remaining);
        }
    }

    pub(crate) fn dismiss(&mut self, key: &Key, now: &Now) {
        self.unstored.expected.remove(key);
        self.hush(key);
        if let Some(&slot) = self.slots.get(key) {
            self.close(slot, Closing::Dismissed, now);
        }
    }

    /// `token` is the sender's, if it has one.
    pub(crate) fn dismiss_all(&mut self, which: &DismissAll, token: Option<&str>, now: &Now) {
        let covers = |app: &AppId, group: &Option<String>| {
            let group = group_or_app(group.as_deref(), app);
            which.app.as_ref().is_none_or(|it| it == app)
                && which.group.as_ref().is_none_or(|it| it == group)
        };
        self.unstored.expected.retain(|key, expected| !covers(&key.app, &expected.group));
        let is_covered = |it: &Banner| covers(&it.card.app, &it.group) && it.is_open_to(token);
        for slot in self.slots_where(is_covered) {
            self.close(slot, Closing::Dismissed, now);
        }
        if which.app.is_some() { self.hush_where(covers) } else { self.hush_all_without_a_banner() }
    }

    /// Sweeping noise away must not take with it a question, perhaps unseen, a draft, or what the
    /// person has put off until later.
    pub(crate) fn clear(&mut self, now: &Now) {
        let is_noise = |it: &Banner| {
            !it.awaits_the_person()
                && !self.is_attended(it.card.slot)
                && it.absence.and_then(Absence::snoozed_until).is_none()
        };
        for slot in self.slots_where(is_noise) {
            self.close(slot, Closing::Dismissed, now);
        }
        self.hush_all_without_a_banner();
    }

    pub(crate) fn close(&mut self, slot: Slot, closing: Closing, now: &Now) {
        let Some(banner) = self.leave(slot) else { return };
        let key = banner.key();
        self.let_go(slot);
        // A brief banner may be gone before its turn to speak has come.
        if banner.question.is_some() || !matches!(closing, Closing::TimedOut) {
            self.hush(&key);
        }

        if let Some(mut question) = banner.question.clone() {
            (question.state, question.answer) = closing.as_settled();
            self.report_unanswered(&question);
            self.store(Change::Settled(question.clone()));
            self.announce(EventKind::Question, &key, now, |event| event.question = Some(question));
        }
        self.close_record(key, &closing, now);
        self.end_trail(banner.key(), closing.as_forwarded(now));
        self.note_closing(&banner, &closing, now);
        self.report_closing(&banner, &closing);
    }

    pub(crate) fn close_record(&mut self, key: Key, closing: &Closing, now: &Now) {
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
}
