//! Everything that the center can ask of the daemon.

use std::collections::BTreeSet;

use herald_api::link::Link;
use herald_api::places::Place;
use herald_api::scene::Slot;
use herald_api::template::Source;
use herald_api::{Event, Held, NotificationId, Reported, Session};

use crate::{Change, Delivery, Errand, Key, Receipt, Ruling, Ticket};

/// What comes of one input.
#[derive(Debug)]
pub struct Decision {
    /// To be performed in order, even when the input is refused: time passed all the same.
    pub effects: Vec<Effect>,
    pub verdict: Result<Outcome, herald_api::Error>,
}

/// What the caller may want to know of an input that was not refused.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The question that an `Ask` or a `Focus` came down to.
    pub question: Option<NotificationId>,
    /// The name of the template that a `Redesign` came down to.
    pub template: Option<String>,
    /// What the person's settings kept back of a delivery.
    pub held: Held,
    /// Whether that delivery set off a sound.
    pub has_sounded: bool,
    /// Whether it is going to be heard.
    pub will_speak: bool,
    /// Whether it does without a banner.
    pub is_voice_only: bool,
    /// Set when that delivery has been put off.
    pub wanted: Option<Box<Wanted>>,
    /// What a press in the dashboard leaves to its browser to open.
    pub link: Option<Link>,
    /// What a `PutSession` came down to.
    pub session: Option<Box<Session>>,
    /// What came of a session's event.
    pub reported: Option<Box<Reported>>,
    /// A status that stays off the screen until `Glanced` says whether this place has the keyboard.
    pub glance: Option<Box<(Slot, Place)>>,
}

/// A delivery to make again with its [`Files`](crate::Files), or else to abandon.
#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    pub delivery: Delivery,
    pub ticket: Ticket,
    /// Where the notification's own picture is.
    pub image: Option<String>,
    pub sources: BTreeSet<Source>,
    /// Where its recording is.
    pub audio: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Store(Change),
    /// Tell whoever listens, once the changes before it are on disk.
    Announce(Box<Event>),
    /// Open a link, then report `Opened` or `Failed`.
    Open {
        slot: Slot,
        link: Link,
    },
    /// Take the person there, then report `Opened` or `Failed` to any banner that asked.
    Visit {
        slot: Option<Slot>,
        place: Box<Place>,
    },
    /// Hand a to-do to the desktop, then report `Filed` or `Failed`.
    File {
        slot: Slot,
        to_do: ToDo,
    },
    /// Play the first of these that can be played. Each is a sound's name or a file.
    Play(Vec<String>),
    /// Look up its record, and give that back as a `Replay`. Report `Failed` if there is none.
    Replay {
        slot: Slot,
        key: Key,
    },
    /// Do it, then report `Found`.
    Errand(Box<(Receipt, Errand)>),
    /// What came of a petition.
    Ruled(NotificationId, Ruling),
    /// For the action log.
    Log {
        key: Key,
        entry: String,
    },
    /// For the daemon's own log.
    Warn(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ToDo {
    pub key: Key,
    pub title: String,
    /// As the sender wrote it.
    pub due: Option<String>,
    pub notes: Option<String>,
    pub url: Option<String>,
}
