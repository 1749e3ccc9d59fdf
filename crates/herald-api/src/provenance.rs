//! Who sent a notification, as Herald itself established it.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::Hold;

/// Stored with its record.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub session: Option<String>,
    /// The id of the sender token that it came with.
    pub token: Option<String>,
    /// Present if a session's event made it, rather than the agent.
    pub hook: Option<Hook>,
    /// Present if it came through the relay, whose id for it is then the record's.
    pub relay: Option<Relayed>,
}

impl Provenance {
    /// Whether it came from another machine, and so may run nothing and name no file on this one.
    pub fn is_confined(&self) -> bool {
        self.token.is_some() || self.relay.is_some()
    }

    /// A sender token must leave alone what other sessions have sent, whatever app it has.
    pub fn is_open_to(&self, token: Option<&str>) -> bool {
        token.is_none() || self.session.is_none() || self.token.as_deref() == token
    }

    /// When the hook that waits on it does so.
    pub fn hold(&self) -> Option<&Hold> {
        self.hook.as_ref()?.hold.as_ref()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Relayed {
    pub takes_voice: bool,
    /// If there are any, it is a question.
    pub choices: Vec<String>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hook {
    /// Present while a hook waits on it.
    pub hold: Option<Hold>,
}
