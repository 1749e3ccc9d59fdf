//! Tells an app's server of a press, with one retry.

use std::time::Duration;

use herald_core::{Approved, Post};
use herald_net::PostError;

const PATIENCE: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(750);

pub(super) async fn send(post: &Approved<Post>) -> Result<(), String> {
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
        Ok(200..300) => Ok(()),
        Ok(status) => Err(format!("HTTP {status}")),
        Err(PostError::TimedOut) => Err(format!("timed out after {} s", PATIENCE.as_secs())),
        Err(error) => Err(error.to_string()),
    }
}
