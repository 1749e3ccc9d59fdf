//! Calling a subscriber, in the scheme of Standard Webhooks.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use herald_net::signature::StandardKey;
use herald_net::{Incoming, Outgoing, Rules, SendError};
use serde_json::{Value, json};
use tokio::time::Instant;
use url::{Host, Url};

use crate::dispatch::Outcome;
use crate::mailbox::Attempt;
use crate::node::Node;
use crate::random::random_hex;

const DEADLINE: Duration = Duration::from_secs(10);
const LARGEST_ANSWER: usize = 16 << 10;
const LONGEST_URL: usize = 2048;
const LOCAL_ENDINGS: [&str; 9] =
    ["localhost", "local", "localdomain", "internal", "intranet", "lan", "home", "corp", "arpa"];

type Sending = BoxFuture<'static, Result<Incoming, SendError>>;

/// What carries a request to a subscriber or a push service. The default one resolves the host at
/// each attempt, and goes only to public addresses, since a relay sits inside someone's network.
#[derive(Clone)]
pub struct Courier(Arc<dyn Fn(Outgoing, Instant) -> Sending + Send + Sync>);

impl Courier {
    pub fn new<F>(send: impl Fn(Outgoing, Instant) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Incoming, SendError>> + Send + 'static,
    {
        Self(Arc::new(move |request, deadline| Box::pin(send(request, deadline))))
    }

    pub(crate) fn send(&self, request: Outgoing, deadline: Instant) -> Sending {
        (self.0)(request, deadline)
    }
}

impl Default for Courier {
    fn default() -> Self {
        Self::new(|request, deadline| async move {
            herald_net::send(&request, &Rules::public(LARGEST_ANSWER), deadline).await
        })
    }
}

/// Refuses what is plainly no public webhook. The error follows the words "must be".
pub(crate) fn check_url(text: &str) -> Result<Url, &'static str> {
    let url =
        Url::parse(text).ok().filter(|url| url.scheme() == "https" && text.len() <= LONGEST_URL);
    let url = url.ok_or("an https URL of at most 2048 characters")?;
    if url.port().is_some() || !url.username().is_empty() || url.password().is_some() {
        return Err("on the default port, and without a user or password");
    }
    let is_public = match url.host() {
        Some(Host::Ipv4(address)) => herald_net::is_public(address.into()),
        Some(Host::Ipv6(address)) => herald_net::is_public(address.into()),
        Some(Host::Domain(name)) => (name.trim_end_matches('.').rsplit_once('.'))
            .is_some_and(|(_, ending)| !LOCAL_ENDINGS.contains(&ending)),
        None => false,
    };
    if is_public { Ok(url) } else { Err("on a public host") }
}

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
        Ok(Incoming { status: 200..300, .. }) => Outcome::Delivered,
        Ok(Incoming { status: 410, .. }) => Outcome::Gone,
        Ok(Incoming { status: status @ 400..500, .. }) if status != 408 && status != 429 => {
            Outcome::Refused
        }
        Ok(Incoming { retry_after, .. }) => Outcome::Retry(retry_after),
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
    ]
    .map(|(name, value)| (name.to_owned(), value.to_owned()));
    let request = Outgoing {
        method: "POST".to_owned(),
        url,
        headers: headers.into(),
        body: Some(body.into()),
    };
    node.courier.send(request, Instant::now() + DEADLINE).await
}

#[cfg(test)]
mod tests {
    use super::check_url;

    #[test]
    fn a_callback_is_public_https_on_its_default_port() {
        for url in ["https://hooks.example.com/a?b", "https://example.com:443/", "https://1.2.3.4/"]
        {
            assert!(check_url(url).is_ok(), "{url}");
        }
        let refused = "http://example.com/ https://example.com:8443/ https://me@example.com/
            https://localhost/ https://a.localhost./ https://printer.local/ https://db/
            https://metadata.google.internal/ https://nas.home.arpa/ https://127.0.0.1/
            https://0x7f.1/ https://10.0.0.1/ https://169.254.169.254/ https://[::1]/
            https://[::ffff:10.0.0.1]/ https://[fe80::1]/ https://240.0.0.1/ example.com";
        for url in refused.split_whitespace() {
            assert!(check_url(url).is_err(), "{url}");
        }
        assert!(check_url(&format!("https://example.com/{}", "a".repeat(2048))).is_err());
    }
}
