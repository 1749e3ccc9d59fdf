//! Saving, enabling and reading custom tools.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::{
    Actor, ApprovalNeed, BodyType, HttpMethod, ToolDefinition, ToolHeader, ToolParam, WorkspaceId,
};
use crate::operation::Request;
use crate::{Error, Time};

messages! {
    CustomTool {
        workspace: WorkspaceId,
        name: String,
        #[serde(flatten)]
        definition: ToolDefinition,
        state: ToolState,
        /// Counts the changes to its definition and secrets.
        revision: u64,
        created_at: Time,
        updated_at: Time,
        ..
        /// The only scheme, host and port that it calls. Absent while a secret in them is unset.
        origin: Option<String>,
        /// The definition that would take this one's place, if the person approves.
        pending: Option<ToolDefinition>,
        /// Present while the person is being asked to enable it or to approve `pending`.
        request: Option<ApprovalRequest>,
        secrets: Vec<SecretSlot>,
        usage: ToolUsage,
        /// Shared by the tools of one import.
        batch: Option<String>,
    }

    ApprovalRequest {
        by: Actor,
        at: Time,
        /// Whether a yes enables the tool.
        enables: bool,
    }

    /// A secret's name. Nothing returns its value.
    SecretSlot {
        name: String,
        set: bool,
        ..
        updated_at: Option<Time>,
    }

    /// Of the calls that were sent.
    #[derive(Default)]
    ToolUsage {
        ..
        calls: u64,
        failures: u64,
        last_called_at: Option<Time>,
    }

    /// Lists a workspace's tools, by name.
    ListTools {
        #[serde(default)]
        workspace: WorkspaceId,
    }

    CustomTools {
        tools: Vec<CustomTool>,
    }

    /// Reads one tool.
    GetTool {
        #[serde(default)]
        workspace: WorkspaceId,
        name: String,
    }

    ToolFound {
        tool: CustomTool,
    }

    /// Creates a tool or replaces its definition. Give a request of your own, or `template` and
    /// `config`.
    PutTool {
        #[serde(default)]
        workspace: WorkspaceId,
        /// What agents call it: `a-z`, `0-9` and `_`, starting with a letter. It never changes.
        name: String,
        ..
        /// For people. Default: the name.
        label: Option<String>,
        /// Tells an agent when to call it: 10 to 1024 characters.
        description: Option<String>,
        /// The id of an alert template, which supplies the request and the parameters.
        template: Option<String>,
        /// That template's plain settings.
        config: Option<Map<String, Value>>,
        method: Option<HttpMethod>,
        /// `{{name}}` stands for the parameter or secret of that name, here, in headers and in
        /// the body.
        url: Option<String>,
        headers: Option<Vec<ToolHeader>>,
        /// Default: json.
        body_type: Option<BodyType>,
        /// In JSON, a bare `{{n}}` is the typed value, and a quoted one is always a string.
        body: Option<String>,
        params: Option<Vec<ToolParam>>,
        /// 1 to 120. Default: 30.
        timeout_seconds: Option<u32>,
        /// Default: 60.
        calls_per_minute: Option<u32>,
        /// Ask the person before each call.
        confirm: Option<bool>,
        /// Allow loopback and private addresses, and plain http to them.
        allow_private: Option<bool>,
        /// All of its secrets, by name. An empty value keeps the stored one, or leaves a slot for
        /// the person to fill; a missing name deletes one. Without this field all are kept.
        secrets: Option<SecretValues>,
        /// With a new origin: erase the stored secrets, rather than ask to move them there.
        drop_secrets: Option<bool>,
        /// With a new origin: the person's consent to moving the secrets there.
        #[schemars(skip)]
        move_secrets: Option<bool>,
        /// Also ask the person to enable it.
        enable: Option<bool>,
        /// Whatever else was sent, so that a tool can be read, edited and put back.
        #[doc(hidden)]
        #[serde(flatten)]
        #[schemars(skip)]
        rest: Map<String, Value>,
    }

    ToolChanged {
        tool: CustomTool,
        approval: ApprovalNeed,
    }

    /// Deletes a tool and its secrets. Its audit entries stay.
    DeleteTool {
        #[serde(default)]
        workspace: WorkspaceId,
        name: String,
    }

    /// Asks the person to enable a tool.
    EnableTool {
        #[serde(default)]
        workspace: WorkspaceId,
        name: String,
        ..
        /// Ask, in the same prompt, for every tool that was imported with it.
        batch: Option<bool>,
    }

    /// Takes a tool away from agents, and keeps its definition and secrets.
    DisableTool {
        #[serde(default)]
        workspace: WorkspaceId,
        name: String,
    }

    /// Lists the enabled tools as MCP describes them.
    ListOfferedTools {
        #[serde(default)]
        workspace: WorkspaceId,
        ..
        /// An earlier reply's `version`. The call waits, for up to a day, until the list differs.
        since: Option<String>,
    }

    OfferedTools {
        version: String,
        tools: Vec<Value>,
    }
}

vocabulary! {
    /// Agents can call a tool only while it is enabled.
    ToolState {
        Draft = "draft",
        Enabled = "enabled",
        Disabled = "disabled",
    }
}

/// Secrets on their way in, by name.
#[derive(Clone, Default, PartialEq, Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct SecretValues(pub BTreeMap<String, String>);

impl<'de> Deserialize<'de> for SecretValues {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected an object whose values are strings")]
        enum Written {
            Values(BTreeMap<String, Option<String>>),
            /// As a tool was read, which keeps them all.
            Slots(Vec<SecretSlot>),
        }
        Ok(Self(match Written::deserialize(deserializer)? {
            Written::Values(all) => {
                all.into_iter().map(|(name, value)| (name, value.unwrap_or_default())).collect()
            }
            Written::Slots(all) => all.into_iter().map(|it| (it.name, String::new())).collect(),
        }))
    }
}

impl fmt::Debug for SecretValues {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.0.keys()).finish()
    }
}

impl Request for ListTools {}
impl Request for GetTool {}
impl Request for DeleteTool {}
impl Request for EnableTool {}
impl Request for DisableTool {}

impl Request for PutTool {
    fn admit(mut self) -> Result<Self, Error> {
        const READ_ONLY: [&str; 10] = [
            "kind",
            "state",
            "origin",
            "revision",
            "pending",
            "request",
            "usage",
            "batch",
            "createdAt",
            "updatedAt",
        ];
        if let Some(key) = self.rest.keys().find(|key| !READ_ONLY.contains(&key.as_str())) {
            return Err(Error::invalid(crate::limits::excerpt(key), "a tool has no such key"));
        }
        let kind = self.rest.get("kind").and_then(Value::as_str);
        if let Some(kind) = kind.filter(|kind| *kind != ToolDefinition::HTTP) {
            self.template.get_or_insert_with(|| kind.to_owned());
            (self.method, self.url, self.headers, self.body, self.params) = Default::default();
        }
        self.method = self.method.map(|method| method.as_str().to_uppercase().into());
        self.body.take_if(|body| body.trim().is_empty());
        Ok(self)
    }
}

impl Request for ListOfferedTools {
    fn wait(&self) -> Duration {
        Duration::from_hours(if self.since.is_some() { 24 } else { 0 })
    }
}
