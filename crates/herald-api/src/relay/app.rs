//! The app that a relay's key has on the desktop: `cloud.<key name>`.

use crate::action::ActionKind;
use crate::agent::Agent;
use crate::manifest::{Manifest, ManifestAction};
use crate::template::Template;
use crate::{AgentClient, AgentKey, AppId};

const PREFIX: &str = "cloud.";

#[derive(Clone, Debug, PartialEq)]
pub struct CloudApp {
    pub id: AppId,
    pub name: String,
    pub client: AgentClient,
}

impl CloudApp {
    pub const REPLY: &str = "reply";
    pub const RECORD: &str = "record";
    pub const OPEN_LINK: &str = "open-link";

    /// `None` for a name that no key can have.
    pub fn of_key(name: &str, display_name: Option<&str>, client: AgentClient) -> Option<Self> {
        let id = Self::id_for(&super::key_name(name)?);
        let name = display_name.filter(|it| !it.trim().is_empty()).unwrap_or(name);
        Some(Self { id, name: name.chars().take(60).collect(), client })
    }

    pub fn of(key: &AgentKey) -> Option<Self> {
        Self::of_key(&key.name, key.display_name.as_deref(), key.client.clone())
    }

    pub fn id_for(key_name: &str) -> AppId {
        format!("{PREFIX}{key_name}").into()
    }

    pub fn is_id(app: &AppId) -> bool {
        app.as_str().starts_with(PREFIX)
    }

    pub fn key_name_in(app: &AppId) -> &str {
        app.as_str().strip_prefix(PREFIX).unwrap_or(app.as_str())
    }

    /// The local agent whose look it shares.
    pub fn twin(&self) -> Option<Agent> {
        match self.client {
            AgentClient::Claude => Agent::named("claude-code"),
            AgentClient::Codex => Agent::named("codex"),
            _ => None,
        }
    }

    pub fn template(&self) -> Template {
        let (symbol, sound) = self.twin().map_or(("cloud", "Glass"), |twin| twin.badge_and_sound());
        Template::cloud_agent(&self.id, symbol, sound)
    }

    /// A local agent's, with Record in place of Open.
    pub fn manifest(&self, name: &str) -> Manifest {
        let mut manifest = crate::agent::manifest(&self.id, name);
        manifest.family = Some("cloud".to_owned());
        manifest.actions.retain(|action| action.kind != ActionKind::OpenApp);
        let record = ManifestAction {
            id: Self::RECORD.to_owned(),
            label: "Record".to_owned(),
            kind: ActionKind::Reply,
            voice: Some(true),
            ..ManifestAction::default()
        };
        manifest.actions.insert(1, record);
        manifest
    }
}
