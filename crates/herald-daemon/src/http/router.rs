//! From a request to the handler of its row in the operation table.

use std::pin::Pin;
use std::sync::Arc;

use herald_api::operation::{Access, Spec, decode};
use herald_api::person::ROOT;
use herald_api::support::SESSION_HEADER;
use herald_api::{Error, ErrorCode, limits};
use herald_tools::INBOUND_PATH;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::Request;
use hyper::body::{Body, Bytes, Incoming};
use hyper::http::request::Parts;
use tokio::time::timeout;

use super::server::{ARRIVAL_DEADLINE, Door, Line};
use super::{Response, guard, response, ui};
use crate::handlers::{Call, Serve};
use crate::shared::Shared;
use crate::tasks::off_thread;
use crate::{gateway, inbound, ntfy};

type Serving<'a> = Pin<Box<dyn Future<Output = Result<Response, Error>> + Send + 'a>>;

pub(super) struct Route {
    spec: Spec,
    largest_body: usize,
    pub(super) serve: for<'a> fn(Call<'a>, Target<'_>, Bytes) -> Serving<'a>,
}

pub(super) struct Target<'a> {
    pub(super) path: &'a str,
    pub(super) query: &'a str,
}

macro_rules! routes {
    ($($request:ty => $reply:ty, $spec:expr;)*) => {
        static ROUTES: &[Route] = &[$(Route::of::<$request>()),*];
    };
}

herald_api::operations!(routes);

impl Route {
    const fn of<O: Serve>() -> Self {
        Self {
            spec: O::SPEC,
            largest_body: O::LARGEST_BODY,
            serve: |call, Target { path, query }, body| {
                if const { O::LARGEST_BODY > limits::REQUEST_BODY } {
                    let (path, query) = (path.to_owned(), query.to_owned());
                    let request = off_thread(move || decode::request::<O>(&path, &query, &body));
                    return Box::pin(async move { request.await?.serve(call).await });
                }
                let request = decode::request::<O>(path, query, &body);
                Box::pin(async move { request?.serve(call).await })
            },
        }
    }
}

pub(super) async fn respond(
    request: Request<Incoming>,
    shared: &Arc<Shared>,
    line: &Line,
) -> Response {
    let (head, body) = request.into_parts();
    let path = head.uri.path();
    let in_dashboard = path.strip_prefix(ROOT).filter(|it| it.is_empty() || it.starts_with('/'));
    let token = path.strip_prefix(INBOUND_PATH);
    // The rarer ways in are boxed, or every request would copy their futures about.
    let outcome = async {
        if line.door == Door::Inbound {
            guard::check_size(&head)?;
            return Box::pin(inbound::receive(token.unwrap_or_default(), &head, body, shared))
                .await;
        }
        if let Some(path) = ntfy::path_in(&head).filter(|_| in_dashboard.is_none()) {
            return Ok(Box::pin(ntfy::respond(path, &head, body, shared, line)).await);
        }
        let sender = guard::bearer(&head).and_then(|token| shared.senders.holder_of(token));
        let caller = match in_dashboard {
            Some(_) => guard::identify_browser(&head, &shared.dashboard.access)?,
            None => {
                guard::identify(&head, guard::bearer(&head), &shared.credentials, sender.as_ref())?
            }
        };
        let call = Call { shared, caller, head: &head, session: None, line };
        // A webhook and a gateway each have a credential of their own, which opens nothing else.
        match (in_dashboard, token, gateway::workspace_in(path)) {
            (Some(path), ..) => Box::pin(ui::respond(call, path, body)).await,
            (_, Some(token), _) => Box::pin(inbound::receive(token, &head, body, shared)).await,
            (.., Some(workspace)) => {
                Box::pin(gateway::respond(&workspace, &head, body, shared)).await
            }
            _ => operate(call, path, body).await,
        }
    };
    let mut response = outcome.await.unwrap_or_else(|error| response::failure(&error));
    if in_dashboard.is_some() {
        ui::protect(&mut response);
    }
    let path = path.find(INBOUND_PATH).map_or(path, |_| INBOUND_PATH);
    tracing::debug!("{} {path} {}", head.method, response.status());
    response
}

pub(super) async fn operate(call: Call<'_>, path: &str, body: Incoming) -> Result<Response, Error> {
    let route = find(call.head.method.as_str(), path);
    // Without a token, nothing says which routes exist.
    call.caller.check(route.as_ref().map_or(Access::ApiToken, |route| route.spec.access))?;
    let (route, call) = (route?, Call { session: session(call.head)?, ..call });
    let target = Target { path, query: call.head.uri.query().unwrap_or_default() };
    (route.serve)(call, target, read(body, route.largest_body).await?).await
}

pub(super) fn find(method: &str, path: &str) -> Result<&'static Route, Error> {
    let on_path = || ROUTES.iter().filter(|route| route.spec.serves(path));
    on_path().find(|route| method == route.spec.method.as_str()).ok_or_else(|| {
        let methods: Vec<_> = on_path().map(|route| route.spec.method.as_str()).collect();
        if methods.is_empty() {
            // Clients take the very words "not found" to mean that the daemon is too old.
            let words =
                if path.starts_with("/v1/relay/") { "no such relay route" } else { "not found" };
            Error::new(ErrorCode::UnknownRoute, words)
                .with_hint("GET /v1/openapi.json lists the routes.")
        } else {
            Error::new(ErrorCode::MethodNotAllowed, "method not allowed")
                .with_hint(format!("Use {}.", methods.join(" or ")))
        }
    })
}

fn session(head: &Parts) -> Result<Option<&str>, Error> {
    let Some(value) = head.headers.get(SESSION_HEADER).filter(|value| !value.is_empty()) else {
        return Ok(None);
    };
    if value.len() > limits::SESSION_ID {
        return Err(Error::too_large(SESSION_HEADER, limits::SESSION_ID));
    }
    str::from_utf8(value.as_bytes())
        .map(Some)
        .map_err(|_| Error::invalid(SESSION_HEADER, "expected UTF-8 text"))
}

pub(crate) async fn read(body: Incoming, limit: usize) -> Result<Bytes, Error> {
    let too_large = || {
        Error::new(ErrorCode::TooLarge, "payload too large")
            .with_hint(format!("Send at most {limit} bytes."))
    };
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    match timeout(ARRIVAL_DEADLINE, Limited::new(body, limit).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err(Error::new(ErrorCode::InvalidJson, "invalid JSON")
            .with_hint(format!("The body broke off: {error}."))),
        Err(_) => Err(Error::new(ErrorCode::RequestTimeout, "the request took too long to arrive")
            .with_hint("Check that Content-Length is the length of the body.")),
    }
}
