//! `herald_status`, which never fails.

use herald_api::operation::{Impact, Tool};
use herald_api::{
    AppId, GetHealth, ListApps, ListManifests, ListQuestions, ListScripts, ListShortcuts,
    ListTemplates, QuestionState,
};
use herald_client::{Client, Error};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Composite, Outcome};
use crate::call::Call;
use crate::failure;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Status {}

impl Composite for Status {
    const TOOL: Tool = Tool::new(
        "herald_status",
        "Herald's status",
        Impact::ReadOnly,
        "Check whether Herald is running and accepts this server's token, and list the apps it \
         knows and the scripts that buttons can run. Call it when another Herald tool fails; \
         `hint` says how to mend things.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let (client, location) = (call.client(), call.client().location());
        let health = client.call(&GetHealth::default()).await;
        let mut status = json!({
            "server": format!("herald-mcp {}", herald_api::VERSION),
            "supportDirectory": location.folder().to_string_lossy(),
            "port": location.port(),
            "tokenFile": location.has_token_file(),
            "running": health.is_ok(),
        });
        let apps = match health {
            Ok(health) => {
                status["version"] = health.version.into();
                status["pid"] = health.pid.into();
                if let Some(app) = location.sender_app() {
                    return Ok(as_sender(status, app, client).await);
                }
                client.call(&ListApps::default()).await
            }
            Err(error) => Err(error),
        };
        match apps {
            Ok(apps) => {
                status["apps"] = apps.apps.iter().map(|it| it.app.as_str()).collect();
                add_inventory(&mut status, client).await;
            }
            Err(error) => {
                if let Error::Refused { status: 401, .. } = error {
                    status["authorized"] = false.into();
                }
                status["hint"] = failure::describe(&error, location).into();
            }
        }
        Ok(status)
    }
}

/// A sender token may list nothing but its own questions.
async fn as_sender(mut status: Value, app: AppId, client: &Client) -> Value {
    let mut pending = ListQuestions::default();
    pending.state = Some(QuestionState::Pending);
    status["apps"] = json!([app]);
    if let Err(error) = client.call(&pending).await {
        status["authorized"] = false.into();
        status["hint"] = failure::describe(&error, client.location()).into();
    }
    status
}

/// Leaves out whatever the daemon cannot say.
async fn add_inventory(status: &mut Value, client: &Client) {
    if let Ok(manifests) = client.call(&ListManifests::default()).await {
        status["manifests"] = manifests.items.len().into();
    }
    if let Ok(templates) = client.call(&ListTemplates::default()).await {
        status["templates"] = templates.items.len().into();
    }
    if let Ok(shortcuts) = client.call(&ListShortcuts::default()).await {
        status["shortcuts"] = shortcuts.items.len().into();
    }
    if let Ok(scripts) = client.call(&ListScripts::default()).await {
        status["scriptsDirectory"] = scripts.folder.to_string_lossy().into();
        status["scripts"] = scripts.items.into();
    }
}
