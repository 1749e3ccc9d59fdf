//! Copies a sender's picture into the support folder, without holding up anyone else's.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use herald_api::{AppId, limits};
use herald_core::Picture;
use herald_render::picture;
use herald_system::locking::lock;
use tokio::sync::Semaphore;

use crate::engine::Engine;
use crate::fetch::{self, DEADLINE};
use crate::shelf::{Claim, Shelf};
use crate::store::Database;
use crate::tasks;

/// Each holds a whole file in memory.
const FILES_PER_APP: usize = 8;
// Two lanes, so that an icon never queues behind a photo, and only one photo is in memory.
const LIGHT_DECODES: usize = 2;
const HEAVY_DECODES: usize = 1;

pub(crate) struct Pictures {
    support: Arc<Path>,
    shelf: Arc<Shelf>,
    turns: Mutex<HashMap<AppId, Arc<Semaphore>>>,
    light_lane: Arc<Semaphore>,
    heavy_lane: Arc<Semaphore>,
}

enum Problem {
    /// The notification goes without.
    Unusable(String),
    Unsaved(io::Error),
}

/// A picture that stays on disk for as long as this lives, and after that while it is used.
pub(crate) struct Kept(Claim);

/// A picture's bytes, and where they belong.
struct Candidate {
    bytes: Vec<u8>,
    is_heavy: bool,
    claim: Claim,
}

impl Kept {
    pub(crate) fn picture(&self) -> Picture {
        let original = self.0.path.clone();
        let reduced = Some(reduced(&original)).filter(|reduced| reduced.exists());
        Picture { drawn: reduced.unwrap_or_else(|| original.clone()), original }
    }
}

impl Pictures {
    /// Deletes the pictures that the database does not use.
    pub(crate) fn new(support: &Path, engine: Engine, database: &Database) -> Self {
        let shelf = Shelf::new(support, "images", engine);
        if let Ok(originals) = database.pictures_in_use() {
            let in_use: HashSet<_> =
                originals.into_iter().flat_map(|it| [reduced(&it), it]).collect();
            shelf
                .files()
                .filter(|file| !in_use.contains(file))
                .for_each(|file| _ = fs::remove_file(file));
        }
        Self {
            support: support.into(),
            shelf,
            turns: Mutex::default(),
            light_lane: Arc::new(Semaphore::new(LIGHT_DECODES)),
            heavy_lane: Arc::new(Semaphore::new(HEAVY_DECODES)),
        }
    }

    /// Deletes those of these files that are pictures and that nothing uses.
    pub(crate) fn sweep(&self, files: &BTreeSet<PathBuf>, database: &Database) {
        self.shelf.sweep(files, |original| {
            if database.uses_picture(original) == Ok(false) {
                _ = fs::remove_file(original);
                _ = fs::remove_file(reduced(original));
            }
        });
    }

    /// `None` if the picture cannot be had or drawn; an error only if it cannot be saved.
    pub(crate) async fn keep(&self, app: &AppId, source: &str) -> io::Result<Option<Kept>> {
        match in_time(self.copy(app, source)).await {
            Ok(picture) => Ok(Some(picture)),
            Err(Problem::Unsaved(error)) => Err(error),
            Err(Problem::Unusable(reason)) => {
                tracing::warn!("a picture from {:?} was left out: {reason}", app.as_str());
                Ok(None)
            }
        }
    }

    /// [`Self::keep`] for a picture whose cell can say why it has none.
    pub(crate) async fn keep_or_explain(&self, app: &AppId, source: &str) -> Result<Kept, String> {
        in_time(self.copy(app, source)).await.map_err(Problem::into_reason)
    }

