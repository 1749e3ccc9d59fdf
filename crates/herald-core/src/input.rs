//! Everything that can happen to the center.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use herald_api::manifest::Opens;
use herald_api::person::Approve;
use herald_api::provenance::Provenance;
use herald_api::relay::CloudApp;
use herald_api::scene::{Attention, MenuChoice, Press, Slot};
use herald_api::template::Source;
use herald_api::{
    App, AppId, Ask, DismissAll, ExpandStack, ForwardingRule, Notification, NotificationId,
    PutSession, Record, RevokeApproval, SetAppSettings, SetQuietHours, SetSettings, Time, Via,
};
use jiff::tz::TimeZone;

use crate::{
    AudioFile, Digests, Finding, Happening, Heard, Petition, PhoneAnswer, Receipt, Redesign,
    Sender, Spoken,
};

#[derive(Clone, Debug)]
pub enum Input {
    /// Time has passed. Every other input implies this one.
    Tick,
    /// The daemon has just started.
    Started,
    /// The daemon is about to exit.
    Stopping,

    /// A notification whose files were wanted will not come after all.
    Abandon {
        key: Key,
        ticket: Ticket,
    },
    Deliver(Box<Delivery>),
    Dismiss(Key),
    DismissAll(DismissAll),
    Snooze {
        key: Key,
        until: Time,
    },
    Unsnooze(Key),
    /// One of the four above, from the holder of this sender token.
    FromSender(String, Box<Input>),
    Expand(ExpandStack),

    Erase(Erasure),
    /// The store has dropped these records to keep History under its cap.
    Evicted(Vec<Key>),

    Register(Box<Registration>),
    /// A key of the relay's is to have its app, with this icon if there is one.
    Enrol(Box<(CloudApp, Option<Picture>)>),
    DeleteApp(AppId),
    Redesign(Box<Redesign>),
    SetAppSettings(SetAppSettings),
    /// The person's own icon for an app, or none.
    ChooseIcon(AppId, Option<Picture>),
    /// From the person's Settings, with the digest of every script.
    Approve(Box<(Approve, Digests)>),
    Revoke(RevokeApproval),
    SetSettings(SetSettings),
    SetQuietHours(SetQuietHours),

    /// From anyone but the person.
    ProposeRules(Vec<ForwardingRule>),
    /// The person's word on the proposal that they were shown.
    RuleOnProposal {
        seen: Vec<ForwardingRule>,
        allow: bool,
    },
    /// From the person.
    EnactRules(Vec<ForwardingRule>),
    /// The person has paired one.
    PhonePaired,
    PhoneAnswered(Box<PhoneAnswer>),

    Ask(Box<Asking>),
    /// To be withdrawn in the end, whatever comes of it.
    Petition(Box<Petition>),
    Withdraw(NotificationId),
    /// The person wants the keyboard on the longest-waiting question.
    Focus,

    PutSession(Box<PutSession>, Option<Sender>),
    Happened(Box<Happening>),
    /// Whether the pane of an [`Outcome::glance`](crate::Outcome::glance) has the keyboard.
    Glanced {
        slot: Slot,
        is_watched: bool,
    },
    /// No hook waits on this any more, or none could be answered.
    HookGone(Key),
    /// The `process` of a session on this machine is no more.
    ProcessEnded(String),
    /// The person wants to go to this session.
    Visit(String),
    TokenRevoked(String),
    SetAway(bool),
    /// Whether there is one.
    Display(bool),
    Attention(Attention),

    Pressed {
        slot: Slot,
        revision: u64,
        press: Press,
        via: Via,
    },
    /// The person wants the column cleared of whatever is not waiting on them.
    Clear,
    /// The person wants to see what quiet hours or a restart left behind the pill.
    ShowHeld,
    Chose(MenuChoice),
    Hovered(Option<Slot>),
    Composing {
        slot: Slot,
        active: bool,
    },
    /// These banners are in view. `None` when all are, being printed.
    OnScreen(Option<Vec<Key>>),

