//! How much Herald accepts. Sizes are in bytes of UTF-8.

use serde::Serialize;

use crate::{AppId, Error, NotificationId};

pub const REQUEST_HEAD: usize = 64 << 10;
pub const REQUEST_BODY: usize = 1 << 20;
/// Well under the depth at which JSON parsers give up, so a stored value can always be read back.
pub const JSON_DEPTH: usize = 64;
pub const CONNECTIONS: usize = 2000;
/// Of those, so that waits and streams cannot crowd out a new notification or question.
pub const WAITS: usize = 1000;
pub const INBOUND_CONNECTIONS: usize = 100;
pub const LONGEST_WAIT_SECONDS: f64 = 300.0;

pub const APPS: usize = 200;
/// Of those, so that a relay cannot crowd out this machine's own.
pub const CLOUD_APPS: usize = 100;
pub const APP_ID: usize = 128;
pub const NOTIFICATION_ID: usize = 256;
pub const SESSION_ID: usize = 256;
/// Ended ones included. Beyond it, those that have been quiet longest are forgotten.
pub const SESSIONS: usize = 500;
pub const ANCESTORS: usize = 64;
pub const PATH: usize = 4096;
/// A tool's input that the person is asked to allow, measured as JSON.
pub const PERMISSION_INPUT: usize = 256 << 10;
/// Just under the hour that clients are told to give a hook.
pub const LONGEST_HOLD_SECONDS: u64 = 3540;
pub const SENDER_TOKENS: usize = 200;
pub const TITLE: usize = 1024;
pub const BODY: usize = 16 << 10;
/// Links, names and other one-line values.
pub const SHORT_TEXT: usize = 2048;
/// A structured field, measured as JSON.
pub const STRUCTURE: usize = 64 << 10;
pub const BUTTONS: usize = 8;
pub const CHOICES: usize = 8;
pub const IMAGE_VALUE: usize = 256 << 10;
pub const PICTURE_FILE: usize = 10 << 20;
pub const SOUND_FILE: usize = 20 << 20;
/// In characters. More is cut off rather than refused.
pub const SPOKEN_TEXT: usize = 2000;
pub const WAITING_UTTERANCES: usize = 20;
pub const AUDIO_FILES: usize = 300;
pub const LONGEST_RECORDING_SECONDS: u32 = 60;
pub const LONGEST_EXPIRY_SECONDS: f64 = 365.0 * 86_400.0;

pub const MANIFEST_FIELDS: usize = 200;
pub const MANIFEST_ACTIONS: usize = 32;
pub const TEMPLATES_PER_APP: usize = 500;
/// Rive and Lottie files together.
pub const ANIMATIONS_PER_APP: usize = 32;
pub const IMAGES_PER_APP: usize = 100;
pub const ASSET_FILE: usize = 10 << 20;

pub const REPLY_TEXT: usize = 4000;
pub const QUEUED_REPLIES_PER_APP: usize = 200;

pub const QUIET_WINDOWS: usize = 24;
pub const LONGEST_SILENCE_MINUTES: f64 = 10_080.0;
pub const LONGEST_SNOOZE_MINUTES: f64 = 43_200.0;

pub const FORWARDING_RULES: usize = 20;
pub const LONGEST_FORWARDING_SECONDS: u64 = 7 * 86_400;

pub const WORKSPACES: usize = 20;
/// This and the next two are for one workspace.
pub const TOOLS: usize = 200;
pub const ACTIVE_GATEWAY_KEYS: usize = 20;
pub const WEBHOOKS: usize = 50;
/// The name of a workspace, tool, key or webhook, as people read it.
pub const LABEL: usize = 200;
pub const TOOL_PARAMS: usize = 50;
pub const TOOL_HEADERS: usize = 30;
pub const TOOL_SECRETS: usize = 20;
pub const SECRET: usize = 8 << 10;
pub const TOOL_URL: usize = 8 << 10;
pub const TOOL_HEADER: usize = 16 << 10;
pub const BODY_TEMPLATE: usize = 64 << 10;
/// All of a tool's parameters, measured as JSON.
pub const TOOL_SCHEMA: usize = 256 << 10;
pub const TOOL_ARGUMENTS: usize = 256 << 10;
pub const RENDERED_BODY: usize = 1 << 20;
pub const LONGEST_TOOL_SECONDS: u32 = 120;
/// Under the minute after which many clients give up on a call.
pub const CONFIRMATION_SECONDS: u64 = 50;
pub const OPENAPI_DOCUMENT: usize = 64 << 20;

/// The form of a short piece of text, such as a voice's id.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub(crate) longest: usize,
    pub(crate) allows: fn(&str) -> bool,
    /// Follows the word "expected".
    pub(crate) description: &'static str,
}

impl Form {
    pub(crate) fn fits(&self, text: &str) -> bool {
        text.len() <= self.longest && (self.allows)(text)
    }
}

/// As much of a caller's text as an error should repeat.
pub fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(200)]
}

/// With `…` for its end, if it is longer than `most`.
pub fn cut(text: &str, most: usize) -> String {
    if text.len() <= most {
        return text.to_owned();
    }
    format!("{}…", &text[..text.floor_char_boundary(most.saturating_sub('…'.len_utf8()))])
}

pub(crate) fn require_app(app: &AppId) -> Result<(), Error> {
    require("app", app.as_str())?;
    fit("app", app.as_str(), APP_ID)
}

pub(crate) fn require(field: &str, text: &str) -> Result<(), Error> {
    if text.trim().is_empty() { Err(Error::required(field)) } else { Ok(()) }
}

pub fn fit<'a>(field: &str, text: impl Into<Option<&'a str>>, limit: usize) -> Result<(), Error> {
    match text.into() {
        Some(text) if text.len() > limit => Err(Error::too_large(field, limit)),
        _ => Ok(()),
    }
}

pub(crate) fn fit_structure(field: &str, value: &Option<impl Serialize>) -> Result<(), Error> {
    let json = value.as_ref().and_then(|value| serde_json::to_string(value).ok());
    fit(field, json.as_deref(), STRUCTURE)
}

/// For a request about one notification.
pub(crate) fn require_identity(app: &AppId, id: &NotificationId) -> Result<(), Error> {
    require("app", app.as_str())?;
    if id.as_str().is_empty() { Err(Error::required("id")) } else { Ok(()) }
}

pub(crate) fn check_minutes(field: &str, minutes: f64, most: f64) -> Result<(), Error> {
    if minutes > 0.0 && minutes <= most {
        return Ok(());
    }
    Err(Error::worded(field, format!("{field} must be greater than 0 and at most {most}")))
}
