//! What is stored of the relay. Its secrets are sealed with the master key.

use std::collections::BTreeMap;

use herald_api::relay::{Origin, ServerSettings};
use herald_api::{Error, ErrorCode, Time};
use herald_net::cipher;
use herald_tools::{Keeper, MasterKey};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::phones::Paired;
use crate::shared::Shared;
use crate::tasks::off_thread;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Config {
    /// Every secret here belongs to this origin.
    pub(crate) url: Option<Origin>,
    pub(super) custom_domain: Option<CustomDomain>,
    pub(super) pairing: Option<Pairing>,
    /// They belong to the pairing, and go with it.
    pub(super) phones: Vec<Paired>,
    pub(crate) pairing_secret: Option<Secret>,
    pub(crate) operator_token: Option<Secret>,
    /// Empty for the host's name and `suffix`.
    pub(super) device_name: String,
    /// Made once, so that two computers of one name do not evict each other.
    pub(super) suffix: String,
    pub(super) ping_seconds: Option<u64>,
    /// Those that have been set from here.
    pub(super) server: ServerSettings,
    /// The settings that only a Cloudflare deployment would use.
    pub(super) inert: BTreeMap<String, String>,
    pub(super) deployed_at: Option<Time>,
    pub(super) deployed_version: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomDomain {
    pub(super) zone: String,
    pub(super) hostname: String,
    /// What to go back to.
    pub(super) earlier_url: Option<Origin>,
    /// The digest of the secrets that were known there, and so may go back unasked.
    pub(super) earlier_secrets: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Pairing {
    pub(super) device_id: String,
    pub(super) spent_code: String,
    pub(super) token: Secret,
}

impl Config {
    pub(super) const DEFAULT_PING_SECONDS: u64 = 300;

    pub(crate) fn device_id(&self) -> Option<&str> {
        self.pairing.as_ref().map(|pairing| pairing.device_id.as_str())
    }

    pub(crate) fn has_phone(&self) -> bool {
        !self.phones.is_empty()
    }

    pub(super) fn has_same_link(&self, other: &Self) -> bool {
        self.url == other.url && self.pairing == other.pairing
    }

    /// Changes whenever one of the secrets does.
    pub(super) fn secrets_digest(&self) -> String {
        let secrets = json!([self.pairing, self.pairing_secret, self.operator_token]);
        hex::encode(Sha256::digest(secrets.to_string()))
    }

    /// Empty if there is none.
    pub(super) fn relay_url(&self) -> String {
        self.url.as_ref().map(Origin::to_string).unwrap_or_default()
    }

    pub(crate) fn mcp_url(&self) -> String {
        self.url.as_ref().map(|url| format!("{url}/mcp")).unwrap_or_default()
    }

    pub(super) fn custom_url(&self) -> Option<String> {
        self.custom_domain.as_ref().map(|_| self.relay_url())
    }

    /// Drops all that belongs to the relay, and keeps this desktop's own preferences.
    pub(super) fn without_relay(self) -> Self {
        let Self { device_name, suffix, ping_seconds, inert, .. } = self;
        Self { device_name, suffix, ping_seconds, inert, ..Self::default() }
    }
}

/// Sealed, in hex.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Secret(String);

impl Secret {
    const CONTEXT: &str = "relay";

    pub(crate) async fn seal(shared: &Shared, value: String) -> Result<Self, Error> {
        let master_key = shared.master_key.clone();
        off_thread(move || {
            let MasterKey(key) = master_key.keeper().find_or_make()?;
            let sealed = cipher::seal(&key, Self::CONTEXT, &value).map(hex::encode).map(Self);
            sealed.ok_or_else(|| Error::new(ErrorCode::Internal, "the secret could not be sealed"))
        })
        .await
    }

    pub(crate) async fn open(&self, shared: &Shared) -> Result<String, Error> {
        let (master_key, sealed) = (shared.master_key.clone(), hex::decode(&self.0).ok());
        let key = off_thread(move || master_key.keeper().find()).await?;
        let opened = key.zip(sealed).and_then(|(key, it)| cipher::open(&key.0, Self::CONTEXT, &it));
        opened.ok_or_else(|| {
            Error::new(ErrorCode::Conflict, "the master key that sealed the relay's secrets is lost")
                .with_hint("Restore master-key in Herald's support folder, or enter the pairing secret and pair again.")
        })
    }
}
