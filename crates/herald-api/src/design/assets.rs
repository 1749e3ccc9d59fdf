//! The animations and images that Herald keeps for an app.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Document, drop_blanks, require_one_source};
use crate::limits::{self, fit, require, require_app};
use crate::operation::Request;
use crate::{AppId, Error};

/// Leaves room, within any file system's limit, for what makes a name safe.
const LONGEST_NAME: usize = 200;

vocabulary! {
    /// What an asset is.
    AssetKind {
        Rive = "rive",
        Lottie = "lottie",
        Image = "image",
    }
}

about_one_app! {
    /// Lists an app's animations and images.
    ListAssets
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Assets {
    pub app: AppId,
    pub folder: PathBuf,
    pub limits: AssetLimits,
    pub assets: Vec<Asset>,
}

impl Assets {
    pub fn new(app: AppId, folder: PathBuf, assets: Vec<Asset>) -> Self {
        let limits =
            AssetLimits { bytes: limits::ASSET_FILE, rive_files: limits::ANIMATIONS_PER_APP };
        Self { app, folder, limits, assets }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AssetLimits {
    /// Of one file.
    pub bytes: usize,
    /// Rive and Lottie files together.
    pub rive_files: usize,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Asset {
    pub kind: AssetKind,
    pub file: String,
    pub path: PathBuf,
    pub bytes: u64,
    /// What a component's `asset` calls an animation.
    pub id: Option<String>,
    /// A component that plays an animation.
    pub component: Option<Document>,
    /// Whether the manifest declares an animation.
    pub declared: Option<bool>,
    /// The templates that play an animation.
    pub used_by: Option<Vec<String>>,
}

impl Asset {
    pub fn new(kind: AssetKind, path: PathBuf, bytes: u64) -> Self {
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let stem = file.rsplit_once('.').map(|(stem, _)| stem.to_owned());
        let id = stem.filter(|_| kind != AssetKind::Image);
        let component = [("type", kind.as_str()), ("path", &file)];
        let component = component.map(|(key, text)| (key.to_owned(), text.into()));
        let component = id.is_some().then(|| component.into_iter().collect());
        Self { kind, file, path, bytes, id, component, declared: None, used_by: None }
    }
}

/// Keeps a copy of an animation or an image for an app's templates, in place of any namesake.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct UploadAsset {
    pub app: AppId,
    /// The file to copy. Give this or `base64`.
    pub path: Option<String>,
    /// The file itself, up to about 700 KB.
    pub base64: Option<String>,
    /// A file name with no folder. Needed with `base64`; otherwise the file's own.
    pub name: Option<String>,
    /// Default: by the name's ending, which is `.riv` for Rive and `.json` for Lottie.
    pub kind: Option<AssetKind>,
}

impl UploadAsset {
    pub fn new(app: impl Into<AppId>) -> Self {
        Self { app: app.into(), ..Self::default() }
    }
}

impl Request for UploadAsset {
    fn admit(mut self) -> Result<Self, Error> {
        require_app(&self.app)?;
        require_one_source(&mut self.path, &mut self.base64)?;
        drop_blanks([&mut self.name]);
        match (&self.name, &self.kind) {
            (_, Some(AssetKind::Other(_))) => Err(Error::not_among("kind", AssetKind::WORDS)),
            (Some(name), _) => check_file_name("name", name),
            (None, _) if self.base64.is_some() => {
                Err(Error::required("name").with_hint("Name the file, such as logo.png."))
            }
            (None, _) => Ok(()),
        }?;
        Ok(self)
    }

    fn paths(&mut self) -> Vec<&mut String> {
        self.path.iter_mut().collect()
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AssetUploaded {
    pub ok: bool,
    pub app: AppId,
    #[serde(flatten)]
    pub asset: Asset,
    pub replaced: bool,
    /// Of an image, by its content.
    pub format: Option<String>,
    /// How to show an image.
    pub usage: Option<String>,
}

impl AssetUploaded {
    pub fn new(app: AppId, asset: Asset, replaced: bool, format: Option<String>) -> Self {
        let component = serde_json::json!({"type": "image", "binding": asset.path.to_str()});
        let usage = (asset.kind == AssetKind::Image)
            .then(|| format!("Show it with {component}, or send its path as `image`."));
        Self { ok: true, app, asset, replaced, format, usage }
    }
}

/// Deletes one of an app's animations or images.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DeleteAsset {
    pub app: AppId,
    /// As the list of assets gives it.
    pub file: String,
}

impl DeleteAsset {
    pub fn new(app: impl Into<AppId>, file: impl Into<String>) -> Self {
        Self { app: app.into(), file: file.into() }
    }
}

impl Request for DeleteAsset {
    fn admit(self) -> Result<Self, Error> {
        require_app(&self.app)?;
        require("file", &self.file)?;
        check_plain("file", &self.file).map(|()| self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AssetDeleted {
    pub ok: bool,
    pub deleted: String,
    /// The templates that name the file.
    pub still_referenced_by: Vec<String>,
}

impl AssetDeleted {
    pub fn new(deleted: String, still_referenced_by: Vec<String>) -> Self {
        Self { ok: true, deleted, still_referenced_by }
    }
}

fn check_file_name(field: &str, name: &str) -> Result<(), Error> {
    fit(field, name, LONGEST_NAME).map_err(|error| Error::worded(field, error.message))?;
    check_plain(field, name)
}

fn check_plain(field: &str, name: &str) -> Result<(), Error> {
    if name.contains(['/', '\\', '\0']) || matches!(name, "." | "..") {
        return Err(Error::invalid(field, "expected a file's name, with no folder"));
    }
    Ok(())
}
