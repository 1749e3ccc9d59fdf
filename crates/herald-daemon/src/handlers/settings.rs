//! The global settings and quiet hours.

use std::sync::Arc;

use herald_api::{
    Error, ErrorCode, GetQuietHours, GetSettings, GetStacking, QuietHours, SetQuietHours,
    SetSettings, SetStacking, SettingsSheet, Stacking,
};
use herald_core::Input;
use serde_json::{Map, Value, json};

use super::{Call, Handle, to_the_end};
use crate::http::{self, Listening};
use crate::shared::Shared;
use crate::store;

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

async fn sheet(shared: &Shared) -> Result<SettingsSheet, Error> {
    let settings = shared.engine.inspect(|center, _| center.settings().clone()).await?;
    Ok(SettingsSheet::new(settings, shared.screen.setting_options()))
}

/// Whatever may be refused goes first, and is given up if the rest cannot be saved. Returns what
/// a change of port did.
async fn change(request: SetSettings, shared: Arc<Shared>) -> Result<Option<String>, Error> {
    let _turn = shared.setup_turn.lock().await;
    let port =
        request.changes.get("port").and_then(Value::as_u64).and_then(|it| it.try_into().ok());
    let listening = port.filter(|&port| port != shared.port.number()).map(take).transpose()?;
    shared.engine.apply(Input::SetSettings(request)).await?;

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

fn take(port: u16) -> Result<Listening, Error> {
    http::listen(port).map_err(|cause| {
        Error::new(ErrorCode::Conflict, format!("cannot listen on port {port}: {cause}"))
            .with_field("port")
            .with_hint("Nothing was changed. Choose a free port.")
    })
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
