//! Finding the animation that a template or a manifest refers to. Each error is a reason that a
//! banner can show in the animation's place.

use std::fs;
use std::path::{Component, Path, PathBuf};

use herald_api::limits::{self, excerpt};
use herald_api::manifest::{Manifest, ManifestAsset};
use herald_api::template::AnimationFormat;
use herald_render::lottie;
use url::Url;

use super::{AssetFolder, animation_file, extension, format_of};
use crate::named_file;

type Loaded = Result<Vec<u8>, String>;

impl AssetFolder {
    /// For a component's `asset`: what the manifest declares, or else the stored file.
    pub(crate) fn asset(
        &self,
        format: AnimationFormat,
        id: &str,
        manifest: Option<&Manifest>,
    ) -> Loaded {
        let file = animation_file(format, id);
        match manifest.and_then(|manifest| manifest.asset(id)) {
            Some(declared) if declared.format() == Some(format) => {
                self.install(declared).or_else(|reason| self.file(format, &file).or(Err(reason)))
            }
            Some(declared) => Err(unsupported(&declared.kind, format.as_str())),
            None if self.place_of(&file).exists() => self.file(format, &file),
            None => Err(format!(
                "asset “{}” is not declared by the manifest and is not installed",
                excerpt(id)
            )),
        }
    }

    /// For a `path`.
    pub(crate) fn file(&self, format: AnimationFormat, reference: &str) -> Loaded {
        let path = self.locate(reference)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (name, has_ending) =
            (excerpt(&name), |path: &Path| format_of(&path.to_string_lossy()) == Some(format));
        let target = fs::canonicalize(&path);
        if !has_ending(&path) || target.as_deref().is_ok_and(|target| !has_ending(target)) {
            return Err(format!("“{name}” is not a .{} file", extension(format)));
        }
        let Ok(metadata) = target.and_then(fs::metadata) else {
            return Err(format!("file not found: {}", excerpt(&path.to_string_lossy())));
        };
        if !metadata.is_file() {
            return Err(format!("“{name}” is not a regular file"));
        }
        if metadata.len() > limits::ASSET_FILE as u64 {
            let (size, limit) = (metadata.len().div_ceil(1 << 20), limits::ASSET_FILE >> 20);
            return Err(format!(
                "“{name}” is {size} MB; {format:?} assets are limited to {limit} MB"
            ));
        }
        let bytes = named_file::read_path(&path, limits::ASSET_FILE, &self.support)
            .map_err(|error| format!("“{name}” cannot be read: {error}"))?;
        check_animation(format, name, &bytes).map(|()| bytes)
    }

    pub(super) fn locate(&self, reference: &str) -> Result<PathBuf, String> {
        let reference = reference.trim();
        if Url::parse(reference).is_ok_and(|url| url.has_host()) {
            return Err(format!("remote assets are not supported: {}", excerpt(reference)));
        }
        let path = named_file::expand(reference);
        if path.is_relative() && path.components().any(|part| part == Component::ParentDir) {
            return Err("a relative asset path cannot leave the app's assets folder".to_owned());
        }
        Ok(self.path.join(path))
    }

    /// Copies in the file that a manifest declares.
    pub(crate) fn install(&self, asset: &ManifestAsset) -> Loaded {
        let format = asset.format().ok_or_else(|| unsupported(&asset.kind, "rive and lottie"))?;
        let bytes = self.file(format, &asset.path)?;
        self.store(&animation_file(format, &asset.id), &bytes).map_err(|error| error.message)?;
        Ok(bytes)
    }

    /// Deletes the copy that [`Self::install`] made. A file that is its own source is no copy, and
    /// one that differs from its source may be an upload, or all that is left of it.
    pub(crate) fn uninstall(&self, asset: &ManifestAsset) {
        let Some(format) = asset.format() else { return };
        let file = animation_file(format, &asset.id);
        let is_copy = self.locate(&asset.path) != Ok(self.place_of(&file))
            && self.file(format, &asset.path).is_ok_and(|it| self.file(format, &file) == Ok(it));
        if is_copy && let Err(error) = self.remove(&file) {
            tracing::warn!("could not remove the asset {file}: {error}");
        }
    }
}

/// Herald has no Rive runtime to judge a Rive file by, so any that has content is kept.
pub(crate) fn check_animation(
    format: AnimationFormat,
    name: &str,
    bytes: &[u8],
) -> Result<(), String> {
    match format {
        _ if bytes.is_empty() => Err(format!("“{name}” is empty")),
        AnimationFormat::Rive => Ok(()),
        AnimationFormat::Lottie => lottie::check(bytes)
            .map(drop)
            .map_err(|reason| format!("“{name}” cannot be played: {reason}")),
    }
}

fn unsupported(kind: &str, supported: &str) -> String {
    format!("asset type “{kind}” is not supported (only {supported})")
}
