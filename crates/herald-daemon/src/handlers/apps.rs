//! Registering, listing and deleting apps, and their settings.

use herald_api::manifest::Opens;
use herald_api::{
    App, AppDeleted, AppSettingsChanged, AppSettingsList, Apps, DeleteApp, Done, Error,
    GetAppSettings, ListApps, SetAppSettings,
};
use herald_core::{Input, Registration};

use super::{Call, Handle, among_neighbours};
use crate::pictures::Kept;
use crate::shared::Shared;
use crate::store;

impl Handle for App {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        register(self, None, call.shared).await.map(|()| Done::default())
    }
}

pub(super) async fn register(app: App, opens: Option<Opens>, shared: &Shared) -> Result<(), Error> {
    let source = match &app.icon {
        Some(icon) => Some(icon.trim().to_owned()).filter(|icon| !icon.is_empty()),
        None => installed_icon(&app).await,
    };
    let kept = match source {
        Some(icon) => shared.pictures.keep(&app.app, &icon).await.map_err(store::could_not_save)?,
        None => None,
    };
    let registration = Registration { app, icon: kept.as_ref().map(Kept::picture), opens };
    shared.engine.apply(Input::Register(Box::new(registration))).await.map(drop)
}

/// Of the application behind the app, or of a product that its name mentions.
async fn installed_icon(app: &App) -> Option<String> {
    let (id, name) = (app.bundle_id.clone(), app.app_name.clone());
    let icon = among_neighbours(move |environment| {
        let of_application = id.and_then(|id| herald_agents::icon_of(environment, &id));
        Ok(of_application.or_else(|| herald_agents::icon_for_product(environment, &name?)))
    });
    icon.await.ok()??.into_os_string().into_string().ok()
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
