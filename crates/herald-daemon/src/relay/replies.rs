//! Sending the person's replies, each after its recording, until the relay has them.

use std::convert::Infallible;
use std::time::Duration;

use herald_api::Error;
use herald_api::relay::{Fact, Report, Words};
use serde::de::IgnoredAny;

use super::Api;
use super::api::Failure;
use crate::shared::Shared;
use crate::tasks::blocking;
use crate::voice::aac;

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_mins(1);
const UPLOAD_PATIENCE: Duration = Duration::from_mins(1);
/// The agent should at least learn that its person has answered, and ask them to type.
const UNHEARD: &str = "(voice reply that could be neither transcribed nor sent)";

pub(super) async fn keep_sending(api: &Api, shared: &Shared) -> Infallible {
    let (mut receipts, mut pause) = (shared.relay.receipts.subscribe(), FIRST_PAUSE);
    loop {
        if let Err(error) = send_all(api, shared).await {
            tracing::warn!("a reply has yet to reach the relay: {error}");
            tokio::time::sleep(pause).await;
            pause = (2 * pause).min(LONGEST_PAUSE);
        } else {
            pause = FIRST_PAUSE;
            _ = receipts.changed().await;
        }
    }
}

async fn send_all(api: &Api, shared: &Shared) -> Result<(), Error> {
    for (serial, mut report) in shared.readers.read(|it| it.unsent_receipts(0, true)).await? {
        if let Report { id, fact: Fact::Replied(words @ Words { text: None, .. }) } = &mut report {
            add_recording(id, words, api, shared).await?;
        }
        if let Some(reason) = refusal_of(api.send("POST", "/v1/device/receipt", &report).await)? {
            tracing::warn!("the relay would not take the reply to {}: {reason}", report.id);
        }
        shared.engine.write(move |database| database.mark_sent(&[serial])).await?;
    }
    Ok(())
}

async fn add_recording(
    id: &str,
    words: &mut Words,
    api: &Api,
    shared: &Shared,
) -> Result<(), Error> {
    let owned_id = id.to_owned();
    let recording = shared.readers.read(move |it| it.relayed_recording(&owned_id)).await?;
    let mut is_uploaded = false;
    if let Some(recording) = recording {
        words.duration_seconds = aac::seconds_of(&recording);
        let left_out = match blocking(move || aac::encode(&recording)).await {
            Ok(bytes) => upload(id, bytes, api).await?,
            Err(reason) => Some(reason),
        };
        is_uploaded = left_out.is_none();
        left_out.inspect(|reason| tracing::warn!("a voice reply goes without its audio: {reason}"));
    }
    if !is_uploaded && words.transcript.is_none() && words.choices.is_none() {
        words.text = Some(UNHEARD.to_owned());
    }
    Ok(())
}

/// Gives the reason if it is refused, by the relay or by a proxy in front of it.
async fn upload(id: &str, bytes: Vec<u8>, api: &Api) -> Result<Option<String>, Error> {
    let (api, path) = (api.clone().within(UPLOAD_PATIENCE), format!("/v1/device/reply/{id}/audio"));
    let answer = api.exchange("PUT", &path, Some(("audio/mp4", bytes))).await?;
    match answer.status {
        status @ 400..500 => Ok(Some(format!("the upload was refused with status {status}"))),
        _ => Ok(api.read::<IgnoredAny>(answer).map(|_| None)?),
    }
}

/// The error is for whatever may pass. A reason is for what never will.
fn refusal_of(outcome: Result<IgnoredAny, Failure>) -> Result<Option<String>, Error> {
    match outcome {
        Ok(_) => Ok(None),
        Err(Failure::Refused(problem)) if matches!(problem.error.status(), 400 | 404) => {
            Ok(Some(problem.message))
        }
        Err(failure) => Err(failure.into()),
    }
}
