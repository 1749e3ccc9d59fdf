//! `install_mcp`.

use herald_agents::Environment;
use herald_api::operation::{Impact, Tool, Toolset};
use herald_api::{GetMcpStatus, InstallMcp};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Composite, Outcome};
use crate::call::Call;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Install {
    /// claudeCode, codex, claudeDesktop, cursor, gemini or vscode; generic, which edits nothing and
    /// returns settings to paste; or cli, which installs the `herald` command.
    client: Option<String>,
    /// Replaces an entry that is already there. Default: false.
    reinstall: Option<bool>,
    /// The agent's name; required for generic.
    name: Option<String>,
    /// A picture file.
    icon: Option<String>,
    /// The application that Open brings forward: its id or its path.
    opens: Option<String>,
}

impl Composite for Install {
    const TOOL: Tool = Tool::new(
        "install_mcp",
        "Install Herald in a client",
        Impact::Sets,
        "Add Herald to another agent client, when the person asks. This edits that client's \
         settings and keeps a backup. Without client it only says which clients have Herald.",
    )
    .within(Toolset::Settings);

    async fn run(self, call: &Call<'_>) -> Outcome {
        let Some(client) = self.client else { return call.send(GetMcpStatus::default()).await };
        let mut request = InstallMcp::new(client);
        (request.reinstall, request.name) = (self.reinstall, self.name);
        (request.icon, request.opens) = (self.icon, self.opens);
        request.detected_host = detected_host();
        call.send(request).await
    }
}

/// The terminal or editor that this program was started in.
pub fn detected_host() -> Option<String> {
    herald_agents::detected_host(&Environment::current().ok()?)
}
