//! Minting and revoking gateway keys.

use std::sync::Arc;

use herald_api::{
    AuditEvent, CreateGatewayKey, Error, GatewayClient, GatewayKey, GatewayKeyCreated, limits,
};
use serde_json::{Value, json};

use super::{Change, Editor, check_room};
use crate::{Key, digest, names, random};

/// The audit log remembers the rest.
const REVOKED_KEPT: usize = 20;

impl Editor<'_> {
    pub fn create_key(
        &mut self,
        request: CreateGatewayKey,
        mcp_url: String,
    ) -> Result<GatewayKeyCreated, Error> {
        let active = self.workspace.keys.values().filter(|key| key.is_active()).count();
        check_room("active gateway keys", active + 1, limits::ACTIVE_GATEWAY_KEYS)?;
        for (index, name) in request.tools.iter().flatten().enumerate() {
            names::check_tool(name)
                .map_err(|it| it.renaming(&[("name", &format!("tools[{index}]"))]))?;
        }
        let CreateGatewayKey { workspace, name, client, tools, .. } = request;
        let id = random::hex::<4>()?;
        let key = format!("hgk_{id}_{}", random::hex::<32>()?);
        let server = format!("herald-{workspace}");
        let config = connector_config(client, &server, &mcp_url, &format!("Bearer {key}"));

        let mut view = GatewayKey::new(&id, workspace, &name, self.now);
        view.tools = tools;
        self.save_key(Key { view, digest: digest::sha256(&key) }, "Minted");
        Ok(GatewayKeyCreated::new(id, name, key, mcp_url, config))
    }

    pub fn revoke_key(&mut self, id: &str) -> Result<(), Error> {
        let key = self.workspace.keys.get(id);
        let mut key = Key::clone(key.ok_or_else(|| self.workspace.lacks("key", "id", id))?);
        if !key.is_active() {
            return Ok(());
        }
        let revoked: Vec<_> = self.workspace.keys.values().filter(|it| !it.is_active()).collect();
        let oldest =
            revoked.iter().min_by_key(|it| it.view.revoked_at).map(|it| it.view.id.clone());
        if let Some(oldest) = oldest.filter(|_| revoked.len() >= REVOKED_KEPT) {
            self.workspace.keys.remove(&oldest);
            self.changes.push(Change::KeyDeleted(oldest));
        }
        key.view.revoked_at = Some(self.now);
        self.save_key(key, "Revoked");
        Ok(())
    }

    fn save_key(&mut self, key: Key, deed: &str) {
        let GatewayKey { id, name, .. } = &key.view;
        self.audit(AuditEvent::Key, None, format!("{deed} \"{name}\" ({id})."));
        let key = Arc::new(key);
        self.workspace.keys.insert(key.view.id.clone(), key.clone());
        self.changes.push(Change::KeySaved(key));
    }
}

/// None of the parts needs escaping: Herald made them all.
fn connector_config(client: Option<GatewayClient>, name: &str, url: &str, bearer: &str) -> Value {
    let headers = json!({"Authorization": bearer});
    let typed = json!({"type": "http", "url": url, "headers": headers});
    match client {
        Some(GatewayClient::Cursor) => {
            json!({"mcpServers": {name: {"url": url, "headers": headers}}})
        }
        Some(GatewayClient::VsCode) => json!({"servers": {name: typed}}),
        Some(GatewayClient::Codex) => json!(format!(
            "[mcp_servers.{name}]\nurl = \"{url}\"\nhttp_headers = {{ Authorization = \"{bearer}\" }}\n"
        )),
        _ => json!({"mcpServers": {name: typed}}),
    }
}
