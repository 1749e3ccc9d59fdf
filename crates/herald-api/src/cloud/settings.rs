//! The settings of the link to the relay, and of the relay itself.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Map, Value};

use super::PATIENCE;
use crate::RelayStep;
use crate::operation::Request;

messages! {
    /// Reads the relay's settings. No secret is among them.
    #[derive(Default)]
    GetRelaySettings {}

    /// Changes the settings that it names: all of them, or none if one is at fault.
    #[derive(Default)]
    SetRelaySettings {
        /// Any that `GET` gives, `relayURL` and `pairingSecret`.
        #[serde(flatten)]
        changes: Map<String, Value>,
    }

    #[derive(Default)]
    RelaySettings {
        ..
        settings: Map<String, Value>,
        pairing_secret_set: bool,
        /// By key, why a value may not be the one in force.
        errors: BTreeMap<String, String>,
        /// Whether the server took a change.
        redeployed: bool,
        steps: Vec<RelayStep>,
        warnings: Vec<String>,
    }
}

relayed!(GetRelaySettings);

impl Request for SetRelaySettings {
    const KEEPS_NULLS: bool = true;

    fn wait(&self) -> Duration {
        PATIENCE
    }
}
