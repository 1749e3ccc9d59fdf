//! The relay's routes. None of them approves a connector, or gives a secret that it has not just made.

use herald_api::person::{HOSTING_GUIDE, ROOT};
use herald_api::relay::{
    CloudApp, ConsentRequest, ConsentStatus, Consents, MintedKey, NewKey, is_agent_key,
};
use herald_api::*;

use super::{Call, Handle, to_the_end};
use crate::http::Caller;
use crate::relay::{self, Api, Config, Secret, instructions, pairing, settings, status, trial};

impl Handle for GetRelayStatus {
    async fn handle(self, call: Call<'_>) -> Result<RelayStatus, Error> {
        status::status(call.shared).await
    }
}

impl Handle for GetRelaySetup {
    async fn handle(self, call: Call<'_>) -> Result<RelaySetup, Error> {
        Ok(status::setup(call.shared).await)
    }
}

impl Handle for GetRelayUsage {
    async fn handle(self, call: Call<'_>) -> Result<RelayUsage, Error> {
        Ok(Api::as_desktop(call.shared).await?.get("/v1/device/usage").await?)
    }
}

impl Handle for TestRelay {
    async fn handle(self, call: Call<'_>) -> Result<RelayTested, Error> {
        to_the_end(trial::run(call.shared.clone())).await
    }
}

impl Handle for GetRelayGuide {
    async fn handle(self, call: Call<'_>) -> Result<RelayGuide, Error> {
        let url = format!("http://127.0.0.1:{}{ROOT}/{HOSTING_GUIDE}", call.shared.port.number());
        Ok(RelayGuide::new(url, instructions::HOSTING_STEPS.map(String::from)))
    }
}

impl Handle for SetOperatorToken {
    async fn handle(self, call: Call<'_>) -> Result<OperatorTokenStored, Error> {
        let shared = call.shared.clone();
        to_the_end(async move {
            let _turn = shared.relay.turn.lock().await;
            let mut config = Config::clone(&shared.relay.config());
            config.operator_token = Some(Secret::seal(&shared, self.token).await?);
            shared.relay.clear_error();
            relay::save(&shared, config).await.map(|()| OperatorTokenStored::new(true))
        })
        .await
    }
}

impl Handle for DeployRelay {
    async fn handle(self, call: Call<'_>) -> Result<RelayDeployed, Error> {
        to_the_end(relay::deployment::deploy(call.shared.clone())).await
    }
}

impl Handle for PairRelay {
    async fn handle(self, call: Call<'_>) -> Result<RelayPaired, Error> {
        to_the_end(pairing::pair(call.shared.clone())).await
    }
}

impl Handle for UnpairRelay {
    async fn handle(self, call: Call<'_>) -> Result<RelayUnpaired, Error> {
        to_the_end(pairing::unpair(call.shared.clone())).await.map(|()| RelayUnpaired::new(true))
    }
}

impl Handle for DeleteRelay {
    async fn handle(self, call: Call<'_>) -> Result<RelayDeleted, Error> {
        to_the_end(pairing::delete(call.shared.clone())).await
    }
}

impl Handle for GetRelaySettings {
    async fn handle(self, call: Call<'_>) -> Result<RelaySettings, Error> {
        Ok(settings::read(call.shared).await)
    }
}

impl Handle for SetRelaySettings {
    async fn handle(self, call: Call<'_>) -> Result<RelaySettings, Error> {
        let is_person = matches!(call.caller, Caller::Person(_));
        to_the_end(settings::change(self.changes, is_person, call.shared.clone())).await
    }
}

impl Handle for ListRelayZones {
    async fn handle(self, _: Call<'_>) -> Result<RelayZones, Error> {
        Ok(RelayZones::default())
    }
}

impl Handle for ListAgentKeys {
    async fn handle(self, call: Call<'_>) -> Result<AgentKeys, Error> {
        Ok(Api::as_desktop(call.shared).await?.get("/v1/device/keys").await?)
    }
}

impl Handle for CreateAgentKey {
    async fn handle(self, call: Call<'_>) -> Result<AgentKeyCreated, Error> {
        let (api, mcp_url) =
            (Api::as_desktop(call.shared).await?, call.shared.relay.config().mcp_url());
        let request =
            NewKey { name: self.name, client: self.client.map(String::from), scope: None };
        let MintedKey { about, key } = api.send("POST", "/v1/device/keys", &request).await?;
        if !is_agent_key(&key) {
            return Err(Error::new(ErrorCode::RelayFailed, "the relay gave a malformed key"));
        }
        if let Some(app) = CloudApp::of(&about) {
            relay::enrol(app, call.shared).await;
        }
        call.shared.dashboard.changes.announce();
        let config = instructions::connector_config(&mcp_url, &key, &about.client);
        Ok(AgentKeyCreated::new(
            about.id,
            about.name,
            about.client,
            about.scope,
            key,
            mcp_url,
            config,
        ))
    }
}

impl Handle for RevokeAgentKey {
    async fn handle(self, call: Call<'_>) -> Result<AgentKeyRevoked, Error> {
        let api = Api::as_desktop(call.shared).await?;
        let revoked = api.delete(&format!("/v1/device/keys/{}", self.id)).await?;
        call.shared.dashboard.changes.announce();
        Ok(revoked)
    }
}

impl Handle for ListConnectors {
    async fn handle(self, call: Call<'_>) -> Result<Connectors, Error> {
        let api = Api::as_desktop(call.shared).await?;
        let (AgentKeys { mut keys, .. }, Consents { consents }) =
            tokio::try_join!(api.get("/v1/device/keys"), api.get("/v1/device/consents"))?;
        keys.retain(|key| key.kind == AgentKeyKind::OAuth && key.is_active());
        let pending = consents.into_iter().filter(|it| it.status == ConsentStatus::Pending);
        Ok(Connectors::new(keys, Vec::from_iter(pending.map(without_its_code))))
    }
}

fn without_its_code(request: ConsentRequest) -> PendingConnector {
    let mut pending = PendingConnector::new(request.id, request.client_name, request.expires_at);
    pending.redirect_host = Some(request.redirect_host).filter(|host| !host.is_empty());
    pending.user_code = request.user_code;
    pending
}

impl Handle for GetRelayInstructions {
    async fn handle(self, call: Call<'_>) -> Result<RelayInstructions, Error> {
        let origin = call.shared.relay.config().url.clone().ok_or_else(relay::not_paired)?;
        let text = instructions::for_client(&self.client, &origin);
        Ok(RelayInstructions::new(self.client, text))
    }
}

impl Handle for ListReplySubscriptions {
    async fn handle(self, call: Call<'_>) -> Result<ReplySubscriptions, Error> {
        Ok(Api::as_desktop(call.shared).await?.get("/v1/device/events").await?)
    }
}

impl Handle for RemoveReplySubscription {
    async fn handle(self, call: Call<'_>) -> Result<ReplySubscriptionRemoved, Error> {
        let api = Api::as_desktop(call.shared).await?;
        let removed = api.delete(&format!("/v1/device/events/subscriptions/{}", self.id)).await?;
        call.shared.dashboard.changes.announce();
        Ok(removed)
    }
}
