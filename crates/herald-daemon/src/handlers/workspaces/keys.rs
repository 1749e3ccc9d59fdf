//! Gateway keys.

use std::cmp::Reverse;

use herald_api::{
    CreateGatewayKey, Done, Error, GatewayKeyCreated, GatewayKeys, ListGatewayKeys,
    RevokeGatewayKey,
};

use crate::gateway;
use crate::handlers::{Call, Handle};

impl Handle for ListGatewayKeys {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<GatewayKeys, Error> {
        let workspace = shared.workspaces.get(&self.workspace)?;
        let uses = shared.readers.read(move |database| database.key_uses(&self.workspace)).await?;
        let mut keys: Vec<_> = workspace.keys.values().map(|key| key.view.clone()).collect();
        keys.iter_mut().for_each(|key| key.last_used_at = uses.get(&key.id).copied());
        keys.sort_by_key(|key| Reverse(key.created_at));
        Ok(GatewayKeys::new(keys))
    }
}

impl Handle for CreateGatewayKey {
    async fn handle(self, call: Call<'_>) -> Result<GatewayKeyCreated, Error> {
        let url = gateway::url(call.shared.port.number(), &self.workspace);
        call.edit(self.workspace.clone(), move |editor| editor.create_key(self, url)).await
    }
}

impl Handle for RevokeGatewayKey {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        call.edit(self.workspace, move |editor| editor.revoke_key(&self.id)).await?;
        Ok(Done::default())
    }
}
