//! Requests to addresses that callers gave: subscribers' webhooks, and phones' push services.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use herald_net::{Incoming, Outgoing, Rules, SendError};
use tokio::time::Instant;
use url::{Host, Url};

const PATIENCE: Duration = Duration::from_secs(10);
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

    pub(crate) fn send(&self, request: Outgoing) -> Sending {
        (self.0)(request, deadline())
    }
}

impl Default for Courier {
    fn default() -> Self {
        Self::new(|request, deadline| async move {
            herald_net::send(&request, &Rules::public(LARGEST_ANSWER), deadline).await
        })
    }
}

pub(crate) fn post(url: Url, headers: &[(&str, &str)], body: Vec<u8>) -> Outgoing {
    let headers = headers.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Outgoing { method: "POST".to_owned(), url, headers, body: Some(body) }
}

/// For a request that is sent now.
pub(crate) fn deadline() -> Instant {
    Instant::now() + PATIENCE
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
