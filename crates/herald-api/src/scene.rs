//! What the core wants on screen, and what the desktop says back.
//!
//! A [`Scene`] is state, not an order: the desktop draws the latest and may skip any before it.

use std::path::PathBuf;
use std::sync::Arc;

use jiff::Timestamp;

use crate::action::{Action, ActionKind};
use crate::fields::Fields;
use crate::template::Template;
use crate::{AppId, Banner, NotificationId};

/// A banner's place in arrival order; higher is newer. Re-sending a live banner keeps its slot,
/// and a banner that closed and came back has a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub u64);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// Grows with every change.
    pub generation: u64,
    /// The banners with the best claim to the screen, best first. The desktop shows the longest
    /// prefix that fits (the first always does) and arranges it by slot, newest at the corner.
    pub cards: Vec<Arc<Card>>,
    /// Live banners beyond `cards`.
    pub unlisted: usize,
    /// The person's latest request to give a card the keyboard.
    pub focus: Option<FocusRequest>,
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
    /// Always has a grid.
    pub template: Arc<Template>,
    pub fields: Fields,
    /// The sender's buttons. Ids are unique, and differ from those of Herald's own controls.
    pub actions: Vec<Action>,
    /// The notification's picture, in a file that is quick to decode.
    pub picture: Option<PathBuf>,
    pub delivered_at: Timestamp,
    /// Whether a click on the body leads anywhere.
    pub has_target: bool,
    pub prompt: Option<Prompt>,
    /// Why the last press failed.
    pub failure: Option<String>,
}

impl Card {
    pub fn action(&self, id: &str) -> Option<&Action> {
        self.actions.iter().find(|action| action.id == id)
    }

    /// The first action that takes a typed reply.
    pub fn reply_action(&self) -> Option<&Action> {
        self.actions.iter().find(|action| action.kind == ActionKind::Reply)
    }
}

/// How a question may be answered.
#[derive(Clone, Debug, PartialEq)]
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

/// What the person did to a card.
#[derive(Clone, Debug, PartialEq)]
pub enum Press {
    /// The close button, or any other `dismiss` action of the template's own.
    Close,
    /// One of the card's `actions`, by id. A `reply` action is reported as [`Press::Reply`].
    Action(String),
    /// The body of a card that has a target.
    Body,
    /// A link in the text, exactly as written. The core decides whether it may open.
    Link(String),
    /// Text sent through the `reply` action with this id.
    Reply { action: String, text: String },
    /// An answer to the prompt; `choices` are indexes into its own.
    Answer { choices: Vec<usize>, text: Option<String> },
}

/// Where the person can see and answer banners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surface {
    Display,
    /// Banners are printed, and answers are read from the terminal.
    Terminal,
    /// Banners are printed, and nothing can answer them.
    #[default]
    Log,
}

/// What is on screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shown {
    /// Of the scene that was drawn.
    pub generation: u64,
    /// Newest first. Empty without a display.
    pub banners: Vec<Banner>,
    /// Live banners that are not on screen.
    pub hidden: usize,
}

/// What the desktop tells the daemon. Only the person's own input produces the first two.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    /// `revision` is that of the card the person was looking at.
    Pressed { slot: Slot, revision: u64, press: Press },
    /// The overflow pill's button.
    DismissAll,
    /// The card under the pointer changed.
    Hovered(Option<Slot>),
    /// The person began or stopped composing on a card: its reply field is open, or it holds the
    /// keyboard or a draft answer.
    Composing { slot: Slot, active: bool },
    /// Sent after every scene that is taken up, and whenever a frame or control moves.
    Shown(Shown),
    /// Sent first of all, and on every change.
    Surface(Surface),
}
