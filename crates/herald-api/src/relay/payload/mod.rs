//! All that a remote sender can say. Nothing in it runs code, names a file or changes a setting.

mod fields;
mod notification;
mod rules;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use serde_with::skip_serializing_none;

use self::fields::{FIELDS, Field, SPEAK_FIELDS};
use super::{Problem, ProblemCode};
use crate::limits::excerpt;
use crate::{Presentation, Speak};

/// The fields of a local notification that a sender is likeliest to try.
#[rustfmt::skip]
const POWERFUL: &[&str] = &[
    "command", "commands", "cmd", "script", "scripts", "shortcut", "shortcuts", "exec", "run",
    "callback", "callbacks", "webhook", "url", "path", "open", "openApp", "buttons", "actions",
    "actionIds", "action", "reminder", "snooze", "audio", "image", "template", "templateName",
    "layout", "app", "appId", "metadata", "accentColor",
];

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    pub notification_id: Option<String>,
    pub title: String,
    pub subtitle: Option<String>,
    pub body: Option<String>,
    pub status: Option<String>,
    pub project: Option<String>,
    pub session: Option<String>,
    pub task: Option<String>,
    pub tool: Option<String>,
    pub duration: Option<String>,
    pub link: Option<String>,
    pub group: Option<String>,
    pub priority: Option<String>,
    pub speak: Option<Speak>,
    pub expect_reply: Option<bool>,
    pub allow_voice_reply: Option<bool>,
    pub persistent: Option<bool>,
    pub timeout_seconds: Option<f64>,
    pub sound: Option<String>,
    pub voice: Option<String>,
    pub speed: Option<f64>,
    pub presentation: Option<Presentation>,
    pub icon: Option<String>,
    #[serde(rename = "imageURL")]
    pub image_url: Option<String>,
    pub tags: Option<Vec<String>>,
    pub choices: Option<Vec<String>>,
}

impl Payload {
    /// As a relay reads it: any other key fails the request.
    pub fn admit(members: Map<String, Value>) -> Result<Self, Problem> {
        let within_speak = members.get("speak").and_then(Value::as_object).into_iter();
        let strays = within_speak.flat_map(|speak| strangers(speak, SPEAK_FIELDS));
        let fields: Vec<_> =
            strangers(&members, FIELDS).chain(strays.map(|key| format!("speak.{key}"))).collect();
        if fields.is_empty() { Self::sift(members) } else { Err(rejection(fields)) }
    }

    /// As a desktop reads it: any other key is dropped, since the relay may be newer.
    pub fn sift(members: Map<String, Value>) -> Result<Self, Problem> {
        let members = rules::check_members(members, FIELDS, "")?;
        if members.get("title").and_then(Value::as_str).is_none_or(|it| it.trim().is_empty()) {
            return Err(Problem::invalid("title", "is required, and must not be blank"));
        }
        serde_json::from_value(members.into())
            .map_err(|error| ProblemCode::InvalidRequest.because(error.to_string()))
    }

    pub fn into_members(self) -> Map<String, Value> {
        if let Value::Object(members) = json!(self) { members } else { Map::new() }
    }

    pub fn schema() -> Value {
        let mut schema = rules::schema_of_members(FIELDS);
        schema["required"] = json!(["title"]);
        schema
    }
}

fn strangers(members: &Map<String, Value>, fields: &[Field]) -> impl Iterator<Item = String> {
    let is_known = |key: &String| fields.iter().any(|field| field.name == key);
    members.keys().filter(move |key| !is_known(key)).map(|key| excerpt(key).to_owned())
}

fn rejection(fields: Vec<String>) -> Problem {
    let mut message = format!("rejected fields: {}.", fields.join(", "));
    let powerful =
        Vec::from_iter(fields.iter().map(String::as_str).filter(|it| POWERFUL.contains(it)));
    if !powerful.is_empty() {
        let names = powerful.join(", ");
        message += &format!(" A remote sender cannot run or open anything, as {names} could.");
    }
    let accepted = Vec::from_iter(FIELDS.iter().map(|field| field.name));
    message += &format!(" Accepted fields: {}.", accepted.join(", "));
    Problem { fields, ..ProblemCode::ForbiddenFields.because(message) }
}
