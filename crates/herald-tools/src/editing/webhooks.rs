//! Making, changing and deleting webhooks.

use std::sync::Arc;

use herald_api::{AuditEvent, CreateWebhook, Error, UpdateWebhook, Verification, Webhook, limits};
use herald_net::signature::StandardKey;

use super::{Change, Editor, check_room};
use crate::inbound::Weakening;
use crate::secrets::Sealed;
use crate::{Hook, alerts, digest, random};

/// A webhook, with what is shown of it only once.
pub struct Minted {
    pub hook: Arc<Hook>,
    /// The end of its address.
    pub token: Option<String>,
    pub secret: Option<String>,
}

impl Editor<'_> {
    pub fn create_webhook(&mut self, request: CreateWebhook) -> Result<Minted, Error> {
        check_room("webhooks", self.workspace.hooks.len() + 1, limits::WEBHOOKS)?;
        let CreateWebhook { workspace, name, verify, secret, notify, enabled, .. } = request;
        let (id, token) = (random::hex::<4>()?, random::hex::<32>()?);
        let [notify, enabled] = [notify, enabled].map(|it| it != Some(false));
        let view = Webhook::new(id, workspace, name, Verification::None, notify, enabled, self.now);
        let mut hook = Hook { view, digest: digest::sha256(&token), secret: None, weakening: None };

        let verify = verify.unwrap_or(Verification::None);
        let (sealed, secret) = self.signing_secret(&hook, &verify, secret)?;
        (hook.view.verify, hook.secret) = (verify, sealed);
        Ok(Minted { hook: self.save_hook(hook, "Created"), token: Some(token), secret })
    }

    pub fn update_webhook(&mut self, request: UpdateWebhook) -> Result<Minted, Error> {
        let UpdateWebhook { id, name, verify, secret: given, notify, enabled, rotate, .. } =
            request;
        let mut hook = Hook::clone(self.hook(&id)?);
        hook.view.name = name.unwrap_or(hook.view.name);
        hook.view.notify = notify.unwrap_or(hook.view.notify);
        hook.view.enabled = enabled.unwrap_or(hook.view.enabled);
        let token = (rotate == Some(true)).then(random::hex::<32>).transpose()?;
        hook.digest = token.as_ref().map_or(hook.digest, digest::sha256);

        let (earlier_secret, mut secret) = (hook.secret.clone(), None);
        if verify.is_some() || given.is_some() {
            let verify = verify.unwrap_or_else(|| hook.view.verify.clone());
            let sealed;
            (sealed, secret) = self.signing_secret(&hook, &verify, given)?;
            if verify < hook.view.verify && !self.actor.is_person() {
                let (id, by) = (random::hex::<8>()?, self.actor.clone());
                hook.weakening = Some(Weakening { id, by, verify, secret: sealed });
            } else {
                (hook.view.verify, hook.secret, hook.weakening) = (verify, sealed, None);
            }
        }
        let deed = match (token.is_some(), hook.secret != earlier_secret) {
            (true, true) => "Gave a new address and secret to",
            (true, false) => "Gave a new address to",
            (false, true) => "Changed the secret of",
            (false, false) => "Changed",
        };
        Ok(Minted { hook: self.save_hook(hook, deed), token, secret })
    }

    pub fn delete_webhook(&mut self, id: &str) -> Result<(), Error> {
        let detail = describe("Deleted", self.hook(id)?);
        self.workspace.hooks.remove(id);
        self.changes.push(Change::HookDeleted(id.to_owned()));
        self.audit(AuditEvent::Webhook, None, detail);
        Ok(())
    }

    pub(super) fn rule_on_hook(&mut self, hook: &Hook, allow: bool) {
        let mut hook = hook.clone();
        let Some(Weakening { verify, secret, .. }) = hook.weakening.take() else { return };
        if allow {
            (hook.view.verify, hook.secret) = (verify, secret);
            self.save_hook(hook, "Weakened the check on");
        } else {
            self.audit(AuditEvent::Deny, None, describe("Kept the check on", &hook));
            self.keep_hook(hook);
        }
    }

    fn hook(&self, id: &str) -> Result<&Arc<Hook>, Error> {
        self.workspace.hooks.get(id).ok_or_else(|| self.workspace.lacks("webhook", "id", id))
    }

    /// The secret that `verify` needs, and its value if Herald has just chosen it.
    fn signing_secret(
        &self,
        hook: &Hook,
        verify: &Verification,
        given: Option<String>,
    ) -> Result<(Option<Sealed>, Option<String>), Error> {
        let seal = |value: &str| hook.seal(value, self.entered(), self.keeper).map(Some);
        // GitHub takes any text for a secret.
        let can_keep = hook.view.verify == *verify || *verify == Verification::GitHub;
        match (verify, given) {
            (Verification::None, None) => Ok((None, None)),
            (Verification::None, Some(_)) => {
                Err(Error::invalid("secret", "set verify to github or standard, or leave it out"))
            }
            (_, Some(given)) => {
                if *verify == Verification::Standard {
                    alerts::check_signing_secret("secret", &given)?;
                }
                Ok((seal(&given)?, None))
            }
            (_, None) if can_keep && hook.secret.is_some() => Ok((hook.secret.clone(), None)),
            (_, None) => {
                let chosen = match verify {
                    Verification::Standard => StandardKey::encode(&random::bytes::<32>()?),
                    _ => random::hex::<32>()?,
                };
                Ok((seal(&chosen)?, Some(chosen)))
            }
        }
    }

    fn save_hook(&mut self, hook: Hook, deed: &str) -> Arc<Hook> {
        self.audit(AuditEvent::Webhook, None, describe(deed, &hook));
        self.keep_hook(hook)
    }

    fn keep_hook(&mut self, hook: Hook) -> Arc<Hook> {
        let hook = Arc::new(hook);
        self.workspace.hooks.insert(hook.view.id.clone(), hook.clone());
        self.changes.push(Change::HookSaved(hook.clone()));
        hook
    }
}

fn describe(deed: &str, hook: &Hook) -> String {
    format!("{deed} \"{}\" ({}).", hook.view.name, hook.view.id)
}
