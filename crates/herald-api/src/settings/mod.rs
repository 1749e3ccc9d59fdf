//! What the person can set, for Herald as a whole and for each app.

mod app;
mod global;
mod rules;
mod schema;
mod table;

pub use app::{
    AppSettings, AppSettingsChanged, AppSettingsList, BannerSettings, GetAppSettings,
    SetAppSettings, VoiceSettings,
};
pub use global::{
    GetSettings, GetStacking, SetSettings, SetStacking, Settings, SettingsSheet, Stacking,
    TooltipLevel, VoiceEngine,
};
pub use rules::{Table, overlay};
pub use schema::{Choice, SettingOptions, SettingSchema, SettingType};
pub use table::{GLOBAL, PER_APP};

/// The `display` that stands for whichever one the desktop calls its main one.
pub const MAIN_DISPLAY: &str = "main";
