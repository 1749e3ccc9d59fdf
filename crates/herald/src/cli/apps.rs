//! `herald register` and `herald apps`.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use herald_api::{
    App, AppApprovals, AppId, AppSettings, Corner, DeleteApp, GetAppSettings, ListApps,
    SetAppSettings,
};
use herald_client::Client;
use serde_json::{Value, json};

use super::body::{self, given, switch};
use super::{call, list, shorthand};
use crate::failure::Failure;
use crate::table::table;

const DEFAULTS: &str = "Defaults for its notifications";

#[derive(Args)]
pub(super) struct Register {
    /// The sender, such as acme.ci (required)
    #[arg(long)]
    app: Option<String>,
    /// What the person sees
    #[arg(long)]
    name: Option<String>,
    /// A path or data: URI
    #[arg(long)]
    icon: Option<String>,
    /// The application behind it; on Linux, the id of its desktop entry
    #[arg(long, value_name = "ID")]
    bundle_id: Option<String>,
    #[arg(long, value_name = "URL")]
    callback_url: Option<String>,
    /// Ask to be allowed command buttons
    #[arg(long, overrides_with = "no_allow_commands")]
    allow_commands: bool,
    #[arg(long)]
    no_allow_commands: bool,
    /// Read the registration from a file, or - for standard input; flags override it
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// none, a name such as Glass or Ping, or a file
    #[arg(long, help_heading = DEFAULTS)]
    sound: Option<String>,
    #[arg(long, value_name = "SECONDS", value_parser = shorthand::number, help_heading = DEFAULTS)]
    timeout: Option<f64>,
    #[arg(long, overrides_with = "no_persistent", help_heading = DEFAULTS)]
    persistent: bool,
    #[arg(long, help_heading = DEFAULTS)]
    no_persistent: bool,
    #[arg(long, value_parser = PossibleValuesParser::new(Corner::WORDS), help_heading = DEFAULTS)]
    corner: Option<String>,
}

impl Register {
    pub(super) fn into_app(self) -> Result<App, Failure> {
        let mut body = body::read(self.json.as_deref())?;
        body.extend(given(json!({
            "app": self.app,
            "appName": self.name,
            "icon": self.icon,
            "bundleId": self.bundle_id,
            "callbackURL": self.callback_url,
            "allowCommands": switch(self.allow_commands, self.no_allow_commands),
        })));
        let defaults = given(json!({
            "sound": self.sound,
            "timeout": self.timeout,
            "persistent": switch(self.persistent, self.no_persistent),
            "corner": self.corner,
        }));
        if !defaults.is_empty()
            && let Value::Object(from_file) = body.entry("defaults").or_insert_with(|| json!({}))
        {
            from_file.extend(defaults);
        }
        if !body.contains_key("app") {
            return Err(Failure::usage("register needs --app"));
        }
        body::typed(body)
    }
}

#[derive(Args)]
pub(super) struct Apps {
    #[command(subcommand)]
    command: Option<Command>,
    /// The app that is meant
    #[arg(long, global = true)]
    app: Option<AppId>,
}

#[derive(Subcommand)]
enum Command {
    /// List the settings of every app, or of one
    Settings,
    /// Change an app's settings, such as sound=none or corner=bottomLeft
    Set {
        #[arg(value_name = "KEY=VALUE", required = true)]
        changes: Vec<String>,
    },
    /// Close an app's banners, and erase its History and settings
    Delete,
}

impl Apps {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        match (self.command, self.app) {
            (None, None) => list(client, ListApps::default(), |listing| {
                let row = |it: App| [it.app.to_string(), it.app_name.unwrap_or_default()];
                table(["APP", "NAME"], listing.apps.into_iter().map(row), "No apps yet.")
            }),
            (None | Some(Command::Settings), app) => {
                let mut request = GetAppSettings::default();
                request.app = app;
                list(client, request, |listing| {
                    let headings = [
                        "APP", "BANNERS", "SOUND", "CORNER", "DISPLAY", "STACKING", "URGENT",
                        "ALLOWED",
                    ];
                    table(headings, listing.apps.into_iter().map(settings_row), "No apps yet.")
                })
            }
            (Some(Command::Set { changes }), Some(app)) => call(client, change(app, &changes)?),
            (Some(Command::Delete), Some(app)) => call(client, DeleteApp::new(app)),
            (Some(_), None) => Err(Failure::usage("apps set and apps delete need --app")),
        }
    }
}

fn change(app: AppId, assignments: &[String]) -> Result<SetAppSettings, Failure> {
    let mut changes = shorthand::assignments(assignments)?;
    // A display's id is text, though it is all digits.
    if let Some(id @ Value::Number(_)) = changes.get_mut("display") {
        *id = id.to_string().into();
    }
    if changes.contains_key("app") {
        return Err(Failure::usage("app is not a setting; name the app with --app"));
    }
    Ok(SetAppSettings::new(app, changes))
}

fn settings_row(AppSettings { app, settings, voice, approvals, .. }: AppSettings) -> [String; 8] {
    let banners = match settings.timeout {
        _ if settings.mute_banners => "muted".to_owned(),
        seconds if seconds > 0.0 => format!("{seconds} s"),
        _ => if settings.persistent { "stay" } else { "brief" }.to_owned(),
    };
    [
        app.to_string(),
        banners,
        settings.sound,
        settings.effective_corner.into(),
        settings.display,
        settings.stacking.map_or_else(|| "global".to_owned(), String::from),
        if voice.urgent_breaks_quiet { "breaks quiet" } else { "waits" }.to_owned(),
        allowed(approvals),
    ]
}

fn allowed(approvals: AppApprovals) -> String {
    let code = match approvals.commands_approved.len() {
        _ if approvals.commands_allowed => Some("any code".to_owned()),
        0 => None,
        1 => Some("1 command".to_owned()),
        count => Some(format!("{count} commands")),
    };
    let host = approvals.callback_host_approved.map(|host| format!("callbacks to {host}"));
    let requests =
        approvals.request_origins_approved.into_iter().map(|to| format!("requests to {to}"));
    code.into_iter().chain(host).chain(requests).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_approval_shows() {
        let mut approvals = AppApprovals::default();
        approvals.commands_approved = vec!["make".into()];
        assert_eq!(allowed(approvals.clone()), "1 command");
        approvals.commands_allowed = true;
        approvals.callback_host_approved = Some("ci.example".into());
        assert_eq!(allowed(approvals), "any code, callbacks to ci.example");
    }
}
