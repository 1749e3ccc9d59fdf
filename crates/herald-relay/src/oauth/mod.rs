//! OAuth 2.1. The relay is its own authorization server, and the person's desktop is its login.

mod approval;
mod browser;
mod clients;
mod device;
mod discovery;
mod error;
mod pages;
mod petition;
mod tokens;

use hyper::header::{
    ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS, ACCESS_CONTROL_ALLOW_ORIGIN,
    ACCESS_CONTROL_EXPOSE_HEADERS, ACCESS_CONTROL_MAX_AGE,
};

pub(crate) use self::approval::standing;
use self::error::OAuthError;
pub(crate) use self::pages::home;
use crate::error::not_found;
use crate::http::response::{self, Headed};
use crate::http::{Call, Response};
use crate::mailbox::SCOPE;
use crate::routes::wrong_method;

const DEVICE_GRANT: &str = "urn:ietf:params:oauth:grant-type:device_code";
const GRANTS: [&str; 3] = ["authorization_code", "refresh_token", DEVICE_GRANT];
const AUTH_METHODS: [&str; 3] = ["none", "client_secret_post", "client_secret_basic"];

type Result<T> = std::result::Result<T, OAuthError>;

pub(crate) async fn respond(call: &mut Call, path: &[&str]) -> crate::Result<Response> {
    if let ["assets", name] = path {
        return pages::asset(name);
    }
    let methods = methods_of(path).ok_or_else(|| not_found("route"))?;
    let serve = async |call: &mut Call| {
        if !methods.contains(&call.method()) {
            return Err(wrong_method(&methods.join(" or ")).into());
        }
        route(call, path).await
    };
    Ok(for_any_site(call, serve).await)
}

fn methods_of(path: &[&str]) -> Option<&'static [&'static str]> {
    match path {
        [".well-known", "oauth-authorization-server" | "openid-configuration"]
        | [".well-known", "oauth-protected-resource"]
        | [".well-known", "oauth-protected-resource", "mcp"]
        | ["authorize"]
        | ["authorize", "status"] => Some(&["GET"]),
        ["register" | "device_authorization" | "token" | "revoke"]
        | ["authorize", "code" | "deny"]
        | ["activate", "approve" | "deny"] => Some(&["POST"]),
        ["activate"] => Some(&["GET", "POST"]),
        _ => None,
    }
}

async fn route(call: &mut Call, path: &[&str]) -> Result<Response> {
    match path {
        [".well-known", "oauth-protected-resource", ..] => Ok(discovery::resource(call)),
        [".well-known", _] => Ok(discovery::server(call)),
        ["register"] => clients::register(call).await,
        ["authorize"] => Ok(browser::authorize(call).await),
        ["device_authorization"] => device::authorize(call).await,
        ["activate"] => Ok(device::activate(call).await),
        ["token"] => tokens::issue(call).await,
        ["revoke"] => tokens::revoke(call).await,
        [_, "status"] => approval::status(call).await,
        [_, "deny"] => Ok(approval::deny(call).await),
        _ => Ok(approval::try_code(call).await),
    }
}

/// Lets any site's scripts make the call. No cookie is involved, so they gain nothing by it.
pub(crate) async fn for_any_site(
    call: &mut Call,
    serve: impl AsyncFnOnce(&mut Call) -> Result<Response>,
) -> Response {
    let response = match call.method() {
        "OPTIONS" => response::empty(204)
            .with(ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, OPTIONS")
            .with(ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type, *")
            .with(ACCESS_CONTROL_MAX_AGE, "86400"),
        _ => serve(call).await.unwrap_or_else(OAuthError::into_response),
    };
    response
        .with(ACCESS_CONTROL_ALLOW_ORIGIN, "*")
        .with(ACCESS_CONTROL_EXPOSE_HEADERS, "WWW-Authenticate, Retry-After")
}

/// The one resource that a token is for.
fn resource_of(origin: &str) -> String {
    format!("{origin}/mcp")
}

fn check_resource(asked: Option<&str>, granted: &str) -> Result<()> {
    if asked.is_none_or(|asked| asked.trim_end_matches('/') == granted) {
        return Ok(());
    }
    Err(OAuthError::new("invalid_target", format!("resource must be {granted}.")))
}

fn check_scope(asked: Option<&str>) -> Result<()> {
    if asked.is_none_or(|asked| asked.split_whitespace().all(|it| it == SCOPE)) {
        return Ok(());
    }
    Err(OAuthError::new("invalid_scope", "The only scope is notify."))
}
