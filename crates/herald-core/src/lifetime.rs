//! How long a banner stays, and what stops its countdown.

use std::time::Duration;

use herald_api::scene::Slot;
use herald_api::{BannerSettings, Notification};

use crate::banner::Banner;
use crate::closing::Closing;
use crate::{Center, Now, Timer};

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

    pub(crate) fn set_composing(&mut self, slot: Slot, active: bool, now: &Now) {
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
}
