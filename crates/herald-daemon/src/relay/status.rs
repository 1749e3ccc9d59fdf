//! Describing the link. A relay that does not answer only makes the description shorter.

use std::time::Duration;

use herald_api::relay::Devices;
use herald_api::{AgentKeys, Error, RelaySetup, RelaySetupState, RelayStatus, VERSION};

use super::api::Failure;
use super::link::State;
use super::{Api, Config, Deployment};
use crate::clock;
use crate::shared::Shared;

/// For a call whose answer is merely nice to have.
pub(super) const LOOKING_PATIENCE: Duration = Duration::from_secs(3);

/// Fails at once while the link is down, rather than wait for the same news.
pub(super) async fn glancing(config: &Config, shared: &Shared) -> Result<Api, Error> {
    let state = shared.relay.state.borrow().clone();
    if let State::Offline { trouble, .. } = state {
        return Err(Failure::Unreached(trouble.explained().1.to_owned()).into());
    }
    Ok(Api::as_desktop_of(config, shared).await?.within(LOOKING_PATIENCE))
}

pub(crate) async fn status(shared: &Shared) -> Result<RelayStatus, Error> {
    let api = glancing(&shared.relay.config(), shared).await.ok();
    let (setup, keys, devices, log) = tokio::join!(
        setup(shared),
        async { api.as_ref()?.get::<AgentKeys>("/v1/device/keys").await.ok() },
        async { api.as_ref()?.get::<Devices>("/v1/device/devices").await.ok() },
        shared.readers.read(|database| database.relay_log()),
    );
    if devices.is_none() && setup.online {
        shared.relay.reconnect();
    }
    let (words, last_seen_at) = match &*shared.relay.state.borrow() {
        _ if !setup.paired => ("Not paired", None),
        State::Connecting => ("Connecting…", None),
        State::Online => ("Online", Some(clock::now().wall)),
        State::Offline { trouble, since } => (trouble.explained().0, *since),
    };
    let mut status = RelayStatus::new(words, setup.clone());
    (status.paired, status.online) = (setup.paired, setup.online);
    (status.relay_url, status.mcp_url) = (setup.relay_url, setup.mcp_url);
    status.device_id = shared.relay.config().device_id().map(str::to_owned);
    (status.last_seen_at, status.log) = (last_seen_at, log?);
    status.keys = keys.map(|it| it.keys).unwrap_or_default();
    status.devices = devices.map(|it| it.devices);
    status.devices.iter_mut().flatten().for_each(|device| device.created_at = None);
    Ok(status)
}

pub(crate) async fn setup(shared: &Shared) -> RelaySetup {
    let (config, link) = (shared.relay.config(), shared.relay.state.borrow().clone());
    let Deployment { is_running, steps, error } = shared.relay.deployment.borrow().clone();
    let is_online = config.pairing.is_some() && link == State::Online;
    let (state, message) = match (link, error) {
        _ if is_running => (RelaySetupState::Deploying, None),
        _ if config.url.is_none() => (
            RelaySetupState::TokenNeeded,
            Some("There is no relayURL yet. Host a relay, and pair with it.".to_owned()),
        ),
        (_, Some(error)) => (RelaySetupState::Error, Some(error)),
        _ if config.pairing.is_none() => (RelaySetupState::Ready, None),
        (State::Connecting, _) => (RelaySetupState::Connecting, None),
        (State::Online, _) => (RelaySetupState::Online, None),
        (State::Offline { trouble, .. }, _) => {
            (RelaySetupState::Offline, Some(trouble.explained().1.to_owned()))
        }
    };
    let mut setup = RelaySetup::new(state);
    (setup.message, setup.steps, setup.online) = (message, steps, is_online);
    (setup.has_token, setup.paired) = (config.operator_token.is_some(), config.pairing.is_some());
    (setup.relay_url, setup.workers_dev_url) = (config.relay_url(), config.relay_url());
    (setup.mcp_url, setup.custom_url) = (config.mcp_url(), config.custom_url());
    (setup.bundled_version, setup.deployed_version) =
        (VERSION.to_owned(), config.deployed_version.clone());
    if is_online && let Ok(api) = glancing(&config, shared).await {
        let (usage, version) = tokio::join!(api.get("/v1/device/usage"), api.health());
        setup.usage = usage.ok();
        setup.deployed_version = version.unwrap_or(setup.deployed_version);
    }
    setup.update_available = is_older(&setup.deployed_version, VERSION);
    setup
}

/// False for anything that is not a version.
fn is_older(theirs: &str, ours: &str) -> bool {
    let numbers = |version: &str| {
        version.split('.').map(|it| it.parse::<u64>().ok()).collect::<Option<Vec<_>>>()
    };
    numbers(theirs).is_some_and(|theirs| Some(theirs) < numbers(ours))
}

#[cfg(test)]
mod tests {
    use super::is_older;

    #[test]
    fn versions_compare_by_their_numbers() {
        assert!(is_older("0.9.3", "0.10.0"));
        for theirs in ["0.10.0", "1.0.0", "", "5be0c41d"] {
            assert!(!is_older(theirs, "0.10.0"), "{theirs}");
        }
    }
}
