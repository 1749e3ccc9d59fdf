//! Whether the person is at their desk, and what changes when they come and go.

use std::time::Duration;

use herald_api::scene::Attention;
use herald_api::{AwayReason, Presence, PresenceState, Time, support};

use crate::{Center, Change, Now};

/// Whoever has just sat down may be reaching for the banner that a hook waits on.
const TIME_TO_SETTLE: Duration = Duration::from_secs(30);

/// What the desktop has reported.
#[derive(Debug, Default)]
pub(crate) struct Desk {
    /// `None` without a display.
    attention: Option<Attention>,
    since: Option<Time>,
    /// Whether the desktop has said if there is a display. Until then nobody is known to be away.
    is_known: bool,
    /// When hooks that hold only while the person is away are to be let go.
    holds_end: Option<Duration>,
}

impl Center {
    pub fn presence(&self, now: &Now) -> Presence {
        let state = if self.is_away() { PresenceState::Away } else { PresenceState::Present };
        let mut presence = Presence::new(state, self.unstored.desk.since.unwrap_or(now.wall));
        presence.reason = self.away_reason();
        presence
    }

    fn away_reason(&self) -> Option<AwayReason> {
        match self.unstored.desk.attention {
            _ if self.is_set_away => Some(AwayReason::Set),
            None => Some(AwayReason::NoDisplay),
            Some(Attention { is_locked: true, .. }) => Some(AwayReason::Locked),
            Some(Attention { is_idle: true, .. }) => Some(AwayReason::Idle),
            Some(_) => None,
        }
    }

    pub(crate) fn is_away(&self) -> bool {
        self.away_reason().is_some()
    }

    /// While the person is known to be away: from when on they have seen nothing.
    pub(crate) fn gone_since(&self) -> Option<Time> {
        self.last_seen.filter(|_| self.is_set_away || self.unstored.desk.is_known)
    }

    fn update_last_seen(&mut self, now: &Now) {
        // Idleness is noticed only some time after it began.
        let is_idle = self.away_reason() == Some(AwayReason::Idle);
        let unnoticed = if is_idle { self.settings.away_after_seconds } else { 0 };
        let left = self.last_seen.unwrap_or(now.wall.minus(Duration::from_secs(unnoticed.into())));
        let last_seen = self.is_away().then_some(left);
        let earlier = std::mem::replace(&mut self.last_seen, last_seen);
        // Only rules read it, and without any, coming and going should not wake the disk.
        if earlier != self.last_seen && self.forwarding.in_force().next().is_some() {
            self.store(Change::LastSeenSet(self.last_seen));
        }
    }

    /// Whether banners are drawn with nobody to see them.
    pub(crate) fn is_display_unattended(&self) -> bool {
        self.unstored.desk.attention.is_some() && self.is_away()
    }

    pub(crate) fn begin_presence(&mut self, now: &Now) {
        self.unstored.desk.since = Some(now.wall);
        if !self.is_away() {
            self.unstored.desk.holds_end = Some(now.monotonic + TIME_TO_SETTLE);
        }
    }

    pub(crate) fn set_display(&mut self, has_one: bool, now: &Now) {
        let attention = has_one.then(|| self.unstored.desk.attention.unwrap_or_default());
        self.change_presence(TIME_TO_SETTLE, now, |it| {
            (it.unstored.desk.attention, it.unstored.desk.is_known) = (attention, true);
        });
    }

    pub(crate) fn set_attention(&mut self, attention: Attention, now: &Now) {
        let attention = self.unstored.desk.attention.and(Some(attention));
        self.change_presence(TIME_TO_SETTLE, now, |it| it.unstored.desk.attention = attention);
    }

    pub(crate) fn set_away(&mut self, is_away: bool, now: &Now) {
        self.store(Change::AwaySet(is_away));
        self.change_presence(Duration::ZERO, now, |it| it.is_set_away = is_away);
        self.announce_settings(support::OWN_APP.into(), "presence", now);
        self.end_holds(now);
    }

    fn change_presence(&mut self, grace: Duration, now: &Now, change: impl FnOnce(&mut Self)) {
        let (was_away, was_unattended) = (self.is_away(), self.is_display_unattended());
        let was_gone = self.gone_since().is_some();
        change(self);
        let is_away = self.is_away();
        if was_away != is_away {
            self.unstored.desk.since = Some(now.wall);
            self.unstored.desk.holds_end = (!is_away).then(|| now.monotonic + grace);
            self.next_generation();
            if is_away {
                self.show_watched(now);
            }
        }
        self.update_last_seen(now);
        if was_gone != self.gone_since().is_some() {
            self.reschedule_forwarding();
        }
        if was_unattended != self.is_display_unattended() {
            for slot in self.slots_where(|banner| banner.lifetime.is_some()) {
                self.sync_countdown(slot, now);
            }
        }
    }

    /// `None` with no hook waiting, so that an idle Herald is not woken for nothing.
    pub(crate) fn end_of_holds(&self) -> Option<Duration> {
        self.unstored.desk.holds_end.filter(|_| !self.holds().is_empty())
    }

    /// Gives the person, once they are back, the prompts that hooks have been hiding.
    pub(crate) fn end_holds(&mut self, now: &Now) {
        let is_due = |end: &mut Duration| *end <= now.monotonic;
        if self.unstored.desk.holds_end.take_if(is_due).is_some() && !self.release_holds(now) {
            self.unstored.desk.holds_end = Some(now.monotonic + TIME_TO_SETTLE);
        }
    }
}
