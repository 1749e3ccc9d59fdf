//! Everything that can happen to the center.

use std::path::PathBuf;
use std::time::Duration;

use herald_api::scene::{Press, Slot};
use herald_api::{AppId, Ask, DismissAll, Notification, NotificationId, Time, Via};

#[derive(Clone, Debug)]
pub enum Input {
    /// Time has passed. Every other input implies this one.
    Tick,
    /// The daemon has just started.
    Started,

    /// A notification is on its way, once its picture has loaded.
    Expect {
        key: Key,
        group: Option<String>,
        ticket: Ticket,
    },
    /// An expected notification will not come after all.
    Abandon {
        key: Key,
        ticket: Ticket,
    },
    Deliver(Box<Delivery>),
    Dismiss(Key),
    DismissAll(DismissAll),

    Ask(Box<Asking>),
    Withdraw(NotificationId),
    /// The person wants the keyboard on the longest-waiting question.
    Focus,

    Pressed {
        slot: Slot,
        revision: u64,
        press: Press,
        via: Via,
    },
    /// The person wants the column cleared of whatever is not waiting on them.
    Clear,
    Hovered(Option<Slot>),
    Composing {
        slot: Slot,
        active: bool,
    },
    /// The link of an [`Effect::Open`](crate::Effect::Open) has been handed to the desktop.
    Opened(Slot),
    /// What a press set off did not work.
    Failed {
        slot: Slot,
        reason: String,
    },
}

/// The time of an input.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// For whatever is stored, since it outlives a restart.
    pub wall: Time,
    /// For countdowns, which must not jump when the clock is set. Its origin is arbitrary.
    pub monotonic: Duration,
}

/// A notification's identity.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub app: AppId,
    pub id: NotificationId,
}

/// Tells one expected notification from another with the same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(pub u64);

#[derive(Clone, Debug)]
pub struct Delivery {
    pub id: NotificationId,
    pub notification: Notification,
    pub picture: Option<Picture>,
    /// Set when the notification was expected. It is dropped if anything overtook it since.
    pub ticket: Option<Ticket>,
}

/// A sender's picture, copied into Herald's own folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub original: PathBuf,
    /// The original again, or a smaller copy.
    pub drawn: PathBuf,
}

#[derive(Clone, Debug)]
pub struct Asking {
    /// The id that the question takes if it is new.
    pub id: NotificationId,
    pub ask: Ask,
    pub session: Option<String>,
}
