//! What the desktop says back: what is on screen, and what the person did.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Slot, StackId};
use crate::consent::Grant;
use crate::person::Page;
use crate::{Banner, Frame, StackingLevel};

/// What the person did to a card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Press {
    /// The close button. On top of a closed stack it goes for every member, as does a snooze.
    Close,
    /// One of the card's `actions`, by id. A reply and an entry of the snooze menu have presses of
    /// their own.
    Action(String),
    /// The body of a card that has a target.
    Body,
    /// A link in the text, exactly as written. The core decides whether it may open.
    Link(String),
    /// Text sent through the `reply` action with this id.
    Reply {
        action: String,
        text: String,
    },
    /// An answer to the prompt; `choices` are indexes into its own.
    Answer {
        #[serde(default)]
        choices: Vec<usize>,
        text: Option<String>,
    },
    /// An answer to the card's `consent`; `None` is Cancel.
    Consent(Option<Grant>),
    /// The no to a consent that takes a reason, with what was typed.
    Refuse {
        reason: String,
    },
    /// Open, on a card that has a place.
    Visit,
    Snooze(SnoozeChoice),
    /// The reminder button.
    Remind,
    /// Done to the stack that the card is in.
    Stack(StackPress),
    /// The speaker beside the time.
    Replay,
    Recorder(RecorderPress),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RecorderPress {
    /// For the `reply` action with this id, or else for the prompt.
    Start(Option<String>),
    Stop,
    /// With the prompt's choices that are ticked.
    Send(Vec<usize>),
    Cancel,
}

/// An entry of the snooze menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SnoozeChoice {
    Minutes(u32),
    /// At 9:00 on the next calendar day.
    Tomorrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum StackPress {
    Open,
    Collapse,
    DismissAll,
}

/// An entry of the tray's menu.
#[derive(Clone, Debug, PartialEq)]
pub enum MenuChoice {
    Mute(bool),
    QuietForAnHour,
    Resume,
    Stacking(StackingLevel),
}

/// A connected display.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monitor {
    /// All digits, and the same whenever that monitor is connected again.
    pub id: String,
    pub name: String,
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

/// What a display can tell of whether anyone is at it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attention {
    /// No key or pointer has moved for the scene's `idle_after`.
    pub is_idle: bool,
    pub is_locked: bool,
}

/// What is on screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shown {
    /// Of the scene that was drawn.
    pub generation: u64,
    /// Newest first. Empty without a display.
    pub banners: Vec<Banner>,
    /// The banners that the pills count.
    pub hidden: usize,
    /// Where each stack on screen is, in points.
    pub stacks: BTreeMap<StackId, Frame>,
}

/// What the desktop tells the daemon. Only the person's own input produces the first six.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    /// `revision` is that of the card the person was looking at.
    Pressed {
        slot: Slot,
        revision: u64,
        press: Press,
    },
    /// From the overflow pill or the tray.
    DismissAll,
    /// From the overflow pill: bring out what quiet hours or a restart left in it.
    ShowHeld,
    Chose(MenuChoice),
    /// From the overflow pill or the tray.
    Open(Page),
    /// From the tray: go to the session with this id.
    Visit(String),
    /// The card under the pointer changed.
    Hovered(Option<Slot>),
    /// The person began or stopped composing on a card: its reply field is open, or it holds the
    /// keyboard or a draft answer.
    Composing {
        slot: Slot,
        active: bool,
    },
    /// Sent after every scene that is taken up, and whenever a frame or control moves.
    Shown(Shown),
    /// Sent first of all, and on every change.
    Surface(Surface),
    /// Sent on every change, the main display first. Empty without a display.
    Monitors(Vec<Monitor>),
    /// Sent on every change. Until the first, the person is neither idle nor locked out.
    Attention(Attention),
}
