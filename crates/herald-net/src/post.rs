//! Posts JSON to someone who only needs to be told.

use std::time::Duration;

use reqwest::redirect::Policy;

use crate::cause::innermost_cause;
use crate::client::builder;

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
        Self::Failed(innermost_cause(&error.without_url()))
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
