//! Copies a sender's picture into the support folder, off the main path.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use data_url::DataUrl;
use herald_api::limits;
use herald_core::Picture;
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::timeout;
use url::Url;

use crate::folder::{self, Readers};
use crate::named_file;

/// For reading or downloading, the wait for a turn included.
const FETCH_DEADLINE: Duration = Duration::from_secs(10);
// Each holds a whole file, or a whole decoded picture, in memory.
const DOWNLOADS_AT_ONCE: usize = 32;
const DECODES_AT_ONCE: usize = 2;

type Unusable = Box<dyn std::error::Error + Send + Sync>;

pub(crate) struct Pictures {
    support: Arc<Path>,
    downloads: Semaphore,
    decodes: Semaphore,
}

impl Pictures {
    pub(crate) fn new(support: &Path) -> Self {
        Self {
            support: support.into(),
            downloads: Semaphore::new(DOWNLOADS_AT_ONCE),
            decodes: Semaphore::new(DECODES_AT_ONCE),
        }
    }

    /// `None` if the picture cannot be had or drawn; an error only if it cannot be saved.
    pub(crate) async fn keep(&self, source: &str) -> io::Result<Option<Picture>> {
        let is_remote =
            Url::parse(source).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        let (mut download_turn, mut downloaded) = (None, None);
        if is_remote {
            let download = async {
                download_turn = Some(self.downloads.acquire().await);
                herald_net::download(source, limits::PICTURE_FILE, FETCH_DEADLINE).await
            };
            match timeout(FETCH_DEADLINE, download).await {
                Ok(Ok(bytes)) => downloaded = Some(bytes),
                Ok(Err(error)) => return Ok(left_out(error.into())),
                Err(late) => return Ok(left_out(late.into())),
            }
        }

        let _decode_turn = self.decodes.acquire().await;
        let (source, support) = (source.to_owned(), self.support.clone());
        spawn_blocking(move || match downloaded.map_or_else(|| read_local(&source, &support), Ok) {
            Ok(bytes) => save(&bytes, &support),
            Err(reason) => Ok(left_out(reason)),
        })
        .await?
    }
}

fn read_local(source: &str, support: &Path) -> Result<Vec<u8>, Unusable> {
    match DataUrl::process(source) {
        Ok(data) => Ok(data.decode_to_vec()?.0),
        Err(_) => Ok(named_file::read(source, limits::PICTURE_FILE, support)?),
    }
}

/// Files are named by their content, so a picture sent a thousand times is kept once.
fn save(bytes: &[u8], support: &Path) -> io::Result<Option<Picture>> {
    let Some(prepared) = herald_render::picture::prepare(bytes) else {
        return Ok(left_out(
            "it is broken, too large to decode, or in a format that Herald does not draw".into(),
        ));
    };
    let pictures = support.join("history").join("images");
    folder::create_private_folder(&pictures)?;
    let digest = hex::encode(&Sha256::digest(bytes)[..16]);
    let write = |name: String, bytes: &[u8]| -> io::Result<PathBuf> {
        let path = pictures.join(name);
        if !path.exists() {
            folder::write_whole(&path, bytes, Readers::Owner)?;
        }
        Ok(path)
    };
    let original = write(format!("{digest}.{}", prepared.extension), bytes)?;
    let drawn = match prepared.reduced {
        Some(png) => write(format!("{digest}.small.png"), &png)?,
        None => original.clone(),
    };
    Ok(Some(Picture { original, drawn }))
}

fn left_out(reason: Unusable) -> Option<Picture> {
    tracing::warn!("a notification's picture was left out: {reason}");
    None
}
