//! What the core wants on screen, and what the desktop says back.
//!
//! A [`Scene`] is state, not an order: the desktop draws the latest and may skip any before it.

mod report;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub use self::report::{
    Attention, MenuChoice, Monitor, Press, RecorderPress, Report, Shown, SnoozeChoice, StackPress,
    Surface,
};
use crate::action::{Action, ActionKind};
use crate::consent::Consent;
use crate::fields::{self, FieldValue, Fields};
use crate::template::{Color, Source, Template};
use crate::{AppId, Corner, NotificationId, SessionState, StackingLevel};

/// A banner's place in arrival order; higher is newer. Re-sending a live banner keeps its slot,
/// unless that brings it to the top of its stack, and a banner that closed and came back has a new
/// one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub u64);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// Grows with every change.
    pub generation: u64,
    /// For a display: what has the best claim to it, best first. Each column shows the longest
    /// prefix of its own piles that fits (the first always does), newest at the corner.
    pub piles: Vec<Pile>,
    /// How many banners each column has beyond `piles`. There are no zeroes.
    pub overflow: BTreeMap<Placement, usize>,
    /// Whether [`Report::ShowHeld`] would bring some of `overflow` out.
    pub has_held: bool,
    /// For a terminal, which has no stacks and no corners: the banners one by one, best first.
    pub cards: Vec<Arc<Card>>,
    /// Banners beyond `cards`.
    pub unlisted: usize,
    /// Banners that quiet hours keep out of both.
    pub held: usize,
    /// The person's latest request to give a card the keyboard.
    pub focus: Option<FocusRequest>,
    pub overview: Overview,
    /// How long without input makes the person [idle](Attention::is_idle); `None` not to watch.
    pub idle_after: Option<Duration>,
}

/// What takes one place in a column: a banner by itself, or a stack.
#[derive(Clone, Debug, PartialEq)]
pub struct Pile {
    pub placement: Placement,
    /// Of its newest banner. Columns are ordered by this.
    pub newest: Slot,
    /// Never empty. A closed stack lists its top card and then any other that holds a draft; an
    /// open one lists its newest members, newest first.
    pub cards: Vec<Arc<Card>>,
    pub stack: Option<Stack>,
}

impl Pile {
    /// Whether it is a stack that lists its members.
    pub fn is_open(&self) -> bool {
        self.stack.is_some_and(|stack| stack.is_open)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack {
    pub id: StackId,
    /// Of all its members, listed or not; at least 2.
    pub count: usize,
    pub is_open: bool,
}

/// Names a stack while members come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StackId(pub u64);

/// Names a column.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placement {
    /// A [`Monitor`]'s id. `None`, or one that is not connected, means the main display.
    pub display: Option<String>,
    pub corner: Corner,
}

impl Default for Placement {
    fn default() -> Self {
        Self { display: None, corner: Corner::TopRight }
    }
}

/// What the tray shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Overview {
    pub unread: usize,
    pub is_muted: bool,
    /// The end of the silence that is running.
    pub quiet_until: Option<Timestamp>,
    pub stacking: StackingLevel,
    /// The first few, those waiting first.
    pub sessions: Vec<Glance>,
}

/// A session in a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Glance {
    pub id: String,
    /// Small, and this session's for as long as the daemon runs.
    pub number: u32,
    /// Untrusted.
    pub name: String,
    pub state: SessionState,
    pub can_open: bool,
}

