//! Copies a sender's picture into the support folder, without holding up anyone else's.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use data_url::DataUrl;
use herald_api::{AppId, limits};
use herald_core::Picture;
use herald_render::picture;
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use url::Url;

use crate::folder::{self, ReadableBy};
use crate::named_file;

/// For everything, the waits for a turn included.
const DEADLINE: Duration = Duration::from_secs(10);
/// Each holds a whole file in memory.
const FILES_PER_APP: usize = 8;
// Two lanes, so that an icon never queues behind a photo, and only one photo is in memory.
const LIGHT_DECODES: usize = 2;
const HEAVY_DECODES: usize = 1;

pub(crate) struct Pictures {
    support: Arc<Path>,
    turns: Mutex<HashMap<AppId, Arc<Semaphore>>>,
    light_lane: Arc<Semaphore>,
    heavy_lane: Arc<Semaphore>,
}

enum Problem {
    /// The notification goes without.
    Unusable(String),
    Unsaved(io::Error),
}

/// A picture's bytes, and where they belong. Files are named by their content, so a picture sent a
/// thousand times is decoded and kept once.
struct Candidate {
    bytes: Vec<u8>,
    is_heavy: bool,
    original: PathBuf,
    reduced: PathBuf,
}

impl Pictures {
    pub(crate) fn new(support: &Path) -> Self {
        Self {
            support: support.into(),
            turns: Mutex::default(),
            light_lane: Arc::new(Semaphore::new(LIGHT_DECODES)),
            heavy_lane: Arc::new(Semaphore::new(HEAVY_DECODES)),
        }
    }

    /// `None` if the picture cannot be had or drawn; an error only if it cannot be saved.
    pub(crate) async fn keep(&self, app: &AppId, source: &str) -> io::Result<Option<Picture>> {
        let kept = tokio::time::timeout(DEADLINE, self.copy(app, source)).await;
        match kept.unwrap_or_else(|_| Err(unusable(format!("it took more than {DEADLINE:?}")))) {
            Ok(picture) => Ok(Some(picture)),
            Err(Problem::Unsaved(error)) => Err(error),
            Err(Problem::Unusable(reason)) => {
                tracing::warn!("a picture from {:?} was left out: {reason}", app.as_str());
                Ok(None)
            }
        }
    }

    async fn copy(&self, app: &AppId, source: &str) -> Result<Picture, Problem> {
        let _turn = self.turns_of(app).acquire_owned().await;
        let bytes = self.fetch(source).await?;
        let support = self.support.clone();
        let candidate = off_thread(move || Candidate::of(bytes, &support)).await?;
        if let Some(picture) = candidate.as_kept() {
            return Ok(picture);
        }
        let lane = if candidate.is_heavy { &self.heavy_lane } else { &self.light_lane };
        let place = lane.clone().acquire_owned().await;
        off_thread(move || {
            // A decode outlives its deadline, and keeps its place until it ends.
            let _place = place;
            candidate.as_kept().map_or_else(|| candidate.save(), Ok)
        })
        .await
    }

    fn turns_of(&self, app: &AppId) -> Arc<Semaphore> {
        let mut turns = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
        turns.retain(|_, turns| Arc::strong_count(turns) > 1);
        turns.entry(app.clone()).or_insert_with(|| Arc::new(Semaphore::new(FILES_PER_APP))).clone()
    }

    async fn fetch(&self, source: &str) -> Result<Vec<u8>, Problem> {
        if Url::parse(source).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
            return herald_net::download(source, limits::PICTURE_FILE, DEADLINE)
                .await
                .map_err(unusable);
        }
        let (source, support) = (source.to_owned(), self.support.clone());
        off_thread(move || match DataUrl::process(&source) {
            Ok(data) => data.decode_to_vec().map(|(bytes, _)| bytes).map_err(unusable),
            Err(_) => named_file::read(&source, limits::PICTURE_FILE, &support).map_err(unusable),
        })
        .await
    }
}

impl Candidate {
    fn of(bytes: Vec<u8>, support: &Path) -> Result<Self, Problem> {
        let header = picture::inspect(&bytes).ok_or_else(undrawable)?;
        let stem =
            support.join("history").join("images").join(hex::encode(&Sha256::digest(&bytes)[..16]));
        let (original, reduced) =
            (stem.with_extension(header.extension), stem.with_extension("small.png"));
        Ok(Self { bytes, is_heavy: header.is_heavy, original, reduced })
    }

    fn as_kept(&self) -> Option<Picture> {
        self.original.exists().then(|| self.picture())
    }

    fn picture(&self) -> Picture {
        let drawn = if self.reduced.exists() { &self.reduced } else { &self.original };
        Picture { original: self.original.clone(), drawn: drawn.clone() }
    }

    fn save(&self) -> Result<Picture, Problem> {
        let prepared = picture::prepare(&self.bytes).ok_or_else(undrawable)?;
        let write = || {
            self.original.parent().map(folder::create_private_folder).transpose()?;
            // The original goes last: that it exists says that the work is done.
            if let Some(png) = &prepared.reduced {
                folder::write_whole(&self.reduced, png, ReadableBy::Owner)?;
            }
            folder::write_whole(&self.original, &self.bytes, ReadableBy::Owner)
        };
        write().map(|()| self.picture()).map_err(Problem::Unsaved)
    }
}

/// A decoder that panics costs only its picture.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    spawn_blocking(work).await.map_err(unusable)?
}

fn unusable(reason: impl ToString) -> Problem {
    Problem::Unusable(reason.to_string())
}

fn undrawable() -> Problem {
    unusable("it is broken, too large to decode, or in a format that Herald does not draw")
}
