//! Whether the person is at their desk.

use crate::operation::Request;
use crate::{Error, Time};

messages! {
    Presence {
        state: PresenceState,
        since: Time,
        ..
        /// Present while away.
        reason: Option<AwayReason>,
    }

    /// Says whether the person is at their desk.
    #[derive(Default)]
    GetPresence {}

    /// Marks the person as away, until this is called again with auto.
    SetPresence {
        state: PresenceMode,
    }
}

vocabulary! {
    PresenceState {
        Present = "present",
        Away = "away",
    }
}

vocabulary! {
    PresenceMode {
        Away = "away",
        /// As the display tells.
        Auto = "auto",
    }
}

vocabulary! {
    AwayReason {
        Set = "set",
        NoDisplay = "no-display",
        Locked = "locked",
        Idle = "idle",
    }
}

impl AwayReason {
    #[doc(hidden)]
    pub fn in_words(&self) -> &str {
        match self {
            Self::Set => "you said so, and 'herald back' ends that",
            Self::NoDisplay => "Herald has no display",
            Self::Locked => "the screen is locked",
            Self::Idle => "the keyboard and the pointer have been still",
            Self::Other(word) => word,
        }
    }
}

impl Request for GetPresence {}

impl Request for SetPresence {
    fn admit(self) -> Result<Self, Error> {
        match self.state {
            PresenceMode::Other(_) => Err(Error::not_among("state", PresenceMode::WORDS)),
            _ => Ok(self),
        }
    }
}
