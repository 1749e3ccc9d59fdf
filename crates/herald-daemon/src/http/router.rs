//! From a request to the handler of its row in the operation table.

use std::pin::Pin;
use std::sync::Arc;

use herald_api::operation::{Access, Spec, decode};
use herald_api::{Error, ErrorCode, limits};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::Request;
use hyper::body::{Body, Bytes, Incoming};
use hyper::http::request::Parts;
use tokio::time::timeout;

use super::server::{ARRIVAL_DEADLINE, Line};
use super::{Response, guard, response};
use crate::handlers::{Call, Serve};
use crate::shared::Shared;

type Serving<'a> = Pin<Box<dyn Future<Output = Result<Response, Error>> + Send + 'a>>;

struct Route {
    spec: Spec,
    serve: for<'a> fn(Call<'a>, Bytes) -> Serving<'a>,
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
            serve: |call, body| {
                let uri = &call.head.uri;
                let request =
                    decode::request::<O>(uri.path(), uri.query().unwrap_or_default(), &body);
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
    let outcome = async {
        let caller = guard::identify(&head, &shared.credentials)?;
        let route = find(&head);
        // Without a token, nothing says which routes exist.
        caller.check(route.as_ref().map_or(Access::ApiToken, |route| route.spec.access))?;
        let (route, session) = (route?, session(&head)?);
        (route.serve)(Call { shared, head: &head, session, line }, read(body).await?).await
    };
    let response = outcome.await.unwrap_or_else(|error| response::failure(&error));
    tracing::debug!("{} {} {}", head.method, head.uri.path(), response.status());
    response
}

fn find(head: &Parts) -> Result<&'static Route, Error> {
    let on_path = || ROUTES.iter().filter(|route| route.spec.serves(head.uri.path()));
    on_path().find(|route| head.method == route.spec.method.as_str()).ok_or_else(|| {
        let methods: Vec<_> = on_path().map(|route| route.spec.method.as_str()).collect();
        if methods.is_empty() {
            // Clients take these very words to mean that the daemon is too old.
            Error::new(ErrorCode::UnknownRoute, "not found")
                .with_hint("GET /v1/openapi.json lists the routes.")
        } else {
            Error::new(ErrorCode::MethodNotAllowed, "method not allowed")
                .with_hint(format!("Use {}.", methods.join(" or ")))
        }
    })
}

fn session(head: &Parts) -> Result<Option<&str>, Error> {
    const HEADER: &str = "Herald-Session";
    let Some(value) = head.headers.get(HEADER).filter(|value| !value.is_empty()) else {
        return Ok(None);
    };
    if value.len() > limits::SESSION_ID {
        return Err(Error::too_large(HEADER, limits::SESSION_ID));
    }
    str::from_utf8(value.as_bytes())
        .map(Some)
        .map_err(|_| Error::invalid(HEADER, "expected UTF-8 text"))
}

async fn read(body: Incoming) -> Result<Bytes, Error> {
    let too_large = || {
        Error::new(ErrorCode::TooLarge, "payload too large")
            .with_hint(format!("Send at most {} bytes.", limits::REQUEST_BODY))
    };
    if body.size_hint().lower() > limits::REQUEST_BODY as u64 {
        return Err(too_large());
    }
    match timeout(ARRIVAL_DEADLINE, Limited::new(body, limits::REQUEST_BODY).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err(Error::new(ErrorCode::InvalidJson, "invalid JSON")
            .with_hint(format!("The body broke off: {error}."))),
        Err(_) => Err(Error::new(ErrorCode::RequestTimeout, "the request took too long to arrive")
            .with_hint("Check that Content-Length is the length of the body.")),
    }
}
