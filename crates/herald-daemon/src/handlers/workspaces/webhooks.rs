//! Managing webhooks.

use herald_api::{
    CreateWebhook, DeleteWebhook, Done, Error, ListWebhooks, UpdateWebhook, WebhookChanged,
    Webhooks,
};
use herald_tools::{INBOUND_PATH, Minted};

use super::need;
use crate::handlers::{Call, Handle};

async fn changed(minted: Minted, Call { shared, .. }: Call<'_>) -> Result<WebhookChanged, Error> {
    let Minted { hook, token, secret } = minted;
    let (mut webhook, port) = (hook.view(), shared.port.number());
    let approval = need(webhook.pending_verify.is_some());
    let counting = shared.readers.read(|it| it.add_counts(&mut webhook).map(|()| webhook));
    let mut changed = WebhookChanged::new(counting.await?, approval);
    changed.url = token.map(|token| format!("http://127.0.0.1:{port}{INBOUND_PATH}{token}"));
    changed.secret = secret;
    Ok(changed)
}

impl Handle for ListWebhooks {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<Webhooks, Error> {
        let workspace = shared.workspaces.get(&self.workspace)?;
        let mut webhooks: Vec<_> = workspace.hooks.values().map(|hook| hook.view()).collect();
        webhooks.sort_by_key(|webhook| webhook.created_at);
        let counting = shared.readers.read(|database| {
            webhooks.iter_mut().try_for_each(|it| database.add_counts(it)).map(|()| webhooks)
        });
        counting.await.map(Webhooks::new)
    }
}

impl Handle for CreateWebhook {
    async fn handle(self, call: Call<'_>) -> Result<WebhookChanged, Error> {
        changed(call.edit(self.workspace.clone(), |it| it.create_webhook(self)).await?, call).await
    }
}

impl Handle for UpdateWebhook {
    async fn handle(self, call: Call<'_>) -> Result<WebhookChanged, Error> {
        changed(call.edit(self.workspace.clone(), |it| it.update_webhook(self)).await?, call).await
    }
}

impl Handle for DeleteWebhook {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        call.edit(self.workspace, move |editor| editor.delete_webhook(&self.id)).await?;
        Ok(Done::default())
    }
}