    /// The person wants to hear this again.
    Replay(Box<Record>),
    /// The person wants to hear this recording of their own.
    PlayBack(PathBuf),
    /// The person wants to hear this in the voice that the settings give.
    TryVoice(String),
    /// What came of an [`Utterance`](crate::Utterance) that was not cut off.
    Spoken {
        serial: u64,
        outcome: Result<Spoken, String>,
    },
    /// News of a [`Listening`](crate::Listening).
    Heard {
        serial: u64,
        heard: Heard,
    },
    CanTranscribe(bool),

    /// What came of an [`Effect::Errand`](crate::Effect::Errand).
    Found(Box<Receipt>, Finding),
    /// The link of an [`Effect::Open`](crate::Effect::Open) has been handed to the desktop.
    Opened(Slot),
    /// Likewise the to-do of an [`Effect::File`](crate::Effect::File).
    Filed(Slot),
    /// What a press set off did not work.
    Failed {
        slot: Slot,
        reason: String,
    },
}

/// The time of an input.
#[derive(Clone, Debug)]
pub struct Now {
    /// For whatever is stored, since it outlives a restart.
    pub wall: Time,
    /// For countdowns, which must not jump when the clock is set. Its origin is arbitrary.
    pub monotonic: Duration,
    /// For whatever the person gives as a time of day.
    pub zone: TimeZone,
}

/// A notification's identity.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub app: AppId,
    pub id: NotificationId,
}

impl Key {
    pub(crate) fn of(record: &Record) -> Self {
        Self { app: record.app.clone(), id: record.id.clone() }
    }
}

/// Tells one expected notification from another with the same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(pub u64);

#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub id: NotificationId,
    pub notification: Notification,
    /// Set once they were [`Wanted`](crate::Wanted) and have loaded.
    pub files: Option<Files>,
    /// Shown again from History, rather than sent.
    pub is_reshown: bool,
    /// The keys that a template has already filled in.
    pub from_template: BTreeSet<String>,
    pub provenance: Provenance,
    /// If set, it is stored at once, and is snoozed until then.
    pub due: Option<Time>,
}

impl Delivery {
    pub fn new(id: NotificationId, notification: Notification) -> Self {
        let (from_template, provenance) = Default::default();
        Self {
            id,
            notification,
            files: None,
            is_reshown: false,
            from_template,
            provenance,
            due: None,
        }
    }

    /// Of a notification that has been through its template before.
    pub fn of_record(record: Record, is_reshown: bool) -> Self {
        let Record { id, mut notification, from_template, provenance, reply, .. } = record;
        // A relay keeps the first reply, so a second would go unheard.
        if provenance.relay.is_some() && reply.is_some() {
            notification.buttons.get_or_insert_default().retain(|button| button.reply.is_none());
        }
        // Whatever is shown again is no status, and no hook waits on it.
        let provenance = Provenance { hook: None, ..provenance };
        Self { is_reshown, from_template, provenance, ..Self::new(id, notification) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Files {
    /// The delivery is dropped if anything has overtaken it since this was given out.
    pub ticket: Ticket,
    pub picture: Option<Picture>,
    pub media: Media,
    /// The recording, if one was wanted, or why it cannot be played.
    pub audio: Option<Result<AudioFile, String>>,
}

/// The files of a template's cells, or why each is missing.
pub type Media = BTreeMap<Source, Result<Picture, String>>;

/// Which records to delete.
#[derive(Clone, Debug, PartialEq)]
pub enum Erasure {
    One(Key),
    OfApp(AppId),
    All,
}

impl Erasure {
    pub(crate) fn covers(&self, key: &Key) -> bool {
        match self {
            Self::One(one) => one == key,
            Self::OfApp(app) => *app == key.app,
            Self::All => true,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Registration {
    pub app: App,
    /// The picture that `app.icon` names or, if that is absent, one that would do in its place.
    pub icon: Option<Picture>,
    pub opens: Option<Opens>,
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
    pub provenance: Provenance,
}
