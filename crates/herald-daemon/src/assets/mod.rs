//! The files that Herald keeps for each app: `assets/<app>/` holds its animations, and `images/`
//! within that its pictures. People may put files there themselves, so the folder is the record.
//!
//! Everything here blocks.

mod animations;
mod names;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use herald_api::template::{Source, Template};
use herald_api::{AppId, Asset, AssetKind, Error, ErrorCode, limits};
use herald_system::files::{self, ReadableBy};
use herald_system::locking::lock;

pub(crate) use self::animations::check_animation;
pub(crate) use self::names::{animation_file, extension, format_of, kind_of, safe_name};
use crate::{named_file, store};

pub(crate) struct AssetFolders {
    support: Arc<Path>,
    writing: Arc<Mutex<()>>,
    /// Held while an upload or a bundle is in memory, so that only one is.
    pub(crate) large_work: tokio::sync::Mutex<()>,
}

/// One app's.
#[derive(Clone)]
pub(crate) struct AssetFolder {
    path: PathBuf,
    support: Arc<Path>,
    /// Held from counting the files to adding one.
    writing: Arc<Mutex<()>>,
}

/// As the file systems of macOS and Windows do.
const IGNORES_CASE: bool = !cfg!(target_os = "linux");

impl AssetFolders {
    pub(crate) fn new(support: &Path) -> Self {
        Self { support: support.into(), writing: Arc::default(), large_work: Default::default() }
    }

    pub(crate) fn of(&self, app: &AppId) -> AssetFolder {
        let path = self.support.join("assets").join(names::folder_of(app.as_str(), IGNORES_CASE));
        AssetFolder { path, support: self.support.clone(), writing: self.writing.clone() }
    }
}

impl AssetFolder {
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Animations and then images, each by name.
    pub(crate) fn list(&self) -> Vec<Asset> {
        [self.path.clone(), self.images()].iter().flat_map(|it| self.list_in(it)).collect()
    }

    fn list_in(&self, folder: &Path) -> Vec<Asset> {
        let describe = |entry: fs::DirEntry| {
            let (path, name) = (entry.path(), entry.file_name().into_string().ok()?);
            let kind = kind_of(&name).filter(|_| self.place_of(&name) == path)?;
            let size = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.len();
            Some(Asset::new(kind, path, size))
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut assets: Vec<_> = entries.filter_map(describe).collect();
        assets.sort_by(|a, b| a.file.cmp(&b.file));
        assets
    }

    /// Where a file of this plain name is kept.
    pub(crate) fn place_of(&self, file: &str) -> PathBuf {
        let is_image = kind_of(file) == Some(AssetKind::Image);
        if is_image { self.images().join(file) } else { self.path.join(file) }
    }

    fn images(&self) -> PathBuf {
        self.path.join("images")
    }

    /// `None` if there is no such file; otherwise whether it has these very bytes.
    pub(crate) fn holds(&self, file: &str, bytes: &[u8]) -> Option<bool> {
        let place = self.place_of(file);
        let stored = || named_file::read_path(&place, bytes.len(), &self.support);
        fs::symlink_metadata(&place).ok().map(|_| stored().is_ok_and(|stored| stored == bytes))
    }

    /// Says whether there was a file of that name. One with the same content is left untouched.
    pub(crate) fn store(&self, file: &str, bytes: &[u8]) -> Result<bool, Error> {
        let _writing = lock(&self.writing);
        let (place, earlier) = (self.place_of(file), self.holds(file, bytes));
        let folder = place.parent().unwrap_or(&self.path);
        match earlier {
            Some(true) => return Ok(true),
            Some(false) => {}
            None => self.check_room_in(folder)?,
        }
        files::create_private_folder(folder)
            .and_then(|()| files::write_whole(&place, bytes, ReadableBy::Owner))
            .map_err(store::could_not_save)?;
        Ok(earlier.is_some())
    }

    fn check_room_in(&self, folder: &Path) -> Result<(), Error> {
        let (most, what) = if folder == self.path {
            (limits::ANIMATIONS_PER_APP, "animation assets")
        } else {
            (limits::IMAGES_PER_APP, "images")
        };
        if self.list_in(folder).len() < most {
            return Ok(());
        }
        Err(Error::new(ErrorCode::TooMany, format!("an app can have at most {most} {what}"))
            .with_hint("Delete one that no template uses."))
    }

    pub(crate) fn remove(&self, file: &str) -> io::Result<()> {
        fs::remove_file(self.place_of(file))
    }

    pub(crate) fn remove_all(&self) -> io::Result<()> {
        match fs::remove_dir_all(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    }

    /// The names of the templates that show the file at `place` whatever they are sent.
    pub(crate) fn users_of(&self, place: &Path, templates: &[Arc<Template>]) -> Vec<String> {
        let is_it = |source: Source| match source {
            Source::Picture(name) => named_file::expand(name.trim()) == place,
            Source::Asset(format, id) => self.place_of(&animation_file(format, &id)) == place,
            Source::Path(_, name) => self.locate(&name).is_ok_and(|path| path == place),
        };
        let uses_it = |template: &&Arc<Template>| {
            let own_picture = template.image.clone().map(Source::Picture);
            template.sources(&Default::default()).into_iter().chain(own_picture).any(is_it)
        };
        templates.iter().filter(uses_it).map(|template| template.name.clone()).collect()
    }
}
