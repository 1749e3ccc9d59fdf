//! How a custom tool is described.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

use crate::operation::Request;

/// An MCP tool's schema gives only the first.
const ANY_TYPE: [&str; 5] = ["string", "number", "boolean", "array", "object"];

/// The request that a tool makes, and the arguments that it takes.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct ToolDefinition {
    pub label: String,
    pub description: String,
    /// `http`, or the id of an alert template.
    pub kind: String,
    /// The plain settings of an alert template.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub config: BTreeMap<String, String>,
    pub method: HttpMethod,
    pub url: String,
    pub headers: Vec<ToolHeader>,
    pub body_type: BodyType,
    pub body: Option<String>,
    pub params: Vec<ToolParam>,
    pub timeout_seconds: u32,
    pub calls_per_minute: u32,
    pub confirm: bool,
    pub allow_private: bool,
}

impl ToolDefinition {
    /// The `kind` of a tool whose author wrote its request.
    pub const HTTP: &str = "http";

    pub fn is_alert(&self) -> bool {
        self.kind != Self::HTTP
    }
}

impl Default for ToolDefinition {
    fn default() -> Self {
        Self {
            label: String::new(),
            description: String::new(),
            kind: Self::HTTP.to_owned(),
            config: BTreeMap::new(),
            method: HttpMethod::Get,
            url: String::new(),
            headers: Vec::new(),
            body_type: BodyType::Json,
            body: None,
            params: Vec::new(),
            timeout_seconds: 30,
            calls_per_minute: 60,
            confirm: false,
            allow_private: false,
        }
    }
}

vocabulary! {
    HttpMethod {
        Get = "GET",
        Post = "POST",
        Put = "PUT",
        Patch = "PATCH",
        Delete = "DELETE",
    }
}

vocabulary! {
    BodyType {
        Json = "json",
        Form = "form",
        Text = "text",
    }
}

vocabulary! {
    ParamType {
        String = "string",
        Number = "number",
        Integer = "integer",
        Boolean = "boolean",
        Array = "array",
        Object = "object",
    }
}

messages! {
    ToolHeader {
        name: String,
        /// May hold placeholders.
        value: String,
    }

    /// One argument of a tool.
    ToolParam {
        /// Letters, digits and `_`, not starting with a digit.
        name: String,
        #[serde(rename = "type")]
        kind: ParamType,
        ..
        description: String,
        required: bool,
        /// The only values allowed.
        #[serde(rename = "enum")]
        #[schemars(extend("items" = {"type": ANY_TYPE}))]
        choices: Option<Vec<Value>>,
        /// Sent when the argument is absent. Text is read as the parameter's type.
        #[schemars(extend("type" = ANY_TYPE))]
        default: Option<Value>,
        /// JSON Schema that tells the agent the shape of an array or object.
        schema: Option<Map<String, Value>>,
        /// Whatever else was sent, so that a misspelt key can be named.
        #[doc(hidden)]
        #[serde(flatten)]
        #[schemars(skip)]
        rest: Map<String, Value>,
    }

    /// Lists the ready-made tools that send an alert to a service.
    #[derive(Default)]
    ListAlertTemplates {}

    AlertTemplates {
        templates: Vec<AlertTemplate>,
    }

    AlertTemplate {
        id: String,
        label: String,
        /// What a tool made from it tells the agent, unless given another description.
        description: String,
        config: Vec<AlertSetting>,
        secrets: Vec<AlertSetting>,
        params: Vec<ToolParam>,
    }

    AlertSetting {
        name: String,
        label: String,
        /// Where to find the value.
        description: String,
        required: bool,
        ..
        default: Option<String>,
    }
}

impl Request for ListAlertTemplates {}
