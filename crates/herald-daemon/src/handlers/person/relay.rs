//! Settings > Cloud.

use herald_api::person::{
    Consents, DecideConsent, ForgetPairing, ListConsents, PairingSecret, Reconnect, RemoveDesktop,
    RevealPairingSecret,
};
use herald_api::{Done, Error, ErrorCode};
use serde::de::IgnoredAny;

use crate::handlers::{Call, Handle};
use crate::relay::{Api, consents, pairing};
use crate::tasks::to_the_end;

impl Handle for ListConsents {
    async fn handle(self, call: Call<'_>) -> Result<Consents, Error> {
        Ok(Api::as_desktop(call.shared).await?.get("/v1/device/consents").await?)
    }
}

impl Handle for DecideConsent {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        consents::decide(&self, call.shared).await.map(|()| Done::default())
    }
}

impl Handle for RevealPairingSecret {
    async fn handle(self, call: Call<'_>) -> Result<PairingSecret, Error> {
        let secret = call.shared.relay.config().pairing_secret.clone();
        let secret =
            secret.ok_or_else(|| Error::new(ErrorCode::NotFound, "no pairing secret is set"))?;
        Ok(PairingSecret { pairing_secret: secret.open(call.shared).await? })
    }
}

impl Handle for Reconnect {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        call.shared.relay.reconnect();
        Ok(Done::default())
    }
}

impl Handle for ForgetPairing {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        to_the_end(pairing::forget(call.shared.clone())).await.map(|()| Done::default())
    }
}

impl Handle for RemoveDesktop {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        let api = Api::as_desktop(call.shared).await?;
        api.delete::<IgnoredAny>(&format!("/v1/device/devices/{}", self.id)).await?;
        Ok(Done::default())
    }
}
