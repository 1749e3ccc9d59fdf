//! Calling a subscriber, in the scheme of Standard Webhooks.

use herald_net::signature::StandardKey;
use herald_net::{Incoming, SendError};
use serde_json::{Value, json};
use url::Url;

use crate::courier;
use crate::dispatch::Outcome;
use crate::mailbox::Attempt;
use crate::node::Node;
use crate::random::random_hex;

/// Whether whoever is at the URL wants events. The error is the word for why not.
pub(crate) async fn verify(
    node: &Node,
    subscription: &str,
    url: Url,
    key: &StandardKey,
) -> Result<(), &'static str> {
    let (id, challenge) = (format!("msg_{}", random_hex(24)), random_hex(32));
    let body = json!({"type": "verification", "challenge": challenge}).to_string();
    let answer = post(node, subscription, url, key, &id, body).await.or(Err("unreachable"))?;
    if !(200..300).contains(&answer.status) {
        return Err("bad_status");
    }
    let echo = serde_json::from_slice::<Value>(&answer.body).unwrap_or_default();
    if echo["challenge"] == challenge { Ok(()) } else { Err("challenge_mismatch") }
}

pub(super) async fn deliver(node: &Node, attempt: &Attempt) -> Outcome {
    let Attempt { subscription, url, secret, event_id, body, .. } = attempt;
    let url = Url::parse(url).ok().filter(|url| node.limits().allows_callback_to(url));
    let Some((url, key)) = url.zip(secret.as_deref().and_then(StandardKey::parse)) else {
        return Outcome::Retry(None);
    };
    match post(node, subscription, url, &key, event_id, body.clone()).await {
        Ok(answer) => Outcome::of(&answer),
        Err(_) => Outcome::Retry(None),
    }
}

async fn post(
    node: &Node,
    subscription: &str,
    url: Url,
    key: &StandardKey,
    id: &str,
    body: String,
) -> Result<Incoming, SendError> {
    let timestamp = node.clock.now().epoch_millis() / 1000;
    let headers = [
        ("Content-Type", "application/json"),
        ("User-Agent", "Herald-Relay/1.0"),
        ("webhook-id", id),
        ("webhook-timestamp", &timestamp.to_string()),
        ("webhook-signature", &key.sign(id, timestamp, body.as_bytes())),
        ("x-mcp-subscription-id", subscription),
    ];
    node.courier.send(courier::post(url, &headers, body.into())).await
}
