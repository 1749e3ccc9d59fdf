//! Senders, and what they say of themselves.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::limits::{self, fit, require};
use crate::operation::Request;
use crate::{AppId, Corner, Error, sound};

/// Registers a sender. Whatever is left out keeps the value that it had.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct App {
    pub app: AppId,
    /// What the person sees. Default: the id.
    pub app_name: Option<String>,
    /// A path or `data:` URI. An icon that cannot be used is left out.
    pub icon: Option<String>,
    /// The application behind the sender; on Linux, the id of its desktop entry.
    pub bundle_id: Option<String>,
    #[serde(rename = "callbackURL")]
    pub callback_url: Option<String>,
    /// A request, which only the person can grant.
    pub allow_commands: Option<bool>,
    /// For notifications that do not say. The person's own settings beat these.
    pub defaults: Option<AppDefaults>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AppDefaults {
    /// `none`, a sound's name or a file.
    pub sound: Option<String>,
    pub persistent: Option<bool>,
    /// Seconds until a banner closes by itself.
    pub timeout: Option<f64>,
    pub corner: Option<Corner>,
}

impl App {
    pub fn new(app: AppId, app_name: Option<String>) -> Self {
        Self { app, app_name, ..Self::default() }
    }
}

impl Request for App {
    fn admit(self) -> Result<Self, Error> {
        limits::require_app(&self.app)?;
        let defaults = self.defaults.clone().unwrap_or_default();
        for (field, text, limit) in [
            ("appName", &self.app_name, limits::SHORT_TEXT),
            ("icon", &self.icon, limits::IMAGE_VALUE),
            ("bundleId", &self.bundle_id, limits::SHORT_TEXT),
            ("callbackURL", &self.callback_url, limits::SHORT_TEXT),
            ("defaults.sound", &defaults.sound, limits::SHORT_TEXT),
        ] {
            fit(field, text.as_deref(), limit)?;
        }
        if let Some(Corner::Other(_)) = defaults.corner {
            return Err(Error::not_among("defaults.corner", Corner::WORDS));
        }
        Ok(self)
    }

    fn paths(&mut self) -> Vec<&mut String> {
        let sound = self.defaults.as_mut().and_then(|defaults| defaults.sound.as_mut());
        self.icon.iter_mut().chain(sound.filter(|it| sound::is_file(it))).collect()
    }
}

/// Lists the apps that Herald knows, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListApps {}

impl Request for ListApps {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Apps {
    pub apps: Vec<App>,
}

impl Apps {
    pub fn new(apps: Vec<App>) -> Self {
        Self { apps }
    }
}

/// Closes an app's banners and erases all that Herald holds of it. It returns if it sends again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DeleteApp {
    pub app: AppId,
}

impl DeleteApp {
    pub fn new(app: impl Into<AppId>) -> Self {
        Self { app: app.into() }
    }
}

impl Request for DeleteApp {
    fn admit(self) -> Result<Self, Error> {
        require("app", self.app.as_str())?;
        if self.app.as_str().contains('/') {
            return Err(Error::invalid("app", "an id with '/' cannot be deleted")
                .with_hint("Clear its History instead."));
        }
        Ok(self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AppDeleted {
    pub ok: bool,
    pub deleted: AppId,
}

impl AppDeleted {
    pub fn new(deleted: AppId) -> Self {
        Self { ok: true, deleted }
    }
}
