//! Saving, reading and deleting manifests.

use std::sync::Arc;

use herald_api::manifest::Manifest;
use herald_api::{
    App, AppId, DeleteManifest, Documents, Done, Error, GetManifest, ListManifests, ManifestSaved,
    PutManifest,
};
use herald_core::Redesign;
use serde_json::Value;

use super::{Call, Handle, apps, off_thread, redesign, to_the_end};
use crate::pictures::Kept;
use crate::shared::Shared;

impl Handle for ListManifests {
    const IS_BULKY: bool = true;

    async fn handle(self, call: Call<'_>) -> Result<Documents, Error> {
        let all = call.shared.engine.inspect(|center, _| center.manifests()).await?;
        off_thread(move || Ok(Documents::new(all.iter().map(|it| it.document()).collect()))).await
    }
}

impl Handle for GetManifest {
    async fn handle(self, call: Call<'_>) -> Result<Value, Error> {
        existing(&self.app, call.shared).await.map(|manifest| manifest.document())
    }
}

impl Handle for PutManifest {
    async fn handle(self, call: Call<'_>) -> Result<ManifestSaved, Error> {
        let ((manifest, warnings), shared) = (Manifest::read(self.manifest)?, call.shared.clone());
        let (folder, assets) = (shared.assets.of(&manifest.app), manifest.assets.clone());
        to_the_end(async move {
            replace(manifest.app.clone(), Some(manifest), &shared).await?;
            off_thread(move || {
                // An asset that cannot be installed says why where it would play.
                assets.iter().for_each(|asset| _ = folder.install(asset));
                Ok(ManifestSaved::new(warnings))
            })
            .await
        })
        .await
    }
}

impl Handle for DeleteManifest {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        let (manifest, shared) = (existing(&self.app, call.shared).await?, call.shared.clone());
        let folder = shared.assets.of(&self.app);
        to_the_end(async move {
            replace(self.app, None, &shared).await?;
            off_thread(move || {
                manifest.assets.iter().for_each(|asset| folder.uninstall(asset));
                Ok(Done::default())
            })
            .await
        })
        .await
    }
}

async fn existing(app: &AppId, shared: &Shared) -> Result<Arc<Manifest>, Error> {
    shared.manifest(app).await?.ok_or_else(|| Manifest::missing(app))
}

async fn replace(app: AppId, manifest: Option<Manifest>, shared: &Shared) -> Result<(), Error> {
    let unregistered = App::new(app.clone(), None);
    let registration = shared.engine.inspect(|center, _| {
        center.profile(&unregistered.app).map_or(unregistered, |it| it.registration.clone())
    });
    let declared = manifest.as_ref().and_then(|manifest| manifest.icon.clone());
    let kept = apps::stand_in_icon(&registration.await?, declared, shared).await?;
    let icon = kept.as_ref().map(Kept::picture);
    redesign(shared, Redesign::SetManifest { app, manifest, icon }).await.map(drop)
}
