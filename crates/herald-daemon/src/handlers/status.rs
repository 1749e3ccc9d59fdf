//! Calls about the daemon itself.

use herald_api::operation::openapi;
use herald_api::{Banners, Error, GetHealth, GetOpenApi, Health, ListBanners};
use serde_json::Value;

use super::{Call, Handle};
use crate::tasks::off_thread;

impl Handle for GetHealth {
    async fn handle(self, _: Call<'_>) -> Result<Health, Error> {
        Ok(Health::new(std::process::id(), herald_api::VERSION))
    }
}

impl Handle for GetOpenApi {
    const IS_BULKY: bool = true;

    async fn handle(self, _: Call<'_>) -> Result<Value, Error> {
        off_thread(|| Ok(openapi::document())).await
    }
}

impl Handle for ListBanners {
    async fn handle(self, call: Call<'_>) -> Result<Banners, Error> {
        let shown = call.shared.screen.shown().await;
        Ok(Banners::new(shown.banners, shown.hidden))
    }
}
