//! Everything under `/ui`: shells and assets for anyone, views and operations for the person.

use herald_api::operation::{Access, Encoded, Spec, decode};
use herald_api::person::{Pending, Person};
use herald_api::{Error, ErrorCode, limits};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::header::{CACHE_CONTROL, ETAG, HeaderValue, IF_NONE_MATCH};
use hyper::{Method, StatusCode};

use super::router::{self, Target};
use super::{Response, response};
use crate::handlers::Call;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types views";

const PROTECTIONS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

/// `path` is what follows `/ui`.
pub(super) async fn respond(call: Call<'_>, path: &str, body: Incoming) -> Result<Response, Error> {
    if let Some(path) = path.strip_prefix("/api").filter(|path| path.starts_with('/')) {
        return router::operate(call, path, body).await;
    }
    let Some(name) = path.strip_prefix("/view/") else { return file(call, path) };
    call.caller.check(Access::Person)?;
    let state = decode::object_with_nulls(&router::read(body, limits::REQUEST_BODY).await?)?;
    let zone = call.head.headers.get("Time-Zone").and_then(|zone| zone.to_str().ok());
    let view =
        call.shared.dashboard.pages.view(name, state.into(), zone.unwrap_or_default(), &call);
    Ok(response::file("text/html; charset=utf-8", view.await?.into()))
}

pub(super) fn protect(response: &mut Response) {
    let headers = response.headers_mut();
    for (name, value) in PROTECTIONS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
}

fn file(Call { shared, head, .. }: Call<'_>, path: &str) -> Result<Response, Error> {
    let file = shared.dashboard.pages.file(path);
    let file =
        file.filter(|_| matches!(head.method, Method::GET | Method::HEAD)).ok_or_else(|| {
            Error::new(ErrorCode::UnknownRoute, "not found").with_hint("The dashboard is at /ui.")
        })?;
    // Files change only with the program, and so only between runs.
    let tag = HeaderValue::try_from(format!("\"{}\"", shared.dashboard.run)).ok();
    let mut response = response::file(file.media_type, file.bytes.into_owned().into());
    if head.headers.get(IF_NONE_MATCH) == tag.as_ref() {
        *response.status_mut() = StatusCode::NOT_MODIFIED;
    }
    let is_font = file.media_type.starts_with("font/");
    let caching = HeaderValue::from_static(if is_font { "max-age=86400" } else { "no-cache" });
    response.headers_mut().insert(CACHE_CONTROL, caching);
    response.headers_mut().extend(tag.map(|tag| (ETAG, tag)));
    Ok(response)
}

impl Person for Call<'_> {
    fn exchange(&self, spec: Spec, request: Encoded) -> Pending<'_, Vec<u8>> {
        Box::pin(async move {
            let (path, query) = request.target.split_once('?').unwrap_or((&request.target, ""));
            let route = router::find(spec.method.as_str(), path)?;
            let response =
                (route.serve)(*self, Target { path, query }, request.body.into()).await?;
            let Ok(body) = response.into_body().collect().await else {
                return Err(Error::new(ErrorCode::Internal, "the reply broke off"));
            };
            Ok(body.to_bytes().into())
        })
    }
}
