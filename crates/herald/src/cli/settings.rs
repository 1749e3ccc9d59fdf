//! `herald settings`.

use clap::Subcommand;
use herald_api::{GetSettings, SetSettings, SettingSchema, SettingsSheet};
use herald_client::Client;
use serde_json::json;

use super::{list, shorthand};
use crate::failure::Failure;
use crate::table::table;

#[derive(Subcommand)]
pub(super) enum Command {
    /// List the settings
    Get,
    /// Change settings, such as stacking=byApp or launchAtLogin=true
    Set {
        #[arg(value_name = "KEY=VALUE", required = true)]
        changes: Vec<String>,
    },
}

pub(super) fn run(command: Option<Command>, client: &Client) -> Result<(), Failure> {
    match command {
        None | Some(Command::Get) => list(client, GetSettings::default(), describe),
        Some(Command::Set { changes }) => {
            list(client, SetSettings::new(shorthand::assignments(&changes)?), describe)
        }
    }
}

/// After a change, only what was set.
fn describe(
    SettingsSheet { settings, schema, options, applied, note, .. }: SettingsSheet,
) -> String {
    let values = json!(settings);
    let row = |setting: SettingSchema| {
        let value = &values[&setting.key];
        let accepts = match setting {
            SettingSchema { values: Some(words), .. } => words.join(", "),
            SettingSchema { min: Some(min), max: Some(max), .. } => format!("{min} to {max}"),
            _ if value.is_boolean() => "true, false".to_owned(),
            _ => "text".to_owned(),
        };
        [setting.key, value.as_str().map_or_else(|| value.to_string(), str::to_owned), accepts]
    };
    let shown =
        schema.into_iter().filter(|it| applied.as_ref().is_none_or(|keys| keys.contains(&it.key)));
    let settings = table(["SETTING", "VALUE", "ACCEPTS"], shown.map(row), "");
    let more = if applied.is_some() {
        note
    } else {
        let displays = options.displays.into_iter().map(|it| [it.id, it.name]);
        let displays = table(["DISPLAY", "NAME"], displays, "");
        Some(format!("{displays}\n\nSounds: {}", options.sounds.join(", ")))
    };
    settings + &more.map(|more| format!("\n\n{more}")).unwrap_or_default()
}
