//! The kinds of response.

use herald_api::{Error, ErrorCode};
use http_body_util::channel::Channel;
use http_body_util::{Either, Full};
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{CACHE_CONTROL, CONNECTION, CONTENT_TYPE, HeaderValue, WWW_AUTHENTICATE};
use serde::Serialize;

pub(crate) type Response = hyper::Response<Either<Full<Bytes>, Channel<Bytes>>>;

pub(crate) fn json(value: &impl Serialize) -> Result<Response, Error> {
    let body = serde_json::to_vec(value).map_err(|error| {
        Error::new(ErrorCode::Internal, format!("could not write the reply: {error}"))
    })?;
    let mut response = Response::new(Either::Left(body.into()));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    Ok(response)
}

pub(crate) fn json_stream(pieces: Channel<Bytes>) -> Response {
    let mut response = Response::new(Either::Right(pieces));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

pub(crate) fn event_stream(events: Channel<Bytes>) -> Response {
    let mut response = Response::new(Either::Right(events));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/event-stream"));
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

pub(super) fn failure(error: &Error) -> Response {
    let mut response = json(error).unwrap_or_else(|_| Response::new(Either::Left(Full::default())));
    *response.status_mut() =
        StatusCode::from_u16(error.code.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let headers = response.headers_mut();
    match error.code {
        ErrorCode::Unauthorized => {
            _ = headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
        }
        // The rest of such a request may still be on its way.
        ErrorCode::RequestTimeout | ErrorCode::TooLarge => {
            _ = headers.insert(CONNECTION, HeaderValue::from_static("close"))
        }
        _ => {}
    }
    response
}
