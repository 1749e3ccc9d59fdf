//! Adding Herald to an agent's client.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::limits::{self, fit};
use crate::manifest::Opens;
use crate::operation::Request;
use crate::{AppId, Error};

/// Says which clients have Herald's MCP server, and how any other would start it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetMcpStatus {}

impl Request for GetMcpStatus {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct McpStatus {
    /// The path of the server's program.
    pub server: String,
    pub clients: Vec<ClientStatus>,
    /// JSON to paste into any client's settings.
    pub generic_config: String,
    pub generic_command_line: String,
    pub cli: CliStatus,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ClientStatus {
    pub client: String,
    pub name: String,
    /// `Installed`, `Not installed` or `Client not found`.
    pub status: String,
}

impl ClientStatus {
    pub fn new(client: &str, name: &str, status: String) -> Self {
        Self { client: client.to_owned(), name: name.to_owned(), status }
    }
}

/// Whether the `herald` command is in the person's own bin folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CliStatus {
    pub destination: String,
    pub installed: bool,
}

/// Adds Herald's MCP server to a client's settings, and registers that agent.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InstallMcp {
    /// claudeCode, codex, claudeDesktop, cursor, gemini or vscode; generic, which edits nothing and
    /// returns settings to paste; or cli, which installs the `herald` command.
    #[serde(default)]
    #[schemars(!default)]
    pub client: String,
    /// Replaces an entry that is already there. Default: false.
    pub reinstall: Option<bool>,
    /// The agent's name; required for generic.
    pub name: Option<String>,
    /// A picture file.
    pub icon: Option<String>,
    /// The application that Open brings forward: its id or its path.
    pub opens: Option<String>,
    /// The caller's terminal or editor, used when there is no `opens`.
    pub detected_host: Option<String>,
}

impl InstallMcp {
    pub fn new(client: impl Into<String>) -> Self {
        Self { client: client.into(), ..Self::default() }
    }
}

impl Request for InstallMcp {
    fn admit(mut self) -> Result<Self, Error> {
        for (field, text) in [
            ("name", &mut self.name),
            ("icon", &mut self.icon),
            ("opens", &mut self.opens),
            ("detectedHost", &mut self.detected_host),
        ] {
            text.take_if(|text| text.trim().is_empty());
            fit(field, text.as_deref(), limits::SHORT_TEXT)?;
        }
        if self.opens.as_ref().is_some_and(|opens| !Opens::FORM.fits(opens)) {
            return Err(Error::invalid("opens", format!("expected {}", Opens::FORM.description)));
        }
        Ok(self)
    }

    /// Claude Code is set up by its own program, which is slow to start.
    fn wait(&self) -> Duration {
        Duration::from_secs(60)
    }

    fn paths(&mut self) -> Vec<&mut String> {
        self.icon.iter_mut().collect()
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct McpInstalled {
    pub ok: bool,
    pub message: String,
    /// The file that was edited, or the command that was run.
    pub touched: String,
    /// Whether an entry was replaced.
    pub already_exists: Option<bool>,
    /// For `generic`: JSON to paste into the client's settings.
    pub config: Option<String>,
    pub agent: Option<InstalledAgent>,
    pub issuer: Option<InstalledIssuer>,
    /// Present if the client was set up but the agent could not be registered.
    pub registration_error: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct InstalledAgent {
    pub app: AppId,
    pub name: String,
    /// The server's arguments that name this agent.
    pub server: String,
}

/// What registering the agent came to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InstalledIssuer {
    pub app: AppId,
    pub manifest_written: bool,
    pub template: String,
    pub template_created: bool,
    /// Always false: a stored template is never replaced.
    pub template_upgraded: bool,
    pub opens: Option<String>,
    /// Herald's copy.
    pub icon: Option<String>,
    pub icon_missing: bool,
}
