//! `set_settings`, `update_app_settings`, `set_quiet_hours` and `relay_settings`.

use herald_api::operation::{Impact, Tool, Toolset};
use herald_api::settings::{GLOBAL, PER_APP};
use herald_api::{
    AppId, GetRelaySettings, QuietWindow, SetAppSettings, SetQuietHours, SetRelaySettings,
    SetSettings, StartSilence,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Composite, Outcome};
use crate::arguments::Arguments;
use crate::call::Call;
use crate::failure::Failure;

#[derive(Deserialize, JsonSchema)]
pub(super) struct ChangeSettings {
    /// Only the keys to change.
    #[schemars(extend("properties" = GLOBAL.properties()))]
    settings: Arguments,
}

impl Composite for ChangeSettings {
    const TOOL: Tool = Tool::new(
        "set_settings",
        "Change settings",
        Impact::Sets,
        "Change Herald's global settings, when the person asks. If one key is at fault, nothing \
         changes. Lowering historyCapPerApp deletes records.",
    )
    .within(Toolset::Settings);

    async fn run(self, call: &Call<'_>) -> Outcome {
        call.send(SetSettings::new(self.settings)).await
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ChangeAppSettings {
    app: AppId,
    /// Only the keys to change.
    #[schemars(extend("properties" = PER_APP.properties()))]
    settings: Arguments,
}

impl Composite for ChangeAppSettings {
    const TOOL: Tool = Tool::new(
        "update_app_settings",
        "Change an app's settings",
        Impact::Sets,
        "Change one app's sound, corner, stacking and the like, when the person asks. These beat \
         what the app registers. If one key is at fault, nothing changes.",
    )
    .within(Toolset::Settings);

    async fn run(self, call: &Call<'_>) -> Outcome {
        // In the flat body, it would name another app.
        if self.settings.contains_key("app") {
            return Err(Failure::new("'app' is not a setting; give it beside 'settings'."));
        }
        call.send(SetAppSettings::new(self.app, self.settings)).await
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ChangeQuietHours {
    /// Replaces the whole weekly schedule.
    windows: Option<Vec<QuietWindow>>,
    /// Silences sounds from now until this HH:MM.
    until: Option<String>,
    /// Silences sounds for this long: 1 to 10080.
    minutes: Option<f64>,
    /// Makes that silence hold banners back too. Default: false.
    banners: Option<bool>,
    /// Ends the silence that is running.
    #[serde(default)]
    resume: bool,
}

impl Composite for ChangeQuietHours {
    const TOOL: Tool = Tool::new(
        "set_quiet_hours",
        "Set quiet hours",
        Impact::Changes,
        "Start a silence, end one, or replace the weekly schedule, when the person asks. Times are \
         local. To add a window, read the others with get_quiet_hours and send them all.",
    )
    .within(Toolset::Settings);

    async fn run(self, call: &Call<'_>) -> Outcome {
        let mut request = SetQuietHours::default();
        (request.windows, request.resume) = (self.windows, self.resume.then_some(true));
        if self.until.is_some() || self.minutes.is_some() {
            let silence = request.ad_hoc.insert(StartSilence::default());
            (silence.until, silence.minutes, silence.banners) =
                (self.until, self.minutes, self.banners);
        }
        if request == SetQuietHours::default() {
            return Err(Failure::new(
                "Say what to change: give 'windows', 'until', 'minutes' or 'resume': true.",
            ));
        }
        call.send(request).await
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ReadOrChangeRelay {
    /// Only the keys to change. Leave it out to read them.
    settings: Option<Arguments>,
}

impl Composite for ReadOrChangeRelay {
    const TOOL: Tool = Tool::new(
        "relay_settings",
        "Read or change the relay's settings",
        Impact::Sets,
        "Read the relay's settings, or change any of them, relayURL or pairingSecret. If one key is \
         at fault, nothing changes. The server's limits need the operator token, and moving a \
         paired desktop waits for the person to allow it.",
    )
    .within(Toolset::Relay);

    async fn run(self, call: &Call<'_>) -> Outcome {
        match self.settings {
            Some(changes) => call.pass_on(SetRelaySettings::new(changes)).await,
            None => call.pass_on(GetRelaySettings::default()).await,
        }
    }
}
