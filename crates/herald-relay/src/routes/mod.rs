//! From a path to whatever serves it.

pub(crate) mod agent;
mod app;
mod device;
mod phone;
mod sent;
mod stream;

use std::time::Duration;

use herald_api::relay::{
    DELIVERY_ID, Health, PAIRING_SECRET_HEADER, Problem, ProblemCode, SERVICE,
};
use hyper::header::CACHE_CONTROL;
use percent_encoding::percent_decode_str;
use serde_json::json;

use crate::error::not_found;
use crate::http::response::{self, Headed, ok};
use crate::http::{Call, Response};
use crate::mailbox::{Mailbox, check_audio_link};
use crate::{Result, mcp, oauth, operator, registry};

const LONGEST_WAIT_SECONDS: f64 = 60.0;

pub(crate) async fn respond(mut call: Call) -> Response {
    let segments = call.request.uri().path().split('/').skip(1);
    let segments =
        Vec::from_iter(segments.map(|it| percent_decode_str(it).decode_utf8_lossy().into_owned()));
    let path = Vec::from_iter(segments.iter().map(String::as_str));
    let response = route(&mut call, &path).await.unwrap_or_else(|it| response::failure(&it));
    call.discard_body().await;
    call.node.metrics.count_response(response.status().as_u16());
    response
}

async fn route(call: &mut Call, path: &[&str]) -> Result<Response> {
    match path {
        [""] if call.method() == "GET" => Ok(oauth::home(call)),
        ["" | "health" | "healthz"] => {
            let bundle = Some(herald_api::VERSION.to_owned());
            Ok(ok(Health { service: SERVICE.to_owned(), ok: true, bundle }))
        }
        ["metrics"] => metrics(call).await,
        ["mcp"] => Ok(oauth::for_any_site(call, async |call| Ok(mcp::respond(call).await)).await),
        ["v1", "notify"] | ["v1", "receipts" | "replies", _] | ["v1", "status"] => {
            agent::respond(call, &path[1..]).await
        }
        ["v1", "device", "stream"] => stream::open(call).await,
        ["v1", "device", rest @ ..] => device::respond(call, rest).await,
        ["v1", "phone", "pair"] => phone::pair(call).await,
        ["v1", "phone", rest @ ..] => phone::respond(call, rest).await,
        ["phone", rest @ ..] => app::respond(call, rest),
        ["v1", "audio", rest @ ..] => audio(call, rest).await,
        ["v1", "pair", "start"] => start_pairing(call).await,
        ["v1", "pair"] => pair(call).await,
        ["v1", "admin", "settings"] => settings(call).await,
        _ => oauth::respond(call, path).await,
    }
}

pub(crate) fn wrong_method(allowed: &str) -> Problem {
    ProblemCode::MethodNotAllowed.because(format!("Use {allowed}."))
}

pub(crate) fn only(call: &Call, method: &str) -> Result<()> {
    if call.method() == method { Ok(()) } else { Err(wrong_method(method)) }
}

/// How long the query asks for the call to be held open.
fn wait_in(call: &Call) -> Duration {
    let seconds = call.query().text("wait").parse::<f64>().ok().filter(|it| *it > 0.0);
    Duration::from_secs_f64(seconds.unwrap_or(0.0).min(LONGEST_WAIT_SECONDS))
}

async fn start_pairing(call: &mut Call) -> Result<Response> {
    only(call, "POST")?;
    let (request, address) = (call.json().await?, call.address());
    let secret = call.header(PAIRING_SECRET_HEADER).map(str::to_owned);
    let starting =
        call.node.transact(move |tx| registry::start(tx, request, secret.as_deref(), &address));
    Ok(response::json(201, &starting.await?))
}

async fn pair(call: &mut Call) -> Result<Response> {
    only(call, "POST")?;
    let (request, address) = (call.json().await?, call.address());
    call.node.transact(move |tx| registry::redeem(tx, request, &address)).await.map(ok)
}

async fn audio(call: &Call, path: &[&str]) -> Result<Response> {
    only(call, "GET")?;
    let [device, file] = path else { return Err(not_found("recording")) };
    let id = file.strip_suffix(".m4a").filter(|id| DELIVERY_ID.fits(id));
    let id = id
        .filter(|_| call.node.secrets.has_signed(device))
        .ok_or_else(|| not_found("recording"))?;
    let query = call.query();
    check_audio_link(&call.node, call.request.uri().path(), query.text("exp"), query.text("sig"))?;
    let (device, id) = ((*device).to_owned(), id.to_owned());
    let found =
        call.node.transact(move |tx| Mailbox::find(tx, &device, |it| it.audio(&id))).await?;
    let bytes = found.ok_or_else(|| not_found("recording"))?;
    Ok(response::file(200, "audio/mp4", bytes).with(CACHE_CONTROL, "private, no-store"))
}

async fn settings(call: &mut Call) -> Result<Response> {
    operator::authenticate(&call.node, call.bearer()).await?;
    match call.method() {
        "GET" => {}
        "PUT" => {
            let changes = call.object().await?;
            operator::change_settings(&call.node, changes).await?;
        }
        _ => return Err(wrong_method("GET or PUT")),
    }
    Ok(ok(json!({"settings": call.node.limits().settings})))
}

/// They show when the person is at their desk, so they are not for everyone.
async fn metrics(call: &Call) -> Result<Response> {
    operator::authenticate(&call.node, call.bearer()).await?;
    only(call, "GET")?;
    Ok(response::file(200, "text/plain; version=0.0.4; charset=utf-8", call.node.metrics.render()))
}
