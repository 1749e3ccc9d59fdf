//! The person's settings for one app.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

use super::{MAIN_DISPLAY, PER_APP, SettingOptions, SettingSchema};
use crate::limits::require;
use crate::operation::Request;
use crate::{AppApprovals, AppId, Corner, Error, StackingLevel, sound};

/// An app's settings as they stand: the person's own, else the app's, else Herald's.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AppSettings {
    pub app: AppId,
    pub app_name: String,
    pub bundle_id: Option<String>,
    #[serde(rename = "callbackURL")]
    pub callback_url: Option<String>,
    pub settings: BannerSettings,
    pub voice: VoiceSettings,
    #[serde(default)]
    pub approvals: AppApprovals,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BannerSettings {
    pub sound: String,
    pub persistent: bool,
    pub timeout: f64,
    /// The person's choice.
    pub corner: Option<Corner>,
    pub effective_corner: Corner,
    pub display: String,
    pub mute_banners: bool,
    /// The person's choice; without one, the global level applies.
    pub stacking: Option<StackingLevel>,
    /// Present, if only as null, when the app has a manifest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(with = "serde_with::rust::double_option")]
    #[schemars(with = "Option<String>")]
    pub opens: Option<Option<String>>,
}

impl Default for BannerSettings {
    fn default() -> Self {
        Self {
            sound: sound::DEFAULT.to_owned(),
            persistent: true,
            timeout: 0.0,
            corner: None,
            effective_corner: Corner::TopRight,
            display: MAIN_DISPLAY.to_owned(),
            mute_banners: false,
            stacking: None,
            opens: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct VoiceSettings {
    pub speak: bool,
    pub voice: Option<String>,
    pub speed: Option<f64>,
    pub urgent_breaks_quiet: bool,
}

impl Default for VoiceSettings {
    fn default() -> Self {
        Self { speak: true, voice: None, speed: None, urgent_breaks_quiet: false }
    }
}

/// Reads apps' settings, with what each accepts.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetAppSettings {
    /// Default: every app.
    pub app: Option<AppId>,
}

impl Request for GetAppSettings {}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AppSettingsList {
    pub apps: Vec<AppSettings>,
    pub schema: Vec<SettingSchema>,
    /// Only in a listing of every app.
    pub options: Option<SettingOptions>,
}

impl AppSettingsList {
    pub fn new(apps: Vec<AppSettings>, options: Option<SettingOptions>) -> Self {
        Self { apps, schema: PER_APP.schema(), options }
    }
}

/// Changes the settings of one app that it names: all of them, or none if one is at fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(transform = declare_settings)]
#[non_exhaustive]
pub struct SetAppSettings {
    #[serde(default)]
    #[schemars(!default)]
    pub app: AppId,
    #[serde(flatten)]
    pub changes: Map<String, Value>,
}

fn declare_settings(schema: &mut schemars::Schema) {
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.extend(PER_APP.properties());
    }
}

impl SetAppSettings {
    pub fn new(app: impl Into<AppId>, changes: Map<String, Value>) -> Self {
        Self { app: app.into(), changes }
    }
}

impl Request for SetAppSettings {
    const KEEPS_NULLS: bool = true;

    fn admit(self) -> Result<Self, Error> {
        require("app", self.app.as_str())?;
        PER_APP.check(&self.changes).map(|()| self)
    }

    fn paths(&mut self) -> Vec<&mut String> {
        match self.changes.get_mut("sound") {
            Some(Value::String(sound)) if sound::is_file(sound) => vec![sound],
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AppSettingsChanged {
    pub ok: bool,
    /// The keys that were set.
    pub applied: Vec<String>,
    pub app: AppSettings,
}

impl AppSettingsChanged {
    pub fn new(applied: Vec<String>, app: AppSettings) -> Self {
        Self { ok: true, applied, app }
    }
}
