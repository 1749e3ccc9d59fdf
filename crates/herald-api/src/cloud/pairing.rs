//! Joining a relay and leaving it.

use std::time::Duration;

use serde_json::Value;

use super::PATIENCE;
use crate::operation::Request;
use crate::relay::OPERATOR_TOKEN;
use crate::{Error, RelayStep};

messages! {
    /// Says how to host a relay and join it.
    #[derive(Default)]
    GetRelayGuide {}

    RelayGuide {
        /// Of the hosting guide, which this daemon serves.
        url: String,
        steps: Vec<String>,
        ..
        /// Always empty, as is `permissions`.
        #[serde(rename = "signUpURL")]
        sign_up_url: String,
        permissions: Vec<Value>,
    }

    /// Stores the relay's operator token, with which its limits can be changed from here.
    SetOperatorToken {
        /// `hro_` and 64 hex digits, from `herald relay operator-token`.
        #[serde(default)]
        #[schemars(!default)]
        token: String,
    }

    OperatorTokenStored {
        stored: bool,
    }

    /// Checks the relay, sends it the server settings, and pairs if need be. It installs nothing.
    #[derive(Default)]
    DeployRelay {}

    #[derive(Default)]
    RelayDeployed {
        ..
        deployed: bool,
        /// Whether it was paired already.
        upgraded: bool,
        #[serde(rename = "relayURL")]
        relay_url: String,
        /// The same as `relayURL`.
        #[serde(rename = "workersDevURL")]
        workers_dev_url: String,
        #[serde(rename = "customURL")]
        custom_url: Option<String>,
        paired: bool,
        online: bool,
        steps: Vec<RelayStep>,
        warnings: Vec<String>,
    }

    /// Pairs with the relay at `relayURL`. A pairing that still works is kept.
    #[derive(Default)]
    PairRelay {}

    RelayPaired {
        paired: bool,
        /// Already spent.
        code: String,
        device_id: String,
    }

    /// Has the relay erase this desktop, with its keys and all that waits for it.
    #[derive(Default)]
    UnpairRelay {}

    RelayUnpaired {
        unpaired: bool,
    }

    /// Unpairs, and forgets the relay's address and secrets.
    #[derive(Default)]
    DeleteRelay {
        /// Must be true.
        #[serde(default)]
        #[schemars(!default)]
        confirm: bool,
    }

    RelayDeleted {
        deleted: bool,
        ..
        note: Option<String>,
    }

    /// Lists no zones, since a self-hosted relay has no Cloudflare account.
    #[derive(Default)]
    ListRelayZones {}

    #[derive(Default)]
    RelayZones {
        zones: Vec<Value>,
    }
}

relayed!(GetRelayGuide, DeployRelay, PairRelay, UnpairRelay, ListRelayZones);

impl Request for SetOperatorToken {
    fn admit(self) -> Result<Self, Error> {
        let token = self.token.trim().to_owned();
        if !OPERATOR_TOKEN.fits(&token) {
            return Err(Error::invalid("token", "expected hro_ and 64 hex digits").with_hint(
                "Run `herald relay operator-token` on the server. A Cloudflare token is of no use.",
            ));
        }
        Ok(Self { token })
    }
}

impl Request for DeleteRelay {
    fn admit(self) -> Result<Self, Error> {
        if !self.confirm {
            return Err(Error::worded("confirm", "confirm must be true")
                .with_hint("Every agent key and connector stops working."));
        }
        Ok(self)
    }

    fn wait(&self) -> Duration {
        PATIENCE
    }
}
