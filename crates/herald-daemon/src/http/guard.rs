//! Who is calling, judged from a request's head alone.

use herald_api::operation::Access;
use herald_api::{Error, ErrorCode, limits};
use hyper::header::{AUTHORIZATION, HOST, ORIGIN};
use hyper::http::request::Parts;
use subtle::ConstantTimeEq;

const HOW_TO_AUTHORIZE: &str =
    "Send 'Authorization: Bearer' with the contents of the token file in Herald's support folder.";

pub(crate) struct Credentials {
    pub(crate) api_token: String,
    pub(crate) owner_key: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Caller {
    Anonymous,
    ApiToken,
    Owner,
}

impl Caller {
    pub(super) fn check(self, access: Access) -> Result<(), Error> {
        match (access, self) {
            (Access::Anyone, _)
            | (Access::ApiToken, Self::ApiToken)
            | (Access::Owner, Self::Owner) => Ok(()),
            (Access::Owner, Self::ApiToken) => {
                Err(forbidden("only the person may do this; the API token cannot"))
            }
            _ => {
                Err(Error::new(ErrorCode::Unauthorized, "unauthorized").with_hint(HOW_TO_AUTHORIZE))
            }
        }
    }
}

pub(super) fn identify(head: &Parts, credentials: &Credentials) -> Result<Caller, Error> {
    if size(head) > limits::REQUEST_HEAD {
        let hint = format!("Send at most {} bytes before the body.", limits::REQUEST_HEAD);
        return Err(Error::new(ErrorCode::HeadersTooLarge, "headers too large").with_hint(hint));
    }
    if head.headers.contains_key(ORIGIN) {
        return Err(forbidden("web pages may not call Herald; send no Origin header"));
    }
    // A page whose own name was pointed at 127.0.0.1 sends no Origin, but it does send that name.
    let mut hosts = head.headers.get_all(HOST).iter().peekable();
    if hosts.peek().is_none() || !hosts.all(|host| host.to_str().is_ok_and(is_loopback)) {
        return Err(forbidden("the Host header must be 127.0.0.1, localhost or [::1]"));
    }

    let authorization =
        head.headers.get(AUTHORIZATION).and_then(|it| it.to_str().ok()?.split_once(' '));
    let bearer = authorization.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    let presents = |secret: &str| {
        bearer.is_some_and(|(_, given)| given.trim().as_bytes().ct_eq(secret.as_bytes()).into())
    };
    Ok(if presents(&credentials.api_token) {
        Caller::ApiToken
    } else if presents(&credentials.owner_key) {
        Caller::Owner
    } else {
        Caller::Anonymous
    })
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
