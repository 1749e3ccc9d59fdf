//! Who may send through the relay: agent keys, connectors and their subscriptions.

use std::time::Duration;

use super::PATIENCE;
use crate::limits::require;
use crate::operation::Request;
use crate::{Error, Time, relay};

messages! {
    /// One sender's identity on the relay. Its banners are those of the app `cloud.<name>`.
    AgentKey {
        id: String,
        name: String,
        client: AgentClient,
        /// Always `notify`.
        scope: String,
        kind: AgentKeyKind,
        created_at: Time,
        ..
        /// What a connector calls itself.
        display_name: Option<String>,
        /// To within 10 minutes.
        last_used_at: Option<Time>,
        revoked_at: Option<Time>,
    }

    /// Lists the agent keys and connectors, revoked ones included.
    #[derive(Default)]
    ListAgentKeys {}

    AgentKeys {
        keys: Vec<AgentKey>,
    }

    /// Makes a key, shown this once, with which a cloud agent can notify and read its own replies.
    CreateAgentKey {
        /// 1 to 32 letters from a to z, digits and `-`.
        #[serde(default)]
        #[schemars(!default)]
        name: String,
        ..
        /// Picks the look of its banners. Default: other.
        client: Option<AgentClient>,
    }

    AgentKeyCreated {
        id: String,
        name: String,
        client: AgentClient,
        scope: String,
        key: String,
        #[serde(rename = "mcpURL")]
        mcp_url: String,
        /// What to paste into the agent's settings, key included.
        connector_config: String,
    }

    /// Shuts an agent key or a connector out for good.
    RevokeAgentKey {
        /// 8 hex digits.
        id: String,
    }

    AgentKeyRevoked {
        revoked: bool,
        id: String,
    }

    /// Lists the apps that the person has let in through OAuth, and those that are asking.
    #[derive(Default)]
    ListConnectors {}

    Connectors {
        connectors: Vec<AgentKey>,
        pending: Vec<PendingConnector>,
    }

    PendingConnector {
        id: String,
        client_name: String,
        expires_at: Time,
        ..
        redirect_host: Option<String>,
        user_code: Option<String>,
    }

    /// Says how to connect one kind of agent to the relay.
    GetRelayInstructions {
        client: InstructedClient,
    }

    RelayInstructions {
        client: InstructedClient,
        text: String,
    }

    /// Lists the webhooks that the relay calls when the person replies.
    #[derive(Default)]
    ListReplySubscriptions {}

    ReplySubscriptions {
        /// The only hosts that the relay will call; empty for any public one.
        restricted_to: Vec<String>,
        subscriptions: Vec<ReplySubscription>,
    }

    ReplySubscription {
        id: String,
        event: String,
        host: String,
        key: Subscriber,
        created_at: Time,
        /// How many events have yet to be delivered.
        pending: u64,
    }

    Subscriber {
        id: String,
        name: String,
        display_name: String,
    }

    /// Ends a subscription. Its connector stays.
    RemoveReplySubscription {
        /// `sub_` and 20 hex digits.
        id: String,
    }

    ReplySubscriptionRemoved {
        removed: bool,
        id: String,
    }
}

vocabulary! {
    AgentClient {
        Claude = "claude",
        Codex = "codex",
        Generic = "other",
    }
}

vocabulary! {
    AgentKeyKind {
        /// Made on the desktop.
        Static = "static",
        /// A connector's, made by the person's approval.
        OAuth = "oauth",
    }
}

vocabulary! {
    InstructedClient {
        ChatGpt = "chatgpt",
        Claude = "claude",
        Codex = "codex",
        /// Any program without a browser.
        Device = "device",
    }
}

impl AgentKey {
    pub fn is_active(&self) -> bool {
        self.revoked_at.is_none()
    }

    /// What the person knows it as.
    pub fn label(&self) -> &str {
        self.display_name.as_deref().unwrap_or(&self.name)
    }
}

relayed!(ListAgentKeys, ListConnectors, ListReplySubscriptions);

impl Request for CreateAgentKey {
    fn admit(self) -> Result<Self, Error> {
        require("name", &self.name)?;
        let name = relay::key_name(&self.name)
            .ok_or_else(|| Error::invalid("name", format!("expected {}", relay::KEY_NAME_RULE)))?;
        if let Some(AgentClient::Other(_)) = self.client {
            return Err(Error::not_among("client", AgentClient::WORDS));
        }
        Ok(Self { name, ..self })
    }

    fn wait(&self) -> Duration {
        PATIENCE
    }
}

impl Request for RevokeAgentKey {
    fn admit(self) -> Result<Self, Error> {
        relay::KEY_ID.check(&self.id).map(|()| self)
    }

    fn wait(&self) -> Duration {
        PATIENCE
    }
}

impl Request for RemoveReplySubscription {
    fn admit(self) -> Result<Self, Error> {
        relay::SUBSCRIPTION_ID.check(&self.id).map(|()| self)
    }

    fn wait(&self) -> Duration {
        PATIENCE
    }
}

impl Request for GetRelayInstructions {
    fn admit(self) -> Result<Self, Error> {
        match self.client {
            InstructedClient::Other(_) => Err(Error::not_among("client", InstructedClient::WORDS)),
            _ => Ok(self),
        }
    }
}
