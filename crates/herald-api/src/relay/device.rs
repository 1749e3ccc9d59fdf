//! The bodies of the calls that a desktop makes of its relay.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::ServerSettings;
pub use crate::person::{Consents, DecideConsent as Decide};
use crate::{AgentKey, RelayDevice, Time};

#[skip_serializing_none]
#[derive(Debug, Serialize, Deserialize)]
pub struct Health {
    pub service: String,
    pub ok: bool,
    /// The relay's version.
    pub bundle: Option<String>,
}

pub const SERVICE: &str = "herald-relay";

#[skip_serializing_none]
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StartPairing {
    pub device_name: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PairingCode {
    pub code: String,
    pub expires_in_seconds: u64,
}

#[skip_serializing_none]
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pair {
    pub code: String,
    pub device_name: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Paired {
    pub device_id: String,
    pub device_token: String,
}

#[skip_serializing_none]
#[derive(Debug, Serialize, Deserialize)]
pub struct NewKey {
    pub name: String,
    pub client: Option<String>,
    pub scope: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct MintedKey {
    #[serde(flatten)]
    pub about: AgentKey,
    pub key: String,
}

keywords! {
    #[derive(schemars::JsonSchema)]
    Decision {
        Approve = "approve",
        Deny = "deny",
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Devices {
    pub removed: Vec<String>,
    pub devices: Vec<RelayDevice>,
}

/// What an agent may know of a desktop.
#[skip_serializing_none]
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reachability {
    pub online: bool,
    pub last_seen_at: Option<Time>,
    pub quiet_hours: Quiet,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quiet {
    pub active: bool,
    pub until: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Info {
    #[serde(flatten)]
    pub reachability: Reachability,
    /// How many notifications wait.
    pub pending: u64,
    /// How many are active.
    pub keys: usize,
    #[serde(default)]
    pub settings: ServerSettings,
}
