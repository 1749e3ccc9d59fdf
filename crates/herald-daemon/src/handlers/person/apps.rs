//! Apps' names, counts and icons.

use std::fs;

use herald_api::person::{AppFace, AppFaces, ChooseIcon, GetPicture, ListAppFaces};
use herald_api::{App, Done, Error, ErrorCode};
use herald_core::{Center, Input, Key};

use crate::handlers::history::existing;
use crate::handlers::{Call, Handle, Serve, done, off_thread};
use crate::http::{self, Response};
use crate::pictures::Kept;

impl Handle for ListAppFaces {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<AppFaces, Error> {
        let counts = shared.readers.read(|database| database.counts()).await?;
        let face = move |App { app, app_name, .. }: App, center: &Center| {
            let (profile, counts) = (center.profile(&app), counts.get(&app).copied());
            // Pictures are named by their content.
            let icon = profile.and_then(|it| it.shown_icon()?.original.file_stem()?.to_str());
            AppFace {
                name: app_name.unwrap_or_else(|| app.to_string()),
                icon: icon.map(str::to_owned),
                is_icon_chosen: profile.is_some_and(|it| it.chosen_icon.is_some()),
                records: counts.unwrap_or_default().records,
                unread: counts.unwrap_or_default().unread,
                app,
            }
        };
        let apps = shared.engine.inspect(move |center, _| {
            center.apps().into_iter().map(|app| face(app, center)).collect()
        });
        Ok(AppFaces { apps: apps.await? })
    }
}

impl Serve for GetPicture {
    async fn serve(self, call: Call<'_>) -> Result<Response, Error> {
        let Self { app, id } = self;
        let icon =
            move |app, center: &Center| Some(center.profile(&app)?.shown_icon()?.drawn.clone());
        let path = match id {
            Some(id) => existing(Key { app, id }, call).await?.image_path,
            None => call.shared.engine.inspect(move |center, _| icon(app, center)).await?,
        };
        let file = off_thread(move || {
            let file = path.and_then(|path| fs::read(path).ok());
            file.ok_or_else(|| Error::new(ErrorCode::NotFound, "there is no such picture"))
        });
        // Browsers tell one kind of picture from another by its content.
        file.await.map(http::png)
    }
}

impl Handle for ChooseIcon {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        let kept = match &self.icon {
            Some(icon) => Some(call.shared.pictures.keep_or_explain(&self.app, icon).await),
            None => None,
        };
        let kept = kept.transpose().map_err(|reason| Error::invalid("icon", reason))?;
        done(call, Input::ChooseIcon(self.app, kept.as_ref().map(Kept::picture))).await
    }
}
