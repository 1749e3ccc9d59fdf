//! Who is calling, judged from a request's head alone.

use herald_api::operation::Access;
use herald_api::{Error, ErrorCode, limits};
use herald_core::Sender;
use hyper::header::{AUTHORIZATION, HOST, HeaderValue, ORIGIN};
use hyper::http::request::Parts;
use subtle::ConstantTimeEq;

use crate::dashboard;

const HOW_TO_AUTHORIZE: &str =
    "Send 'Authorization: Bearer' with the contents of the token file in Herald's support folder.";

pub(crate) struct Credentials {
    pub(crate) api_token: String,
    pub(crate) owner_key: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Caller<'a> {
    Anonymous,
    Sender(&'a Sender),
    ApiToken,
    Owner,
    /// One that came by way of the dashboard, and has not signed in.
    Visitor,
    /// In the browser with this id.
    Person(i64),
}

impl Caller<'_> {
    pub(crate) fn browser(self) -> Option<i64> {
        if let Self::Person(browser) = self { Some(browser) } else { None }
    }

    pub(crate) fn check(self, access: Access) -> Result<(), Error> {
        let unauthorized =
            |hint| Error::new(ErrorCode::Unauthorized, "unauthorized").with_hint(hint);
        match (access, self) {
            (Access::Anyone, _)
            | (Access::Sender, Self::Sender(_))
            | (Access::Sender | Access::ApiToken, Self::ApiToken)
            | (Access::Owner, Self::Owner)
            | (Access::Visitor, Self::Visitor)
            | (_, Self::Person(_)) => Ok(()),
            (_, Self::ApiToken) => {
                Err(forbidden("only the person may do this; the API token cannot"))
            }
            (_, Self::Sender(_)) => Err(forbidden("a sender token cannot do this")
                .with_hint("It can notify, speak, ask, dismiss, snooze and report its sessions.")),
            (_, Self::Visitor) => Err(unauthorized("Sign in with 'herald open'.")),
            (_, Self::Anonymous | Self::Owner) => Err(unauthorized(HOW_TO_AUTHORIZE)),
        }
    }
}

/// Outside the dashboard, where no browser's credential counts. `sender` is who holds the token
/// that was `presented`, if that is a sender's.
pub(crate) fn identify<'a>(
    head: &Parts,
    presented: Option<&str>,
    credentials: &Credentials,
    sender: Option<&'a Sender>,
) -> Result<Caller<'a>, Error> {
    check_size(head)?;
    if head.headers.contains_key(ORIGIN) {
        return Err(forbidden("web pages may not call Herald; send no Origin header"));
    }
    check_host(head)?;
    let presents = |secret: &str| {
        presented.is_some_and(|given| given.as_bytes().ct_eq(secret.as_bytes()).into())
    };
    Ok(if presents(&credentials.api_token) {
        Caller::ApiToken
    } else if presents(&credentials.owner_key) {
        Caller::Owner
    } else {
        sender.map_or(Caller::Anonymous, Caller::Sender)
    })
}

/// In the dashboard, where nothing but a browser's credential counts.
pub(super) fn identify_browser(
    head: &Parts,
    access: &dashboard::Access,
) -> Result<Caller<'static>, Error> {
    check_size(head)?;
    check_host(head)?;
    // Its own origin is whatever the browser calls it, which through a tunnel has another port.
    let is_own = |origin: &HeaderValue| {
        origin.as_bytes().strip_prefix(b"http://") == head.headers.get(HOST).map(AsRef::as_ref)
    };
    if !head.headers.get_all(ORIGIN).iter().all(is_own) {
        return Err(forbidden("only the dashboard's own pages may call it"));
    }
    Ok(bearer(head).and_then(|it| access.browser(it)).map_or(Caller::Visitor, Caller::Person))
}

pub(super) fn check_size(head: &Parts) -> Result<(), Error> {
    if size(head) > limits::REQUEST_HEAD {
        let hint = format!("Send at most {} bytes before the body.", limits::REQUEST_HEAD);
        return Err(Error::new(ErrorCode::HeadersTooLarge, "headers too large").with_hint(hint));
    }
    Ok(())
}

/// A page whose own name was pointed at 127.0.0.1 sends no Origin, but it does send that name.
fn check_host(head: &Parts) -> Result<(), Error> {
    let mut hosts = head.headers.get_all(HOST).iter().peekable();
    if hosts.peek().is_none() || !hosts.all(|host| host.to_str().is_ok_and(is_loopback)) {
        return Err(forbidden("the Host header must be 127.0.0.1, localhost or [::1]"));
    }
    Ok(())
}

pub(crate) fn bearer(head: &Parts) -> Option<&str> {
    let (scheme, secret) = head.headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(secret.trim())
}

fn size(head: &Parts) -> usize {
    let target = head.uri.path_and_query().map_or(0, |target| target.as_str().len());
    target
        + head
            .headers
            .iter()
            .map(|(name, value)| name.as_str().len() + value.len() + ": \r\n".len())
            .sum::<usize>()
}

fn is_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|loopback| name.eq_ignore_ascii_case(loopback))
}

fn forbidden(message: &str) -> Error {
    Error::new(ErrorCode::Forbidden, message)
}

#[cfg(test)]
mod tests {
    use super::is_loopback;

    #[test]
    fn only_loopback_names_are_hosts() {
        for host in ["127.0.0.1", "127.0.0.1:48617", "LocalHost:1", "[::1]", "[::1]:80"] {
            assert!(is_loopback(host), "{host}");
        }
        for host in [
            "",
            "localhost.example",
            "127.0.0.1.example:80",
            "localhost:80@example",
            "::1",
            "localhost:x",
        ] {
            assert!(!is_loopback(host), "{host}");
        }
    }
}
