//! Asking the person whether a connector may have access.

use std::collections::HashMap;
use std::sync::Arc;

use herald_api::consent::{Consent, Subject};
use herald_api::limits::excerpt;
use herald_api::relay::{CloudApp, ConsentRequest, ConsentStatus, Decide, Decision};
use herald_api::{AgentKeyKind, AgentKeys, Error};
use herald_core::Ruling;
use serde::de::IgnoredAny;
use tokio::task::{AbortHandle, JoinSet};

use super::{Api, enrol};
use crate::shared::Shared;
use crate::{clock, petitions};

/// An honest relay has three at most.
const MOST_AT_ONCE: usize = 5;

/// The banners of one connection. They go with it, since no answer could reach the relay, and come
/// back with the next.
#[derive(Default)]
pub(super) struct Prompts {
    tasks: JoinSet<()>,
    by_id: HashMap<String, AbortHandle>,
}

impl Prompts {
    pub(super) fn show(&mut self, request: ConsentRequest, shared: &Arc<Shared>) {
        shared.dashboard.changes.announce();
        while self.tasks.try_join_next().is_some() {}
        self.by_id.retain(|_, task| !task.is_finished());
        if self.by_id.len() < MOST_AT_ONCE && !self.by_id.contains_key(&request.id) {
            self.by_id.insert(request.id.clone(), self.tasks.spawn(ask(request, shared.clone())));
        }
    }

    pub(super) fn close(&mut self, id: &str, status: &ConsentStatus, shared: &Arc<Shared>) {
        shared.dashboard.changes.announce();
        self.by_id.remove(id).inspect(|task| task.abort());
        while self.tasks.try_join_next().is_some() {}
        if *status == ConsentStatus::Approved && self.tasks.len() <= MOST_AT_ONCE {
            self.tasks.spawn(enrol_newest(shared.clone()));
        }
    }
}

async fn ask(request: ConsentRequest, shared: Arc<Shared>) {
    // The two clocks may disagree, and the relay's is the one that counts.
    let seconds = request.expires_at.since(clock::now().wall).as_secs_f64().clamp(60.0, 600.0);
    let decision = match petitions::ask(&shared, terms(&request), Some(seconds)).await {
        Ok(Ruling::Allowed) => Decision::Approve,
        Ok(Ruling::Denied) => Decision::Deny,
        _ => return,
    };
    if let Err(error) = decide(&Decide { id: request.id, decision }, &shared).await
        && decision == Decision::Approve
    {
        shared.warn_the_person("connector", "That connector was not let in", error.sentence());
    }
}

/// Without the approval code, since any program with the API token can read a banner.
fn terms(request: &ConsentRequest) -> Consent {
    let proof = match &request.user_code {
        Some(code) => Subject::captioned("It must be showing you this code", excerpt(code)),
        None => Subject::captioned("It signs in through", excerpt(&request.redirect_host)),
    };
    Consent {
        subjects: vec![Subject::captioned("It calls itself", excerpt(&request.client_name)), proof],
        notes: vec!["It could only notify you, and read your replies to it.".to_owned()],
        ..Consent::yes_or_deny("Let this cloud app reach you?", "Approve")
    }
}

/// Only the person's own press may lead here.
pub(crate) async fn decide(decision: &Decide, shared: &Shared) -> Result<(), Error> {
    let api = Api::as_desktop(shared).await?;
    api.send::<IgnoredAny>("POST", "/v1/device/consent", decision).await?;
    Ok(())
}

async fn enrol_newest(shared: Arc<Shared>) {
    if let Ok(api) = Api::as_desktop(&shared).await
        && let Ok(AgentKeys { keys, .. }) = api.get("/v1/device/keys").await
        && let Some(app) =
            keys.iter().rfind(|key| key.kind == AgentKeyKind::OAuth).and_then(CloudApp::of)
    {
        enrol(app, &shared).await;
    }
}