    /// Shelves an animation, which `load` reads and checks on a thread where it may block.
    pub(crate) async fn keep_animation(
        &self,
        app: &AppId,
        extension: &'static str,
        load: impl FnOnce() -> Result<Vec<u8>, String> + Send + 'static,
    ) -> Result<Kept, String> {
        let (shelf, turns) = (self.shelf.clone(), self.turns_of(app));
        let keeping = async {
            let turn = turns.acquire_owned().await;
            off_thread(move || {
                let (_turn, bytes) = (turn, load().map_err(unusable)?);
                let claim = shelf.claim(&bytes, extension);
                if !claim.path.exists() {
                    claim.write(&claim.path, &bytes).map_err(Problem::Unsaved)?;
                }
                Ok(Kept(claim))
            })
            .await
        };
        in_time(keeping).await.map_err(Problem::into_reason)
    }

    async fn copy(&self, app: &AppId, source: &str) -> Result<Kept, Problem> {
        let _turn = self.turns_of(app).acquire_owned().await;
        let bytes =
            fetch::bytes(source, limits::PICTURE_FILE, &self.support).await.map_err(unusable)?;
        let shelf = self.shelf.clone();
        let candidate = off_thread(move || Candidate::of(bytes, &shelf)).await?;
        if candidate.is_saved() {
            return Ok(Kept(candidate.claim));
        }
        let lane = if candidate.is_heavy { &self.heavy_lane } else { &self.light_lane };
        let place = lane.clone().acquire_owned().await;
        off_thread(move || {
            // A decode outlives its deadline, and keeps its place until it ends.
            let _place = place;
            if !candidate.is_saved() {
                candidate.save()?;
            }
            Ok(Kept(candidate.claim))
        })
        .await
    }

    fn turns_of(&self, app: &AppId) -> Arc<Semaphore> {
        let mut turns = lock(&self.turns);
        turns.retain(|_, turns| Arc::strong_count(turns) > 1);
        turns.entry(app.clone()).or_insert_with(|| Arc::new(Semaphore::new(FILES_PER_APP))).clone()
    }
}

impl Candidate {
    fn of(bytes: Vec<u8>, shelf: &Arc<Shelf>) -> Result<Self, Problem> {
        let header = picture::inspect(&bytes).ok_or_else(undrawable)?;
        let claim = shelf.claim(&bytes, header.extension);
        Ok(Self { bytes, is_heavy: header.is_heavy, claim })
    }

    fn is_saved(&self) -> bool {
        self.claim.path.exists()
    }

    fn save(&self) -> Result<(), Problem> {
        let prepared = picture::prepare(&self.bytes).ok_or_else(undrawable)?;
        let claim = &self.claim;
        // The original goes last: that it exists says that the work is done.
        if let Some(png) = prepared.reduced {
            claim.write(&reduced(&claim.path), &png).map_err(Problem::Unsaved)?;
        }
        claim.write(&claim.path, &self.bytes).map_err(Problem::Unsaved)
    }
}

impl Problem {
    fn into_reason(self) -> String {
        match self {
            Self::Unusable(reason) => reason,
            Self::Unsaved(error) => format!("it could not be copied: {error}"),
        }
    }
}

/// A picture's file as a source that [`Pictures::keep`] takes.
pub(crate) fn data_uri(file: &[u8]) -> String {
    format!("data:;base64,{}", STANDARD.encode(file))
}

/// Where a smaller copy goes.
fn reduced(original: &Path) -> PathBuf {
    original.with_extension("small.png")
}

async fn in_time(keeping: impl Future<Output = Result<Kept, Problem>>) -> Result<Kept, Problem> {
    let kept = tokio::time::timeout(DEADLINE, keeping).await;
    kept.unwrap_or_else(|_| Err(unusable(format!("it took more than {DEADLINE:?}"))))
}

/// A decoder that panics costs only its picture.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    tasks::on_a_thread(work).await.map_err(unusable)?
}

fn unusable(reason: impl ToString) -> Problem {
    Problem::Unusable(reason.to_string())
}

fn undrawable() -> Problem {
    unusable("it is broken, too large to decode, or in a format that Herald does not draw")
}
