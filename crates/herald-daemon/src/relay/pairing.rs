//! Joining the relay and leaving it.

use std::sync::Arc;
use std::time::Duration;

use herald_api::relay::{
    DEVICE_ID, PAIRING_SECRET_HEADER, Pair, Paired, PairingCode, ProblemCode, StartPairing,
};
use herald_api::{Error, ErrorCode, RelayDeleted, RelayPaired};
use serde::de::IgnoredAny;
use tokio::time::timeout;

use super::api::{Failure, blaming, not_paired};
use super::config::Pairing;
use super::instructions::HOSTING_STEPS;
use super::link::State;
use super::{Api, Config, Secret, save};
use crate::shared::Shared;
use crate::{folder, store};

const CONNECTING_PATIENCE: Duration = Duration::from_secs(5);

pub(crate) async fn pair(shared: Arc<Shared>) -> Result<RelayPaired, Error> {
    let _turn = shared.relay.turn.lock().await;
    let unset = || Error::required("relayURL").with_hint("Set it first, in the relay's settings.");
    shared.relay.config().url.as_ref().ok_or_else(unset)?;
    let outcome = ensure_paired(&shared).await;
    let error = outcome.as_ref().err().map(Error::sentence);
    shared.relay.deployment.send_modify(|it| it.error = error);
    shared.dashboard.changes.announce();
    let Pairing { device_id, spent_code, .. } = outcome?;
    await_link(&shared).await;
    Ok(RelayPaired::new(true, spent_code, device_id))
}

/// Pairing again would wipe the mailbox, so a pairing that works is kept.
pub(super) async fn ensure_paired(shared: &Shared) -> Result<Pairing, Error> {
    let mut config = Config::clone(&shared.relay.config());
    if let Some(pairing) = config.pairing.clone()
        && is_accepted(&config, shared).await?
    {
        shared.relay.reconnect();
        return Ok(pairing);
    }
    // Saved first, so that a pairing which is cut short is replaced by the next.
    if config.suffix.is_empty() {
        config.suffix = folder::random_secret().map_err(store::could_not_save)?[..4].to_owned();
        save(shared, config.clone()).await?;
    }
    let pairing = join(&mut config, shared).await?;
    save(shared, config).await.map(|()| pairing)
}

/// Pairs with the relay that `config` names, and leaves the saving to the caller.
pub(super) async fn join(config: &mut Config, shared: &Shared) -> Result<Pairing, Error> {
    let mut api = Api::at(config.url.clone().ok_or_else(no_url)?);
    config.deployed_version = api.health().await?;
    if let Some(secret) = &config.pairing_secret {
        api = api.with_header(PAIRING_SECRET_HEADER, &secret.open(shared).await?);
    }
    let device_name = Some(device_name(config));
    let advice = "Give as pairingSecret the one that `herald relay serve` prints.";
    let start = StartPairing { device_name: device_name.clone() };
    let starting = api.send("POST", "/v1/pair/start", &start).await;
    let PairingCode { code, .. } = starting.map_err(blaming("pairing secret", advice))?;
    let redeem = Pair { code, device_name };
    let Paired { device_id, device_token } = api.send("POST", "/v1/pair", &redeem).await?;
    if !DEVICE_ID.fits(&device_id) {
        return Err(Error::new(ErrorCode::RelayFailed, "the relay gave a malformed device id"));
    }
    let token = Secret::seal(shared, device_token).await?;
    Ok(config.pairing.insert(Pairing { device_id, spent_code: redeem.code, token }).clone())
}

/// A token that can no longer be unsealed is as good as refused.
pub(super) async fn is_accepted(config: &Config, shared: &Shared) -> Result<bool, Error> {
    let api = match Api::as_desktop_of(config, shared).await {
        Err(error) if error.code == ErrorCode::Conflict => return Ok(false),
        api => api?,
    };
    match api.get::<IgnoredAny>("/v1/device/info").await {
        Err(failure) if failure.is(ProblemCode::Unauthorized) => Ok(false),
        outcome => Ok(outcome.map(|_| true)?),
    }
}

pub(super) fn no_url() -> Error {
    Error::new(ErrorCode::Conflict, "there is no relayURL yet").with_hint(HOSTING_STEPS.join(" "))
}

fn device_name(config: &Config) -> String {
    if !config.device_name.is_empty() {
        return config.device_name.clone();
    }
    let host = gethostname::gethostname().to_string_lossy().chars().take(50).collect::<String>();
    format!("{host}-{}", config.suffix)
}

/// Gives whether it is online, once it is or has had time to be.
pub(super) async fn await_link(shared: &Shared) -> bool {
    let mut states = shared.relay.state.subscribe();
    timeout(CONNECTING_PATIENCE, states.wait_for(|it| *it == State::Online)).await.is_ok()
}

/// Changes nothing unless the relay has erased this desktop.
pub(crate) async fn unpair(shared: Arc<Shared>) -> Result<(), Error> {
    let _turn = shared.relay.turn.lock().await;
    leave(&shared.relay.config(), &shared).await.map_err(|mut error| {
        let advice = " If it is gone for good, `herald relay delete --confirm` forgets it.";
        error
            .hint
            .iter_mut()
            .filter(|_| error.code == ErrorCode::RelayFailed)
            .for_each(|it| it.push_str(advice));
        error
    })?;
    drop_pairing(&shared).await
}

/// Unpairs without a word to the relay.
pub(crate) async fn forget(shared: Arc<Shared>) -> Result<(), Error> {
    let _turn = shared.relay.turn.lock().await;
    shared.relay.config().pairing.as_ref().ok_or_else(not_paired)?;
    drop_pairing(&shared).await
}

async fn drop_pairing(shared: &Shared) -> Result<(), Error> {
    shared.relay.deployment.send_modify(|it| (it.steps, it.error) = Default::default());
    save(shared, Config { pairing: None, ..Config::clone(&shared.relay.config()) }).await
}

pub(super) async fn leave(config: &Config, shared: &Shared) -> Result<(), Error> {
    let outcome: Result<IgnoredAny, Failure> =
        Api::as_desktop_of(config, shared).await?.delete("/v1/device").await;
    match outcome {
        Err(failure) if !failure.is(ProblemCode::Unauthorized) => Err(failure.into()),
        _ => Ok(()),
    }
}

/// This is also the way out of a relay that is gone for good.
pub(crate) async fn delete(shared: Arc<Shared>) -> Result<RelayDeleted, Error> {
    let _turn = shared.relay.turn.lock().await;
    let config = Config::clone(&shared.relay.config());
    let mut note =
        "The server is its operator's to remove; other desktops are untouched.".to_owned();
    if config.pairing.is_some() && leave(&config, &shared).await.is_err() {
        note += " It could not be told, and drops this desktop by itself after 30 days.";
    }
    shared.relay.deployment.send_modify(|it| (it.steps, it.error) = Default::default());
    save(&shared, config.without_relay()).await?;
    let mut deleted = RelayDeleted::new(true);
    deleted.note = Some(note);
    Ok(deleted)
}
