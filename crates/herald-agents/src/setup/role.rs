//! What of Herald's a file holds.

use serde::{Deserialize, Serialize};

use crate::Client;

/// It is stored in setup's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    LoginItem,
    McpEntry(Client),
    Hooks(Client),
    McpEntryAndHooks(Client),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    McpEntry,
    Hooks,
}

impl Role {
    /// The client that reads the file, if any does.
    pub fn client(self) -> Option<Client> {
        match self {
            Self::LoginItem => None,
            Self::McpEntry(it) | Self::Hooks(it) | Self::McpEntryAndHooks(it) => Some(it),
        }
    }

    pub(crate) fn parts(self) -> &'static [Part] {
        match self {
            Self::LoginItem => &[],
            Self::McpEntry(_) => &[Part::McpEntry],
            Self::Hooks(_) => &[Part::Hooks],
            Self::McpEntryAndHooks(_) => &[Part::McpEntry, Part::Hooks],
        }
    }
}
