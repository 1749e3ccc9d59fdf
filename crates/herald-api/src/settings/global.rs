//! The settings of Herald as a whole.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

use super::schema::owned;
use super::{GLOBAL, SettingOptions, SettingSchema};
use crate::operation::Request;
use crate::{Error, StackingLevel, support};

/// `schema` describes each of these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Settings {
    pub port: u16,
    pub launch_at_login: bool,
    pub mute_all_sounds: bool,
    pub stacking: StackingLevel,
    pub history_cap_per_app: u32,
    pub desktop_notifications: bool,
    pub tooltip_level: TooltipLevel,
    pub voice_engine: VoiceEngine,
    pub voice_default: String,
    pub voice_speed: f64,
    pub voice_lang: String,
    pub voice_system: Option<String>,
    pub inbound_port: Option<u16>,
    pub away_after_seconds: u32,
    pub reply_resumes_agent: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            port: support::DEFAULT_PORT,
            launch_at_login: false,
            mute_all_sounds: false,
            stacking: StackingLevel::BySender,
            history_cap_per_app: 1000,
            desktop_notifications: false,
            tooltip_level: TooltipLevel::NameAndDescription,
            voice_engine: VoiceEngine::System,
            voice_default: "af_heart".to_owned(),
            voice_speed: 1.0,
            voice_lang: "en-us".to_owned(),
            voice_system: None,
            inbound_port: None,
            away_after_seconds: 120,
            reply_resumes_agent: false,
        }
    }
}

vocabulary! {
    TooltipLevel {
        NameOnly = "nameOnly",
        NameAndDescription = "nameAndDescription",
    }
}

vocabulary! {
    VoiceEngine {
        Kokoro = "kokoro",
        System = "system",
        Off = "off",
    }
}

/// Reads the global settings, with what each accepts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetSettings {}

impl Request for GetSettings {}

/// Changes the global settings that it names: all of them, or none if one is at fault.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("properties" = GLOBAL.properties()))]
#[non_exhaustive]
pub struct SetSettings {
    #[serde(flatten)]
    pub changes: Map<String, Value>,
}

impl SetSettings {
    pub fn new(changes: Map<String, Value>) -> Self {
        Self { changes }
    }
}

impl Request for SetSettings {
    const KEEPS_NULLS: bool = true;

    fn admit(self) -> Result<Self, Error> {
        GLOBAL.check(&self.changes).map(|()| self)
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SettingsSheet {
    pub settings: Settings,
    pub schema: Vec<SettingSchema>,
    pub options: SettingOptions,
    /// The keys that a change set.
    pub applied: Option<Vec<String>>,
    /// What a change of `port` did.
    pub note: Option<String>,
    /// Why Herald is not the notification server, though `desktopNotifications` is on.
    pub desktop_notifications_problem: Option<String>,
}

impl SettingsSheet {
    pub fn new(settings: Settings, options: SettingOptions) -> Self {
        Self {
            settings,
            schema: GLOBAL.schema(),
            options,
            applied: None,
            note: None,
            desktop_notifications_problem: None,
        }
    }
}

/// Reads the global stacking level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetStacking {}

impl Request for GetStacking {}

/// Sets the global stacking level, and regroups the banners that are up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SetStacking {
    pub level: StackingLevel,
}

impl SetStacking {
    pub fn new(level: StackingLevel) -> Self {
        Self { level }
    }
}

impl Request for SetStacking {
    fn admit(self) -> Result<Self, Error> {
        if let StackingLevel::Other(_) = self.level {
            let message = format!("level must be one of {}", StackingLevel::WORDS.join(", "));
            return Err(Error::worded("level", message));
        }
        Ok(self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Stacking {
    pub level: StackingLevel,
    pub levels: Vec<String>,
}

impl Stacking {
    pub fn new(level: StackingLevel) -> Self {
        Self { level, levels: owned(StackingLevel::WORDS) }
    }
}
