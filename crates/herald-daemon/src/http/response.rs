//! The kinds of response.

use herald_api::{Error, ErrorCode};
use http_body_util::channel::Channel;
use http_body_util::{Either, Full};
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{CACHE_CONTROL, CONNECTION, CONTENT_TYPE, HeaderValue, WWW_AUTHENTICATE};
use serde::Serialize;

type Body = Either<Full<Bytes>, Channel<Bytes>>;
pub(crate) type Response = hyper::Response<Body>;

pub(crate) fn json(value: &impl Serialize) -> Result<Response, Error> {
    let body = serde_json::to_vec(value).map_err(|error| {
        Error::new(ErrorCode::Internal, format!("could not write the reply: {error}"))
    })?;
    Ok(of_type("application/json", Either::Left(body.into())))
}

pub(crate) fn json_with(status: u16, value: &impl Serialize) -> Result<Response, Error> {
    json(value).map(|response| with_status(status, response))
}

pub(crate) fn empty(status: u16) -> Response {
    with_status(status, Response::new(Either::Left(Full::default())))
}

fn with_status(status: u16, mut response: Response) -> Response {
    *response.status_mut() =
        StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    response
}

pub(crate) fn png(file: Vec<u8>) -> Response {
    self::file("image/png", file.into())
}

pub(super) fn file(media_type: &'static str, bytes: Bytes) -> Response {
    of_type(media_type, Either::Left(bytes.into()))
}

pub(crate) fn json_stream(pieces: Channel<Bytes>) -> Response {
    of_type("application/json", Either::Right(pieces))
}

pub(crate) fn event_stream(events: Channel<Bytes>) -> Response {
    let mut response = of_type("text/event-stream", Either::Right(events));
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

pub(crate) fn failure(error: &Error) -> Response {
    failure_worded(error, error)
}

/// For a caller that expects errors in another shape.
pub(crate) fn failure_worded(error: &Error, wording: &impl Serialize) -> Response {
    let status = error.code.status();
    let mut response = json_with(status, wording).unwrap_or_else(|_| empty(status));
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

fn of_type(media_type: &'static str, body: Body) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}
