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
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hook {
    /// Present while a hook waits on it.
    pub hold: Option<Hold>,
}
