//! The things that can be pressed, and the ids by which scripts know them.

use herald_api::consent::Grant;
use herald_api::scene::{SnoozeChoice, StackPress};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Body,
    Link(String),
    Close,
    /// One of the card's actions, by id.
    Action(String),
    /// Opens the snooze menu, for the action with this id.
    Clock(String),
    /// The `+N` button, with the ids of the actions behind it.
    More(Vec<String>),
    Snooze(SnoozeChoice),
    Remind,
    Choice(usize),
    Field,
    Send,
    Cancel,
    /// The speaker beside the time.
    Replay,
    /// The microphone beside a prompt's field.
    Dictate,
    Recorder(RecorderControl),
    /// An answer to a consent prompt; `None` is Cancel.
    Consent(Option<Grant>),
    /// Goes to the pane of the session that asks.
    Visit,
    /// The rest of that prompt, where a click does nothing.
    Prompt,
    Stack(StackPress),
    /// The cards that show from beneath the top of a closed stack.
    Edges,
    /// Scrolls an open stack by as much as it shows.
    Page(Toward),
    DismissAll,
    ShowHeld,
    OpenHistory,
    /// In place of the yes to what is too long to show.
    OpenDashboard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecorderControl {
    Stop,
    Send,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Toward {
    Newer,
    Older,
}

impl Target {
    /// A sender's ids never hold a dot.
    pub(crate) fn control_id(&self) -> Option<String> {
        let id = match self {
            Self::Body | Self::Link(_) | Self::Prompt | Self::Edges => return None,
            Self::Close => "dismiss",
            Self::Action(id) | Self::Clock(id) => id,
            Self::More(_) => "actions.more",
            Self::Snooze(SnoozeChoice::Minutes(count)) => &format!("snooze.{count}"),
            Self::Snooze(SnoozeChoice::Tomorrow) => "snooze.tomorrow",
            Self::Remind => "reminder.add",
            Self::Choice(index) => &format!("choice-{index}"),
            Self::Field => "field",
            Self::Send => "send",
            Self::Cancel => "cancel",
            Self::Replay => "speech.replay",
            Self::Dictate => "record.start",
            Self::Recorder(RecorderControl::Stop) => "record.stop",
            Self::Recorder(RecorderControl::Send) => "record.send",
            Self::Recorder(RecorderControl::Cancel) => "record.cancel",
            Self::Consent(grant) => grant.map_or("deny", Grant::control_id),
            Self::Visit => "open",
            Self::Stack(StackPress::Open) => "stack.open",
            Self::Stack(StackPress::Collapse) => "stack.collapse",
            Self::Stack(StackPress::DismissAll) => "stack.dismiss",
            Self::Page(Toward::Newer) => "stack.newer",
            Self::Page(Toward::Older) => "stack.older",
            Self::DismissAll => "dismiss-all",
            Self::ShowHeld => "show-held",
            Self::OpenHistory => "open-history",
            Self::OpenDashboard => "open-dashboard",
        };
        Some(id.to_owned())
    }
}
