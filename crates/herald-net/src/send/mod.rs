//! Sends a request that someone else wrote, to a place that the rules allow.
//!
//! A name is resolved once and only the addresses that were judged are dialled, so a name server
//! cannot change its answer in between. All the work happens inside the caller's future: dropping
//! it closes the connection, and nothing is left to wake an idle Herald.

mod address;
mod body;
mod connect;
mod exchange;
mod hop;
mod judge;
mod retry_after;
mod tls;

use std::time::Duration;

use tokio::time::{Instant, timeout_at};
use url::Url;

pub use self::address::is_public;
pub use self::connect::Stream;
use self::exchange::Answer;
use self::hop::Hop;
pub use self::hop::is_framing_header;
pub use self::retry_after::parse as parse_retry_after;
pub use self::tls::tls_config;

/// It holds secrets, so it has no `Debug`.
#[derive(Clone)]
pub struct Outgoing {
    pub method: String,
    pub url: Url,
    pub headers: Vec<(String, String)>,
    pub body: Option<Vec<u8>>,
}

#[derive(Clone, Debug)]
pub struct Rules {
    /// Adds loopback and private addresses, and plain HTTP to them.
    pub allows_private: bool,
    /// Where Herald itself listens on loopback.
    pub own_ports: Vec<u16>,
    /// The only paths that are open on those ports, with or without `allows_private`.
    pub is_own_webhook: fn(path: &str) -> bool,
    pub most_redirects: usize,
    /// Counted after decompression.
    pub most_bytes: usize,
}

impl Rules {
    /// Public addresses over https, and no redirect.
    pub fn public(most_bytes: usize) -> Self {
        Self {
            allows_private: false,
            own_ports: Vec::new(),
            is_own_webhook: |_| false,
            most_redirects: 0,
            most_bytes,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incoming {
    pub status: u16,
    pub content_type: Option<String>,
    pub retry_after: Option<Duration>,
    pub body: Vec<u8>,
    /// The server had more to say than `body` holds.
    pub is_cut: bool,
}

/// Each is a sentence, which may name the host but no other part of the URL.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SendError {
    /// The request, or a redirect of it, may not be sent. Trying again changes nothing.
    #[error("{0}")]
    Blocked(String),
    /// Nothing was sent.
    #[error("{0}")]
    Unreached(String),
    /// The server may have acted on the request.
    #[error("{0}")]
    Lost(String),
    #[error("The server did not answer in time.")]
    TimedOut,
}

/// Follows redirects within the origin, as many as the rules allow. Any other is the answer.
pub async fn send(
    request: &Outgoing,
    rules: &Rules,
    deadline: Instant,
) -> Result<Incoming, SendError> {
    if deadline <= Instant::now() {
        return Err(SendError::TimedOut);
    }
    timeout_at(deadline, follow(request, rules)).await.unwrap_or(Err(SendError::TimedOut))
}

/// Opens a connection under the same rules, for a caller that speaks on it for itself.
pub async fn connect(url: &Url, rules: &Rules) -> Result<Box<dyn Stream>, SendError> {
    let addresses = connect::resolve(url).await?;
    judge::judge(url, &addresses, rules)?;
    connect::open(url, &addresses).await.map_err(SendError::Unreached)
}

async fn follow(request: &Outgoing, rules: &Rules) -> Result<Incoming, SendError> {
    let mut hop = Hop::first(request)?;
    let addresses = connect::resolve(&hop.url).await?;
    let mut redirects = 0;
    loop {
        // For every hop, because the path decides what is open on Herald's own ports.
        judge::judge(&hop.url, &addresses, rules)?;
        let stream =
            connect::open(&hop.url, &addresses).await.map_err(|reason| match redirects {
                0 => SendError::Unreached(reason),
                _ => SendError::Lost(reason),
            })?;
        let may_redirect = redirects < rules.most_redirects;
        match exchange::exchange(stream, &hop, may_redirect, rules.most_bytes).await? {
            Answer::Final(incoming) => return Ok(incoming),
            Answer::Redirect(next) => hop = *next,
        }
        redirects += 1;
    }
}
