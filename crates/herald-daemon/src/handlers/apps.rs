//! Registering, listing and deleting apps, and their settings.

use herald_api::manifest::Opens;
use herald_api::{
    App, AppDeleted, AppSettingsChanged, AppSettingsList, Apps, DeleteApp, Done, Error,
    GetAppSettings, ListApps, SetAppSettings,
};
use herald_core::{Input, Registration};

use super::{Call, Handle};
use crate::pictures::Kept;
use crate::shared::Shared;
use crate::store;

impl Handle for App {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        register(self, None, call.shared).await.map(|()| Done::default())
    }
}

pub(super) async fn register(app: App, opens: Option<Opens>, shared: &Shared) -> Result<(), Error> {
    let kept = match app.icon.as_deref().map(str::trim).filter(|icon| !icon.is_empty()) {
        Some(icon) => shared.pictures.keep(&app.app, icon).await.map_err(store::could_not_save)?,
        None => None,
    };
    let registration = Registration { app, icon: kept.as_ref().map(Kept::picture), opens };
    shared.engine.apply(Input::Register(Box::new(registration))).await.map(drop)
}

impl Handle for ListApps {
    const IS_BULKY: bool = true;

    async fn handle(self, call: Call<'_>) -> Result<Apps, Error> {
        call.shared.engine.inspect(|center, _| Apps::new(center.apps())).await
    }
}

impl Handle for DeleteApp {
    async fn handle(self, call: Call<'_>) -> Result<AppDeleted, Error> {
        call.shared.engine.apply(Input::DeleteApp(self.app.clone())).await?;
        Ok(AppDeleted::new(self.app))
    }
}

impl Handle for GetAppSettings {
    async fn handle(self, call: Call<'_>) -> Result<AppSettingsList, Error> {
        let options = self.app.is_none().then(|| call.shared.screen.setting_options());
        let apps = call.shared.engine.inspect(move |center, _| match &self.app {
            Some(app) => center.app_settings(app).map(|settings| vec![settings]),
            None => Ok(center.all_app_settings()),
        });
        Ok(AppSettingsList::new(apps.await??, options))
    }
}

impl Handle for SetAppSettings {
    async fn handle(self, call: Call<'_>) -> Result<AppSettingsChanged, Error> {
        let (app, applied) = (self.app.clone(), self.changes.keys().cloned().collect());
        call.shared.engine.apply(Input::SetAppSettings(self)).await?;
        let settings =
            call.shared.engine.inspect(move |center, _| center.app_settings(&app)).await??;
        Ok(AppSettingsChanged::new(applied, settings))
    }
}
