//! Fetches a file.

use std::sync::OnceLock;
use std::time::Duration;

use reqwest::Client;
use reqwest::redirect::Policy;

use crate::client::builder;

pub(crate) const MOST_REDIRECTS: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    #[error("it is larger than {0} bytes")]
    TooLarge(usize),
    #[error(transparent)]
    Http(reqwest::Error),
}

impl From<reqwest::Error> for DownloadError {
    /// Addresses often hold a credential, and errors end up in the log.
    fn from(error: reqwest::Error) -> Self {
        Self::Http(error.without_url())
    }
}

/// Fetches `url` whole within `deadline`, giving up as soon as it proves larger than `limit`.
pub async fn download(
    url: &str,
    limit: usize,
    deadline: Duration,
) -> Result<Vec<u8>, DownloadError> {
    let mut response = client()?.get(url).timeout(deadline).send().await?.error_for_status()?;
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if bytes.len() + chunk.len() > limit {
            return Err(DownloadError::TooLarge(limit));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// Built on first use: reading the system's certificates costs time and memory that most runs
/// never need.
fn client() -> reqwest::Result<&'static Client> {
    static CLIENT: OnceLock<Client> = OnceLock::new();
    if let Some(client) = CLIENT.get() {
        return Ok(client);
    }
    let client = builder().redirect(Policy::limited(MOST_REDIRECTS)).build()?;
    Ok(CLIENT.get_or_init(|| client))
}
