//! Setting the relay up step by step: checking it, sending it settings, and pairing if need be.

use std::sync::Arc;

use herald_api::{Error, ErrorCode, RelayDeployed, RelayStep, RelayStepPhase};

use super::pairing::{await_link, ensure_paired, is_accepted, no_url};
use super::{Api, Config, save, settings};
use crate::clock;
use crate::shared::Shared;

/// The latest of this run.
#[derive(Clone, Default)]
pub(super) struct Deployment {
    pub(super) is_running: bool,
    pub(super) steps: Vec<RelayStep>,
    /// Also that of a pairing by itself.
    pub(super) error: Option<String>,
}

pub(crate) async fn deploy(shared: Arc<Shared>) -> Result<RelayDeployed, Error> {
    let relay = &shared.relay;
    if relay.deployment.borrow().is_running {
        return Err(Error::new(ErrorCode::Conflict, "a deployment is already running"));
    }
    relay.config().url.as_ref().ok_or_else(no_url)?;
    relay.deployment.send_replace(Deployment { is_running: true, ..Deployment::default() });
    let outcome = take_steps(&shared).await;
    let error = outcome.as_ref().err().map(Error::sentence);
    relay.deployment.send_modify(|it| (it.is_running, it.error) = (false, error));
    shared.dashboard.changes.announce();
    outcome
}

async fn take_steps(shared: &Shared) -> Result<RelayDeployed, Error> {
    let _turn = shared.relay.turn.lock().await;
    let before = shared.relay.config();
    let origin = before.url.clone().ok_or_else(no_url)?;
    let health = async { Ok(Api::at(origin).health().await?) };
    let version = step(shared, "health", "Reach the relay", health).await?;
    if let Some(operator) = Api::as_operator_of(&before, shared).await? {
        step(shared, "verifyToken", "Check the operator token", settings::read_server(&operator))
            .await?;
        step(
            shared,
            "upload",
            "Send the server settings",
            settings::write_server(&operator, &before.server),
        )
        .await?;
    }
    let mut deployed = RelayDeployed::default();
    if before.pairing.is_some() && is_accepted(&before, shared).await? {
        shared.relay.reconnect();
    } else {
        step(shared, "pair", "Pair this desktop", ensure_paired(shared)).await?;
        let warning = "The relay no longer knew this desktop, so it was paired anew. Make its \
            agent keys again, and add its connectors again.";
        deployed.warnings.extend(before.pairing.as_ref().map(|_| warning.to_owned()));
    }
    let mut config = Config::clone(&shared.relay.config());
    (config.deployed_at, config.deployed_version) = (Some(clock::now().wall), version);
    (deployed.relay_url, deployed.workers_dev_url) = (config.relay_url(), config.relay_url());
    deployed.custom_url = config.custom_url();
    save(shared, config).await?;
    (deployed.deployed, deployed.paired, deployed.upgraded) =
        (true, true, before.pairing.is_some());
    deployed.online = await_link(shared).await;
    deployed.steps = shared.relay.deployment.borrow().steps.clone();
    Ok(deployed)
}

/// Shows in the set-up's steps while it runs, and afterwards how it went.
async fn step<T>(
    shared: &Shared,
    id: &str,
    title: &str,
    work: impl Future<Output = Result<T, Error>>,
) -> Result<T, Error> {
    let mut step = RelayStep::new(id, title, RelayStepPhase::Started);
    shared.relay.deployment.send_modify(|it| it.steps.push(step.clone()));
    shared.dashboard.changes.announce();
    let outcome = work.await;
    (step.phase, step.detail) = match &outcome {
        Ok(_) => (RelayStepPhase::Done, String::new()),
        Err(error) => (RelayStepPhase::Failed, error.sentence()),
    };
    shared.relay.deployment.send_modify(|it| {
        it.steps.pop();
        it.steps.push(step);
    });
    outcome
}
