//! The documents by which a client finds its way.

use hyper::header::{CACHE_CONTROL, VARY};
use serde_json::{Value, json};

use super::{AUTH_METHODS, GRANTS, SCOPE, resource_of};
use crate::http::response::{self, Headed};
use crate::http::{Call, Response};

pub(super) fn resource(call: &Call) -> Response {
    let origin = call.origin();
    cacheable(json!({
        "resource": resource_of(&origin),
        "authorization_servers": [origin],
        "scopes_supported": [SCOPE],
        "bearer_methods_supported": ["header"],
        "resource_name": "Herald relay",
    }))
}

pub(super) fn server(call: &Call) -> Response {
    let origin = call.origin();
    cacheable(json!({
        "issuer": origin,
        "authorization_endpoint": format!("{origin}/authorize"),
        "token_endpoint": format!("{origin}/token"),
        "registration_endpoint": format!("{origin}/register"),
        "device_authorization_endpoint": format!("{origin}/device_authorization"),
        "revocation_endpoint": format!("{origin}/revoke"),
        "scopes_supported": [SCOPE],
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "code_challenge_methods_supported": ["S256"],
        "grant_types_supported": GRANTS,
        "token_endpoint_auth_methods_supported": AUTH_METHODS,
        "revocation_endpoint_auth_methods_supported": AUTH_METHODS,
        "service_documentation": format!("{origin}/"),
    }))
}

fn cacheable(document: Value) -> Response {
    response::ok(document)
        .with(CACHE_CONTROL, "public, max-age=300")
        .with(VARY, "X-Forwarded-Proto")
}
