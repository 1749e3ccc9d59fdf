//! Outbound HTTP, always with a size limit and a deadline.

use std::io;
use std::iter::successors;
use std::sync::OnceLock;
use std::time::Duration;

use reqwest::redirect::Policy;
use reqwest::{Client, ClientBuilder};

const MOST_REDIRECTS: usize = 5;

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

#[derive(Debug, thiserror::Error)]
pub enum PostError {
    #[error("timed out")]
    TimedOut,
    /// The innermost cause, which is the one that a person can act on.
    #[error("{0}")]
    Failed(String),
}

impl From<reqwest::Error> for PostError {
    fn from(error: reqwest::Error) -> Self {
        if error.is_timeout() {
            return Self::TimedOut;
        }
        let error = error.without_url();
        let causes = successors(Some(&error as &dyn std::error::Error), |it| it.source());
        let cause = causes.last().unwrap_or(&error);
        Self::Failed(match cause.downcast_ref().map(io::Error::kind) {
            Some(kind @ io::ErrorKind::ConnectionRefused) => kind.to_string(),
            _ => cause.to_string(),
        })
    }
}

/// Gives the status, follows no redirect and reads no body. A local address bypasses any proxy.
pub async fn post_json(
    url: &str,
    is_local: bool,
    headers: &[(&str, &str)],
    body: String,
    deadline: Duration,
) -> Result<u16, PostError> {
    let builder = builder().redirect(Policy::none());
    let client = if is_local { builder.no_proxy() } else { builder }.build()?;
    let request = client.post(url).header("Content-Type", "application/json");
    let request = headers.iter().fold(request, |it, (name, value)| it.header(*name, *value));
    Ok(request.body(body).timeout(deadline).send().await?.status().as_u16())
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

fn builder() -> ClientBuilder {
    // This fails only when a provider is installed already.
    #[expect(deprecated, reason = "the alternative, aws-lc, takes many minutes to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder()
        .user_agent(concat!("Herald/", env!("CARGO_PKG_VERSION")))
        // A pool would wake an idle Herald to expire its connections.
        .pool_max_idle_per_host(0)
}
