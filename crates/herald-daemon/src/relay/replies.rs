//! Sending the person's replies, each after its recording, until the relay has them.

use std::convert::Infallible;
use std::time::Duration;

use herald_api::Error;
use herald_api::relay::{Fact, Report, Words};
use serde::de::IgnoredAny;

use super::Api;
use super::api::Failure;
use crate::back_off::BackOff;
use crate::shared::Shared;
use crate::store::Unsent;
use crate::tasks::blocking;
use crate::voice::aac;

const FIRST_PAUSE: Duration = Duration::from_secs(1);
/// Once the pause has grown to this, a reply no longer waits for a recording that will not upload.
const PAUSE_WITHOUT_AUDIO: Duration = Duration::from_secs(8);
const LONGEST_PAUSE: Duration = Duration::from_mins(1);
const UPLOAD_PATIENCE: Duration = Duration::from_mins(1);
/// The agent should at least learn that its person has answered, and ask them to type.
const UNHEARD: &str = "(voice reply that could be neither transcribed nor sent)";

/// With no `api`, as while unpaired, it can only tell the person that a reply goes nowhere.
pub(super) async fn keep_sending(api: Option<&Api>, shared: &Shared) -> Infallible {
    let mut receipts = shared.relay.receipts.subscribe();
    let mut back_off = BackOff::new(FIRST_PAUSE, LONGEST_PAUSE);
    loop {
        let needs_audio = back_off.next_pause() < PAUSE_WITHOUT_AUDIO;
        if let Err(error) = send_all(api, needs_audio, shared).await {
            tracing::warn!("a reply has yet to reach the relay: {error}");
            back_off.pause().await;
        } else {
            back_off.reset();
            _ = receipts.changed().await;
        }
    }
}

/// One that fails holds up no other.
async fn send_all(api: Option<&Api>, needs_audio: bool, shared: &Shared) -> Result<(), Error> {
    let mut outcome = Ok(());
    for Unsent { serial, report, is_orphaned } in
        shared.readers.read(|it| it.unsent_receipts(0, true)).await?
    {
        let id = report.id.clone();
        let is_taken = match api.filter(|_| !is_orphaned) {
            Some(api) => send(report, needs_audio, api, shared).await,
            None => Ok(false),
        };
        match is_taken {
            Ok(true) => shared.engine.write(move |database| database.mark_sent(&[serial])).await?,
            Ok(false) => abandon(serial, id, shared).await?,
            Err(error) => outcome = Err(error),
        }
    }
    outcome
}

async fn abandon(serial: i64, id: String, shared: &Shared) -> Result<(), Error> {
    let subject = id.clone();
    let title = shared.engine.write(move |it| it.abandon_reply(serial, &subject)).await?;
    shared.warn_the_person(
        &id,
        "Your reply was not delivered",
        format!("No relay knows of “{title}” any more."),
    );
    Ok(())
}

/// False if the relay will never take it. The error is for whatever may pass.
async fn send(
    mut report: Report,
    needs_audio: bool,
    api: &Api,
    shared: &Shared,
) -> Result<bool, Error> {
    if let Report { id, fact: Fact::Replied(words @ Words { text: None, .. }) } = &mut report {
        let has_audio = match add_recording(id, words, api, shared).await {
            Err(error) if needs_audio => return Err(error),
            outcome => outcome == Ok(true),
        };
        if !has_audio && words.transcript.is_none() && words.choices.is_none() {
            words.text = Some(UNHEARD.to_owned());
        }
    }
    match api.send::<IgnoredAny>("POST", "/v1/device/receipt", &report).await {
        Err(Failure::Refused(problem)) if matches!(problem.error.status(), 400 | 404) => Ok(false),
        outcome => Ok(outcome.map(|_| true)?),
    }
}

/// False if there is none, or it cannot be encoded, or the relay or a proxy refuses it.
async fn add_recording(
    id: &str,
    words: &mut Words,
    api: &Api,
    shared: &Shared,
) -> Result<bool, Error> {
    let owned_id = id.to_owned();
    let recording = shared.readers.read(move |it| it.relayed_recording(&owned_id)).await?;
    let Some(recording) = recording else { return Ok(false) };
    words.duration_seconds = aac::seconds_of(&recording);
    let reason = match blocking(move || aac::encode(&recording)).await {
        Ok(bytes) => {
            let (api, path) =
                (api.clone().within(UPLOAD_PATIENCE), format!("/v1/device/reply/{id}/audio"));
            let answer = api.exchange("PUT", &path, Some(("audio/mp4", bytes))).await?;
            if !(400..500).contains(&answer.status) {
                return Ok(api.read::<IgnoredAny>(answer).map(|_| true)?);
            }
            format!("the upload was refused with status {}", answer.status)
        }
        Err(reason) => reason,
    };
    tracing::warn!("a voice reply goes without its audio: {reason}");
    Ok(false)
}
