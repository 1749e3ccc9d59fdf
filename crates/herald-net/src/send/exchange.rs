//! One request and its answer, on a connection of their own.

use std::pin::pin;
use std::time::SystemTime;

use hyper::client::conn::http1;
use hyper::header::{CONTENT_ENCODING, CONTENT_TYPE, RETRY_AFTER};
use hyper_util::rt::TokioIo;

use super::connect::Stream;
use super::hop::Hop;
use super::{Incoming, SendError, body, retry_after};
use crate::cause::innermost_cause;

pub(super) enum Answer {
    Final(Incoming),
    Redirect(Box<Hop>),
}

pub(super) async fn exchange(
    stream: Box<dyn Stream>,
    hop: &Hop,
    may_redirect: bool,
    most_bytes: usize,
) -> Result<Answer, SendError> {
    let request = hop.to_request()?;
    let (mut sender, connection) = http1::handshake(TokioIo::new(stream)).await.map_err(lost)?;
    let response = sender.send_request(request);
    let mut answer = pin!(async {
        let (head, body) = response.await.map_err(lost)?.into_parts();
        if may_redirect && let Some(next) = hop.redirected(head.status, &head.headers) {
            return Ok(Answer::Redirect(Box::new(next)));
        }
        let header = |name| Some(String::from_utf8_lossy(head.headers.get(name)?.as_bytes()));
        let encoding = header(CONTENT_ENCODING).unwrap_or_default();
        let (body, is_cut) = body::read(body, &encoding, most_bytes).await?;
        Ok(Answer::Final(Incoming {
            status: head.status.as_u16(),
            content_type: header(CONTENT_TYPE).map(String::from),
            retry_after: header(RETRY_AFTER)
                .and_then(|value| retry_after::parse(&value, SystemTime::now())),
            body,
            is_cut,
        }))
    });
    tokio::select! {
        biased;
        // Whatever ended the connection reaches the answer too, after what had arrived.
        _ = connection => answer.await,
        answer = &mut answer => answer,
    }
}

pub(super) fn lost(error: hyper::Error) -> SendError {
    SendError::Lost(format!("No whole answer came: {}.", innermost_cause(&error)))
}
