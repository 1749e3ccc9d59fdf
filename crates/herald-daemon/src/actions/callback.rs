//! Tells an app's server of a press.

use std::time::Duration;

use herald_core::{Approved, Post};
use herald_net::{Outgoing, PostError, Rules};
use tokio::time::Instant;
use url::Url;

const PATIENCE: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(750);

pub(super) async fn send(post: &Approved<Post>) -> Result<(), String> {
    let Some(request) = post.request.clone() else { return report(post).await };
    let request = Outgoing {
        method: request.method,
        url: Url::parse(post.to.as_str()).map_err(|error| error.to_string())?,
        headers: request.headers,
        body: request.body.map(String::into_bytes),
    };
    // It goes once: with no number on it, a server could not tell a retry from a second press.
    let rules = Rules { allows_private: true, ..Rules::public(0) };
    let answer = herald_net::send(&request, &rules, Instant::now() + PATIENCE).await;
    judge(answer.map_err(|error| error.to_string())?.status)
}

/// Herald's own report, with one retry.
async fn report(post: &Approved<Post>) -> Result<(), String> {
    let attempt = async |number| {
        let (url, is_local) = (post.to.as_str(), post.to.remote_host().is_none());
        let headers = [("X-Herald-Attempt", number)];
        herald_net::post_json(url, is_local, &headers, post.body.to_string(), PATIENCE).await
    };
    let mut outcome = attempt("1").await;
    if matches!(outcome, Err(_) | Ok(408 | 429 | 500..)) {
        tokio::time::sleep(PAUSE).await;
        outcome = attempt("2").await;
    }
    match outcome {
        Ok(status) => judge(status),
        Err(PostError::TimedOut) => Err(format!("timed out after {} s", PATIENCE.as_secs())),
        Err(error) => Err(error.to_string()),
    }
}

fn judge(status: u16) -> Result<(), String> {
    if (200..300).contains(&status) { Ok(()) } else { Err(format!("HTTP {status}")) }
}
