//! The keys that open a workspace's MCP gateway, and nothing else.

use serde_json::Value;

use super::{WorkspaceId, check_name};
use crate::operation::Request;
use crate::{Error, Time, limits};

messages! {
    GatewayKey {
        id: String,
        workspace: WorkspaceId,
        name: String,
        created_at: Time,
        ..
        /// The only tools that it may use. Absent for all.
        tools: Option<Vec<String>>,
        last_used_at: Option<Time>,
        revoked_at: Option<Time>,
    }

    /// Lists a workspace's gateway keys, newest first.
    ListGatewayKeys {
        #[serde(default)]
        workspace: WorkspaceId,
    }

    GatewayKeys {
        keys: Vec<GatewayKey>,
    }

    /// Mints a gateway key, which is shown this once.
    CreateGatewayKey {
        #[serde(default)]
        workspace: WorkspaceId,
        /// Who will hold it. The audit log and the person's prompts say this.
        name: String,
        ..
        /// Whose configuration to write. Default: other.
        client: Option<GatewayClient>,
        /// The only tools that it may use. Default: all.
        tools: Option<Vec<String>>,
    }

    GatewayKeyCreated {
        id: String,
        name: String,
        key: String,
        #[serde(rename = "mcpURL")]
        mcp_url: String,
        /// For the client's configuration file: an object, or for `codex` TOML text.
        connector_config: Value,
    }

    /// Shuts a gateway key out for good.
    RevokeGatewayKey {
        #[serde(default)]
        workspace: WorkspaceId,
        id: String,
    }
}

vocabulary! {
    GatewayClient {
        Cursor = "cursor",
        VsCode = "vscode",
        Claude = "claude",
        Codex = "codex",
        Generic = "other",
    }
}

impl Request for ListGatewayKeys {}
impl Request for RevokeGatewayKey {}

impl Request for CreateGatewayKey {
    fn admit(self) -> Result<Self, Error> {
        check_name(&self.name)?;
        if let Some(GatewayClient::Other(_)) = self.client {
            return Err(Error::not_among("client", GatewayClient::WORDS));
        }
        if self.tools.as_ref().is_some_and(|it| !(1..=limits::TOOLS).contains(&it.len())) {
            let remedy = format!("name 1 to {} tools, or leave it out for all", limits::TOOLS);
            return Err(Error::invalid("tools", remedy));
        }
        Ok(self)
    }
}