impl Default for Overview {
    fn default() -> Self {
        let (stacking, sessions) = (StackingLevel::BySender, Vec::new());
        Self { unread: 0, is_muted: false, quiet_until: None, stacking, sessions }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FocusRequest {
    pub slot: Slot,
    /// Tells one request from the next; each is acted on once.
    pub serial: u64,
}

/// Everything needed to draw one banner. All of its text is the sender's, and untrusted.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub slot: Slot,
    /// Differs whenever anything else here does.
    pub revision: u64,
    pub app: AppId,
    pub id: NotificationId,
    pub app_name: String,
    /// The app's icon, in a file that is quick to decode.
    pub icon: Option<PathBuf>,
    /// Always has a grid.
    pub template: Arc<Template>,
    /// The notification's own, which beat the template's.
    pub own_accent_color: Option<String>,
    pub own_max_body_lines: Option<i64>,
    pub fields: Fields,
    /// With their labels filled in and their final styles: the listed ones, then those of single
    /// cells, close buttons aside. Ids are unique, and differ from those of Herald's own controls.
    pub actions: Vec<Action>,
    /// The notification's picture, in a file that is quick to decode.
    pub picture: Option<PathBuf>,
    /// What became of the template's [`sources`](Template::sources). One not here is missing.
    pub media: BTreeMap<Source, Media>,
    pub delivered_at: Timestamp,
    /// Whether a click on the body leads anywhere.
    pub has_target: bool,
    /// Whether it asks for a session that the person can be taken to.
    pub has_place: bool,
    pub prompt: Option<Prompt>,
    /// Takes the place of the buttons, and of any prompt or reply field, until it is answered.
    pub consent: Option<Arc<Consent>>,
    /// The id of the action that is under way. Only closing the banner is heeded meanwhile.
    pub running: Option<String>,
    pub follow_up: Option<FollowUpLine>,
    /// Present when the card has a reminder button.
    pub reminder: Option<ReminderState>,
    /// Whether it has said something, which can be heard again.
    pub has_speech: bool,
    /// Whether its prompt can be answered through the microphone.
    pub takes_dictation: bool,
    /// Takes the place of the buttons and the field.
    pub recorder: Option<Recorder>,
    /// Why the last press failed.
    pub failure: Option<String>,
}

impl Card {
    pub fn accent_color(&self) -> Option<&str> {
        let own = self.own_accent_color.as_deref().filter(|color| Color::is_hex(color));
        own.or(self.template.accent_color.as_deref())
    }

    pub fn max_body_lines(&self) -> u32 {
        self.own_max_body_lines.unwrap_or(self.template.max_body_lines).clamp(1, 30) as u32
    }

    /// Whether a prompt or a consent stands in place of its buttons.
    pub fn is_asking(&self) -> bool {
        self.prompt.is_some() || self.consent.is_some()
    }

    pub fn awaits_the_person(&self) -> bool {
        self.prompt.is_some() || fields::awaits_the_person(&self.fields)
    }

    /// Whether its text may quote a command, in which `*` and `_` are no emphasis.
    pub fn is_literal(&self) -> bool {
        let needs_input = self.fields.get("needsInput") == Some(&FieldValue::Bool(true));
        self.prompt.is_some() || needs_input && self.awaits_the_person()
    }

    pub fn action(&self, id: &str) -> Option<&Action> {
        self.actions.iter().find(|action| action.id == id)
    }

    /// The action that a cell declares for itself.
    pub fn action_of_cell(&self, cell: &str) -> Option<&Action> {
        self.actions.iter().find(|action| action.cell.as_deref() == Some(cell))
    }

    /// The first action that takes a typed reply.
    pub fn reply_action(&self) -> Option<&Action> {
        self.actions.iter().find(|action| action.kind == ActionKind::Reply)
    }
}

/// A file that has been checked and is quick to decode, and whose name changes with its content;
/// or why there is none.
pub type Media = Result<PathBuf, String>;

/// What came of a banner's follow-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FollowUpLine {
    Ran { label: String, at: Timestamp },
    Failed { reason: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReminderState {
    Offered,
    Working,
    /// Another press opens the to-do again.
    Added,
    /// Another press tries again.
    Failed,
}

/// A spoken reply on its way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recorder {
    /// Of sound so far.
    pub seconds: u32,
    pub stage: RecorderStage,
    /// Whether Send has been pressed, and waits for the transcript.
    pub is_sending: bool,
}

impl Recorder {
    /// Not in the first second, when a press is the other half of a double click.
    pub fn can_send(&self) -> bool {
        !self.is_sending && (self.seconds > 0 || self.stage != RecorderStage::Listening)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum RecorderStage {
    #[default]
    Listening,
    Transcribing,
    Ready {
        transcript: Option<String>,
    },
}

/// How a question may be answered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub choices: Vec<String>,
    pub multiple: bool,
    pub allow_text: bool,
}

impl Prompt {
    /// Choices go by position too, unless a position could be mistaken for a label.
    pub fn is_numbered(&self) -> bool {
        !self.choices.iter().any(|label| label.trim().parse::<usize>().is_ok())
    }

    /// The index of the choice at a typed position, which counts from 1.
    pub fn choice_at(&self, position: &str) -> Option<usize> {
        let index = position.parse::<usize>().ok()?.checked_sub(1)?;
        (self.is_numbered() && index < self.choices.len()).then_some(index)
    }
}
