//! What the store keeps for the center, and the changes that keep it so.

use std::path::PathBuf;
use std::sync::Arc;

use herald_api::manifest::Manifest;
use herald_api::relay::Report;
use herald_api::relay::phone::{Content, Settled};
use herald_api::scene::Slot;
use herald_api::template::Template;
use herald_api::{
    App, AppId, Ending, FollowUpRecord, HeldReason, Question, Record, Reply, Settings, Time,
};
use serde_json::{Map, Value};

use crate::{
    AudioFile, Erasure, Forwarded, Grants, Key, Media, Picture, Rules, Schedule, Timer, Tracked,
    VoiceReply,
};

/// The store's copy of the live state.
#[derive(Clone, Debug, Default)]
pub struct Stored {
    pub settings: Settings,
    pub schedule: Schedule,
    pub profiles: Vec<Profile>,
    pub manifests: Vec<Manifest>,
    pub templates: Vec<Template>,
    pub entries: Vec<Entry>,
    pub sessions: Vec<Tracked>,
    pub is_set_away: bool,
    pub last_seen: Option<Time>,
    pub forwarding: Rules,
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
