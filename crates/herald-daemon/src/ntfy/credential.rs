//! The token, wherever ntfy's clients put it.

use data_url::forgiving_base64;
use hyper::header::AUTHORIZATION;
use hyper::http::request::Parts;

use super::fields;

pub(super) const HOW_TO_SEND: &str = "Send Herald's API token, or a sender token for the app \
                                      ntfy.TOPIC, as ntfy's access token or password.";

pub(super) fn token_in(head: &Parts) -> Option<String> {
    let authorization = match fields::in_query(head, "auth") {
        Some(encoded) => decode(&encoded)?,
        None => head.headers.get(AUTHORIZATION)?.to_str().ok()?.to_owned(),
    };
    let (scheme, secret) = authorization.trim().split_once(' ')?;
    match scheme.to_ascii_lowercase().as_str() {
        "bearer" => Some(secret.trim().to_owned()),
        // Herald has no users, so any name will do. Some clients take only a name.
        "basic" => match decode(secret)?.split_once(':')? {
            (token, "") | (_, token) => Some(token.to_owned()),
        },
        _ => None,
    }
}

/// In either alphabet, padded or not. A query turns a bare `+` into a space.
fn decode(base64: &str) -> Option<String> {
    let standard = base64.trim().replace(['-', ' '], "+").replace('_', "/");
    String::from_utf8(forgiving_base64::decode_to_vec(standard.as_bytes()).ok()?).ok()
}
