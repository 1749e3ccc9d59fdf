//! Idleness from the compositor's timers, and the lock where the compositor tells of it.

use std::time::{Duration, Instant};

use herald_api::scene::Attention;
use smithay_client_toolkit::dispatch2::Dispatch2;
use smithay_client_toolkit::reexports::client::globals::GlobalList;
use smithay_client_toolkit::reexports::client::protocol::wl_seat::WlSeat;
use smithay_client_toolkit::reexports::client::{Connection, Proxy};
use smithay_client_toolkit::reexports::protocols::ext::idle_notify::v1::client::{
    ext_idle_notification_v1 as standard, ext_idle_notifier_v1::ExtIdleNotifierV1,
};

use super::protocols::hyprland_lock_notifier_v1::HyprlandLockNotifierV1;
use super::protocols::org_kde_kwin_idle::OrgKdeKwinIdle;
use super::protocols::{hyprland_lock_notification_v1 as lock, org_kde_kwin_idle_timeout as kde};
use super::state::{Queue, State, Unheard};

pub(super) struct AttentionWatch {
    notifier: Option<Notifier>,
    watched: Option<(WlSeat, Duration)>,
    timer: Option<Timer>,
    idle: Option<Idle>,
    is_locked: bool,
}

enum Notifier {
    Standard(ExtIdleNotifierV1),
    /// All that sway has before 1.8, and KWin before 5.27.
    Kde(OrgKdeKwinIdle),
}

enum Timer {
    Standard(standard::ExtIdleNotificationV1),
    Kde(kde::OrgKdeKwinIdleTimeout),
}

struct Idle {
    noticed: Instant,
    /// How long there had been no input by then.
    after: Duration,
    /// Only a timer that has run out tells of the next input, so it outlasts its replacement.
    replaced: Option<Timer>,
}

/// The user data of the objects that report here.
struct Watched;

impl AttentionWatch {
    pub(super) fn bind(list: &GlobalList, queue: &Queue) -> Self {
        if let Ok(notifier) = list.bind::<HyprlandLockNotifierV1, _, _>(queue, 1..=1, Unheard) {
            notifier.get_lock_notification(queue, Watched);
        }
        let standard = list.bind(queue, 1..=2, Unheard).map(Notifier::Standard);
        let notifier = standard.or_else(|_| list.bind(queue, 1..=1, Unheard).map(Notifier::Kde));
        Self { notifier: notifier.ok(), watched: None, timer: None, idle: None, is_locked: false }
    }

    pub(super) fn current(&self) -> Attention {
        Attention { is_idle: self.idle.is_some(), is_locked: self.is_locked }
    }

    pub(super) fn watch_idleness(&mut self, wanted: Option<(WlSeat, Duration)>, queue: &Queue) {
        if wanted == self.watched {
            return;
        }
        let replaced = self.timer.take();
        self.idle.take_if(|idle| {
            wanted.as_ref().is_none_or(|(_, after)| idle.after + idle.noticed.elapsed() < *after)
        });
        if let Some(idle) = self.idle.as_mut().filter(|idle| idle.replaced.is_none()) {
            idle.replaced = replaced;
        }
        if let (Some(notifier), Some((seat, after))) = (&self.notifier, &wanted) {
            self.timer = Some(notifier.start(seat, *after, queue));
        }
        self.watched = wanted;
    }

    fn set_idle(&mut self, is_idle: bool) {
        let after = self.watched.as_ref().filter(|_| is_idle).map(|&(_, after)| after);
        match after {
            Some(after) => {
                self.idle.get_or_insert(Idle { noticed: Instant::now(), after, replaced: None });
            }
            None => self.idle = None,
        }
    }
}

impl Notifier {
    fn start(&self, seat: &WlSeat, after: Duration, queue: &Queue) -> Timer {
        let after = after.as_millis().try_into().unwrap_or(u32::MAX);
        match self {
            // This one runs out even while a program keeps the screen awake.
            Self::Standard(it) if it.version() >= 2 => {
                Timer::Standard(it.get_input_idle_notification(after, seat, queue, Watched))
            }
            Self::Standard(it) => {
                Timer::Standard(it.get_idle_notification(after, seat, queue, Watched))
            }
            Self::Kde(it) => Timer::Kde(it.get_idle_timeout(seat, after, queue, Watched)),
        }
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        match self {
            Self::Standard(timer) => timer.destroy(),
            Self::Kde(timer) => timer.release(),
        }
    }
}

impl Dispatch2<standard::ExtIdleNotificationV1, State> for Watched {
    fn event(
        &self,
        state: &mut State,
        _: &standard::ExtIdleNotificationV1,
        event: standard::Event,
        _: &Connection,
        _: &Queue,
    ) {
        state.attention.set_idle(matches!(event, standard::Event::Idled));
    }
}

impl Dispatch2<kde::OrgKdeKwinIdleTimeout, State> for Watched {
    fn event(
        &self,
        state: &mut State,
        _: &kde::OrgKdeKwinIdleTimeout,
        event: kde::Event,
        _: &Connection,
        _: &Queue,
    ) {
        state.attention.set_idle(matches!(event, kde::Event::Idle));
    }
}

impl Dispatch2<lock::HyprlandLockNotificationV1, State> for Watched {
    fn event(
        &self,
        state: &mut State,
        _: &lock::HyprlandLockNotificationV1,
        event: lock::Event,
        _: &Connection,
        _: &Queue,
    ) {
        state.attention.is_locked = matches!(event, lock::Event::Locked);
    }
}
