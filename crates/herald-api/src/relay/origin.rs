//! Where a relay is.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use url::{Host, Url};

/// A scheme, a host and perhaps a port, with no slash after them. Credentials travel to it, so it
/// is https unless it is on this computer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    /// People also paste the address that they gave an agent, which ends in `/mcp`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = Url::parse(text.trim()).ok().filter(has_plain_host);
        let url = url.ok_or("expected an address such as https://relay.example.com")?;
        if url.scheme() != "https" && !(url.scheme() == "http" && is_loopback(&url)) {
            return Err("expected https, or http to localhost");
        }
        let origin = url.origin().ascii_serialization();
        match url.as_str().strip_prefix(&origin).map(|rest| rest.trim_end_matches('/')) {
            Some("" | "/mcp") => Ok(Self(origin)),
            _ => Err("expected a host alone, with no user, path or query"),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// It is printed into commands, and a URL's host may hold a shell's own signs.
fn has_plain_host(url: &Url) -> bool {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "-._:[]".contains(it);
    url.host_str().is_some_and(|host| host.chars().all(is_plain))
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::Origin;

    #[test]
    fn an_address_is_cut_down_to_its_origin_or_refused() {
        for (given, origin) in [
            (" HTTPS://Relay.Example.com:443/ ", Some("https://relay.example.com")),
            ("https://relay.example.com:8443/mcp", Some("https://relay.example.com:8443")),
            ("http://127.0.0.1:8787", Some("http://127.0.0.1:8787")),
            ("http://[::1]:8787", Some("http://[::1]:8787")),
            ("http://relay.example.com", None),
            ("http://localhost.example.com", None),
            ("https://me:secret@relay.example.com", None),
            ("https://example.com/herald", None),
            ("https://example.com/?a", None),
            ("https://$(id).example.com", None),
            ("relay.example.com", None),
            ("localhost:8787", None),
        ] {
            let parsed = given.parse::<Origin>().ok().map(|it| it.to_string());
            assert_eq!(parsed.as_deref(), origin, "{given}");
        }
    }
}
