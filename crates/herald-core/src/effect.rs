//! Everything that the center can ask of the daemon.

use std::path::PathBuf;
use std::sync::Arc;

use herald_api::link::Link;
use herald_api::manifest::Manifest;
use herald_api::scene::Slot;
use herald_api::template::Template;
use herald_api::{AppId, Ending, Event, NotificationId, Question, Record, Reply, Time};

use crate::Key;

/// The outcome of one input.
#[derive(Debug)]
pub struct Decision {
    /// To be performed in order, even when the input is refused: time passed all the same.
    pub effects: Vec<Effect>,
    /// The question that an `Ask` or a `Focus` came down to, or why the input was refused.
    pub verdict: Result<Option<NotificationId>, herald_api::Error>,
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
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    AppSeen(AppId),
    ManifestSaved(Arc<Manifest>),
    TemplateSaved(Arc<Template>),
    /// Replaces any earlier record with the same key, whole.
    Delivered(Box<Entry>),
    Closed {
        key: Key,
        at: Time,
        ending: Ending,
        action_used: Option<String>,
    },
    Noted {
        key: Key,
        note: String,
    },
    /// Goes on the record, and into the reply queue if `queued`.
    Replied {
        reply: Reply,
        queued: bool,
    },
    Settled(Box<Question>),
}

/// All that is stored of a live banner, and all that it takes to bring it back.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub slot: Slot,
    pub record: Record,
    /// The file to draw, which may be smaller than the record's.
    pub picture: Option<PathBuf>,
    pub question: Option<Question>,
    /// The asker's `key` for that question.
    pub retry_key: Option<String>,
}
