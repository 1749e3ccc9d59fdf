//! Listing, adding and deleting an app's animations and images.

use std::io;
use std::path::Path;

use herald_api::limits::{self, excerpt};
use herald_api::template::AnimationFormat;
use herald_api::{
    Asset, AssetDeleted, AssetKind, AssetUploaded, Assets, DeleteAsset, Error, ErrorCode,
    ListAssets, UploadAsset,
};
use herald_render::picture;

use super::{Call, Handle, off_thread};
use crate::assets::{AssetFolder, animation_file, check_animation, kind_of, safe_name};
use crate::{named_file, store};

impl Handle for ListAssets {
    async fn handle(self, call: Call<'_>) -> Result<Assets, Error> {
        let (app, folder) = (self.app.clone(), call.shared.assets.of(&self.app));
        let design = call
            .shared
            .engine
            .inspect(move |center, _| (center.manifest(&app), center.templates(Some(&app))));
        let (manifest, templates) = design.await?;
        off_thread(move || {
            let declared = manifest.iter().flat_map(|manifest| &manifest.assets);
            let declared: Vec<_> =
                declared.filter_map(|it| Some(animation_file(it.format()?, &it.id))).collect();
            let mut assets = folder.list();
            for asset in assets.iter_mut().filter(|asset| asset.kind != AssetKind::Image) {
                asset.declared = Some(declared.contains(&asset.file));
                asset.used_by = Some(folder.users_of(&asset.path, &templates));
            }
            Ok(Assets::new(self.app, folder.path().to_owned(), assets))
        })
        .await
    }
}

impl Handle for UploadAsset {
    async fn handle(self, call: Call<'_>) -> Result<AssetUploaded, Error> {
        let (folder, shared) = (call.shared.assets.of(&self.app), call.shared.clone());
        let _turn = call.shared.assets.large_work.lock().await;
        off_thread(move || upload(self, &folder, &shared.support)).await
    }
}

fn upload(
    request: UploadAsset,
    folder: &AssetFolder,
    support: &Path,
) -> Result<AssetUploaded, Error> {
    let UploadAsset { app, path, base64, name, kind, .. } = request;
    let own_name = || Some(named_file::expand(path.as_ref()?).file_name()?.to_str()?.to_owned());
    let name = name.or_else(own_name).unwrap_or_default();
    let bytes = named_file::read_or_decode(
        path.as_deref(),
        base64.as_deref(),
        limits::ASSET_FILE,
        support,
    )?;
    let kind =
        kind.or_else(|| kind_of(&name)).or_else(|| kind_of(&own_name()?)).ok_or_else(|| {
            Error::worded("kind", format!("cannot tell what kind of asset “{name}” is"))
                .with_hint("Give kind: rive, lottie or image.")
        })?;
    let has_ending = kind_of(&name).as_ref() == Some(&kind);
    let (stem, ending) = name.rsplit_once('.').filter(|_| has_ending).unwrap_or((&name, ""));
    let animation = |format| {
        check_animation(format, &name, &bytes).map(|()| (animation_file(format, stem), None))
    };
    let checked = match kind {
        AssetKind::Rive => animation(AnimationFormat::Rive),
        AssetKind::Lottie => animation(AnimationFormat::Lottie),
        _ => image_format(&name, &bytes).map(|format| {
            let ending = if has_ending { ending } else { format };
            (format!("{}.{ending}", safe_name(stem)), Some(format.to_owned()))
        }),
    };
    let source = if path.is_some() { "path" } else { "base64" };
    let (file, format) = checked.map_err(|reason| Error::worded(source, reason))?;
    let replaced = folder.store(&file, &bytes)?;
    let asset = Asset::new(kind, folder.place_of(&file), bytes.len() as u64);
    Ok(AssetUploaded::new(app, asset, replaced, format))
}

fn image_format(name: &str, bytes: &[u8]) -> Result<&'static str, String> {
    match picture::inspect(bytes) {
        Some(header) => Ok(header.extension),
        None if bytes.is_empty() => Err(format!("“{name}” is empty")),
        None => Err(format!(
            "“{name}” is not an image that Herald draws: use PNG, JPEG, GIF, WebP, TIFF or BMP, \
             of at most 50 megapixels"
        )),
    }
}

impl Handle for DeleteAsset {
    async fn handle(self, call: Call<'_>) -> Result<AssetDeleted, Error> {
        let Self { app, file, .. } = self;
        if kind_of(&file).is_none() {
            return Err(Error::invalid("file", "expected the name of a .riv, .json or image file"));
        }
        let (folder, owner) = (call.shared.assets.of(&app), app.clone());
        let templates =
            call.shared.engine.inspect(move |center, _| center.templates(Some(&owner))).await?;
        off_thread(move || {
            folder.remove(&file).map_err(|error| match error.kind() {
                io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => {
                    let message = format!("no asset “{}” for {app}", excerpt(&file));
                    Error::new(ErrorCode::NotFound, message).with_field("file")
                }
                _ => store::could_not_save(error),
            })?;
            let users = folder.users_of(&folder.place_of(&file), &templates);
            Ok(AssetDeleted::new(file, users))
        })
        .await
    }
}
