//! Everything that the center can ask of the daemon.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use herald_api::link::Link;
use herald_api::manifest::Manifest;
use herald_api::places::Place;
use herald_api::relay::Report;
use herald_api::relay::phone::{Content, Settled};
use herald_api::scene::Slot;
use herald_api::template::{Source, Template};
use herald_api::{
    App, AppId, Ending, Event, FollowUpRecord, Held, HeldReason, NotificationId, Question, Record,
    Reply, Reported, Session, Time,
};
use serde_json::{Map, Value};

use crate::{
    AudioFile, Delivery, Erasure, Errand, Forwarded, Grants, Key, Media, Picture, Receipt, Rules,
    Ruling, Schedule, Ticket, Timer, Tracked, VoiceReply,
};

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

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    AppSaved(Box<Profile>),
    /// Its History has been erased already.
    AppDeleted(AppId),
    /// Only the keys that were set.
    SettingsSaved(Map<String, Value>),
    ScheduleSaved(Schedule),
    ManifestSaved(Arc<Manifest>),
    ManifestDeleted(AppId),
    TemplateSaved(Arc<Template>),
    TemplateDeleted {
        app: AppId,
        name: String,
    },
    /// Replaces any earlier record with the same key.
    Delivered {
        entry: Box<Entry>,
        keeps_reply: bool,
    },
    /// A live banner left the screen, or came back to it.
    Moved {
        key: Key,
        slot: Slot,
        absence: Option<Absence>,
    },
    /// Comes before the closing of the banners concerned.
    Erased(Erasure),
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
    TimerSet {
        key: Key,
        timer: Timer,
    },
    /// For the record that was delivered at that time, which a newer one may have replaced.
    FollowedUp {
        key: Key,
        delivered_at: Time,
        record: FollowUpRecord,
    },
    /// Likewise for one delivery's record: where its words were saved.
    Spoke {
        key: Key,
        delivered_at: Time,
        file: AudioFile,
    },
    /// Likewise: quiet hours began before it had been said.
    SpeechHeld {
        key: Key,
        delivered_at: Time,
    },
    /// Goes on the record, and into the reply queue if `queued`.
    Replied {
        reply: Reply,
        queued: bool,
        voice: Option<VoiceReply>,
    },
    Settled(Box<Question>),
    SessionSaved(Box<Tracked>),
    SessionForgotten(String),
    AwaySet(bool),
    LastSeenSet(Option<Time>),
    /// For the relay's outbox. Only the first of each kind for a notification counts.
    Receipt(Report),
    RulesSaved(Rules),
    /// For the outbox of that destination.
    Forwarded {
        key: Key,
        to: String,
        at: Time,
        content: Box<Content>,
    },
    /// Whatever of that banner has yet to be sent no longer is.
    ForwardsSettled {
        key: Key,
        settled: Settled,
    },
    /// With the relay's id for the answer, by which it is known if it comes again.
    AnsweredByPhone {
        key: Key,
        forwarded_at: Time,
        answer: String,
    },
}

/// All that is stored of a live banner, and all that it takes to bring it back.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub slot: Slot,
    pub record: Record,
    /// The file to draw, which may be smaller than the record's.
    pub picture: Option<PathBuf>,
    pub media: Media,
    pub absence: Option<Absence>,
    pub timer: Timer,
    pub question: Option<Question>,
    /// The asker's `key` for that question.
    pub retry_key: Option<String>,
    pub forwarded: Forwarded,
}

impl Entry {
    pub(crate) fn new(slot: Slot, record: Record) -> Self {
        let (media, timer, forwarded) = Default::default();
        Self {
            slot,
            record,
            picture: None,
            media,
            absence: None,
            timer,
            question: None,
            retry_key: None,
            forwarded,
        }
    }
}

/// Why a live banner is kept off the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    SnoozedUntil(Time),
    /// It came during quiet hours, and the pill counts it.
    Quiet,
    /// It came while its app's banners were muted.
    Muted,
    /// It is the status of a session that the person is looking at, or may be.
    Watched,
}

impl Absence {
    pub fn snoozed_until(self) -> Option<Time> {
        if let Self::SnoozedUntil(until) = self { Some(until) } else { None }
    }

    pub fn held_reason(self) -> Option<HeldReason> {
        match self {
            Self::SnoozedUntil(_) => None,
            Self::Quiet => Some(HeldReason::QuietHours),
            Self::Muted => Some(HeldReason::Muted),
            Self::Watched => Some(HeldReason::Focused),
        }
    }
}

/// All that is stored of an app, but for its manifest and templates.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    pub registration: App,
    pub icon: Option<Picture>,
    /// The person's own, which beats it.
    pub chosen_icon: Option<Picture>,
    /// The person's own settings, kept apart so that registering again never overwrites them.
    pub choices: Map<String, Value>,
    pub grants: Grants,
}

impl Profile {
    pub fn shown_icon(&self) -> Option<&Picture> {
        self.chosen_icon.as_ref().or(self.icon.as_ref())
    }
}
