//! The global settings and quiet hours.

use std::path::PathBuf;
use std::sync::Arc;

use herald_agents::{LoginItem, running_program};
use herald_api::{
    Error, ErrorCode, GetQuietHours, GetSettings, GetStacking, QuietHours, SetQuietHours,
    SetSettings, SetStacking, SettingOptions, SettingsSheet, Stacking,
};
use herald_core::Input;
use serde_json::{Map, Value, json};

use super::{Call, Handle, among_neighbours, off_thread, to_the_end};
use crate::http::{self, Listening};
use crate::shared::Shared;
use crate::{desktop_notifications, store};

impl Handle for GetSettings {
    async fn handle(self, call: Call<'_>) -> Result<SettingsSheet, Error> {
        sheet(call.shared).await
    }
}

impl Handle for SetSettings {
    async fn handle(self, call: Call<'_>) -> Result<SettingsSheet, Error> {
        let applied = self.changes.keys().cloned().collect();
        let note = to_the_end(change(self, call.shared.clone())).await?;
        let mut sheet = sheet(call.shared).await?;
        (sheet.applied, sheet.note) = (Some(applied), note);
        Ok(sheet)
    }
}

pub(super) async fn setting_options(shared: &Arc<Shared>) -> Result<SettingOptions, Error> {
    let engine = shared.engine.inspect(|center, _| center.settings().voice_engine.clone()).await?;
    let (mut options, shared) = (shared.screen.setting_options(), shared.clone());
    options.voices = off_thread(move || Ok(shared.voice.voices(&engine))).await?;
    Ok(options)
}

async fn sheet(shared: &Arc<Shared>) -> Result<SettingsSheet, Error> {
    let mut settings = shared.engine.inspect(|center, _| center.settings().clone()).await?;
    // The item is the truth, since the person can also remove it in their desktop's settings.
    settings.launch_at_login = has_login_item(shared).await;
    let mut sheet = SettingsSheet::new(settings, setting_options(shared).await?);
    sheet.desktop_notifications_problem = shared.desktop_notifications.problem().await;
    Ok(sheet)
}

/// Whatever may be refused goes first, and is given up if the rest cannot be saved. Returns what
/// a change of port did.
async fn change(request: SetSettings, shared: Arc<Shared>) -> Result<Option<String>, Error> {
    let _turn = shared.setup_turn.lock().await;
    let port_in = |value: &Value| value.as_u64().and_then(|it| u16::try_from(it).ok());
    let port = request.changes.get("port").and_then(port_in);
    let listening = take("port", port.filter(|&port| port != shared.port.number()))?;
    let inbound = request.changes.get("inboundPort").map(port_in);
    let inbound = inbound.filter(|&port| port != shared.inbound_port.number());
    let inbound = inbound.map(|port| take("inboundPort", port)).transpose()?;
    let mut had_login_item = None;
    if let Some(is_wanted) = request.changes.get("launchAtLogin").and_then(Value::as_bool) {
        had_login_item = Some(has_login_item(&shared).await);
        set_login_item(is_wanted, &shared).await?;
    }
    let switches_the_server = request.changes.contains_key("desktopNotifications");
    if let Err(error) = shared.engine.apply(Input::SetSettings(request)).await {
        if let Some(had) = had_login_item {
            _ = set_login_item(had, &shared).await;
        }
        return Err(error);
    }

    if switches_the_server {
        desktop_notifications::follow_setting(&shared).await;
    }
    inbound.into_iter().for_each(|listening| shared.inbound_port.move_to(listening));
    let Some(port) = port else { return Ok(None) };
    if let Some(listening) = listening {
        if shared.port.is_pinned() {
            return Ok(Some(format!(
                "Herald stays on port {}, which --port or HERALD_PORT chose. Started without them, \
                 it will listen on {port}.",
                shared.port.number()
            )));
        }
        shared.port.move_to(listening).map_err(store::could_not_save)?;
    }
    Ok(Some(format!("Herald listens on port {port}. Clients that read the port file follow it.")))
}

fn take(field: &str, port: Option<u16>) -> Result<Option<Listening>, Error> {
    let Some(port) = port else { return Ok(None) };
    http::listen(port).map(Some).map_err(|cause| {
        Error::new(ErrorCode::Conflict, format!("cannot listen on port {port}: {cause}"))
            .with_field(field)
            .with_hint("Nothing was changed. Choose a free port.")
    })
}

async fn has_login_item(shared: &Shared) -> bool {
    let support = shared.support.clone();
    let look = among_neighbours(move |environment| {
        Ok(LoginItem::new(environment, &support).is_installed())
    });
    look.await.unwrap_or(false)
}

async fn set_login_item(is_wanted: bool, shared: &Shared) -> Result<(), Error> {
    let mut arguments: Vec<PathBuf> =
        vec!["serve".into(), "--support-dir".into(), shared.support.clone()];
    if shared.port.is_pinned() {
        arguments.extend(["--port".into(), shared.port.number().to_string().into()]);
    }
    let support = shared.support.clone();
    let set = among_neighbours(move |environment| {
        let item = LoginItem::new(environment, &support);
        if is_wanted { item.install(&running_program()?, &arguments) } else { item.remove() }
    });
    set.await.map_err(|error| error.with_field("launchAtLogin"))
}

impl Handle for GetStacking {
    async fn handle(self, call: Call<'_>) -> Result<Stacking, Error> {
        call.shared
            .engine
            .inspect(|center, _| Stacking::new(center.settings().stacking.clone()))
            .await
    }
}

impl Handle for SetStacking {
    async fn handle(self, call: Call<'_>) -> Result<Stacking, Error> {
        let changes = Map::from_iter([("stacking".to_owned(), json!(self.level))]);
        call.shared.engine.apply(Input::SetSettings(SetSettings::new(changes))).await?;
        Ok(Stacking::new(self.level))
    }
}

impl Handle for GetQuietHours {
    async fn handle(self, call: Call<'_>) -> Result<QuietHours, Error> {
        call.shared.engine.inspect(|center, now| center.quiet_hours(now)).await
    }
}

impl Handle for SetQuietHours {
    async fn handle(self, call: Call<'_>) -> Result<QuietHours, Error> {
        call.shared.engine.apply(Input::SetQuietHours(self)).await?;
        GetQuietHours::default().handle(call).await
    }
}
