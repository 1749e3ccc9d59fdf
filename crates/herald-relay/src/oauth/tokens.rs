//! Issuing and revoking tokens. None expires and none rotates, since a hosted agent that lost a
//! reply could not ask its person again.

use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use herald_api::relay::ConsentStatus;
use ring::digest::{SHA256, digest};
use serde_json::{Value, json};

use super::device::INTERVAL_SECONDS;
use super::petition::derive;
use super::{
    DEVICE_GRANT, GRANTS, OAuthError, Result, SCOPE, check_resource, check_scope, clients,
    resource_of,
};
use crate::credentials::{Credential, Kind, is_same};
use crate::http::{Call, Form, Response, response};
use crate::mailbox::{Consent, Flow, Mailbox};

/// How long after its approval a consent gives tokens.
const COLLECTION: Duration = Duration::from_mins(5);
/// A client that sleeps for just its interval must not be caught out by the network.
const POLL_TOLERANCE: Duration = Duration::from_millis(500);
const NOMINAL_LIFETIME_SECONDS: u64 = 315_360_000;

/// What a client has brought to trade.
struct Grant {
    form: Form,
    credential: Credential,
    client_id: String,
    resource: String,
}

pub(super) async fn issue(call: &mut Call) -> Result<Response> {
    let form = call.form().await?;
    let client = clients::authenticate(call, &form).await?;
    let (kind, field) = match form.text("grant_type") {
        "authorization_code" => (Kind::AuthorizationCode, "code"),
        "refresh_token" => (Kind::Refresh, "refresh_token"),
        DEVICE_GRANT => (Kind::DeviceCode, "device_code"),
        _ => {
            let rule = format!("grant_type must be one of {}.", GRANTS.join(", "));
            return Err(OAuthError::new("unsupported_grant_type", rule));
        }
    };
    check_scope(form.get("scope"))?;
    let credential =
        Credential::read(form.text(field), &call.node.secrets).filter(|it| it.kind == kind);
    let credential =
        credential.ok_or_else(|| invalid_grant(&format!("That {field} is malformed.")))?;
    let device = credential.device.clone();
    let grant =
        Grant { form, credential, client_id: client.id, resource: resource_of(&call.origin()) };
    let traded = call.node.transact(move |tx| Mailbox::find(tx, &device, |it| grant.trade(it)));
    traded.await?.unwrap_or_else(|| Err(unknown(kind))).map(response::ok)
}

impl Grant {
    /// The outer error is the database's.
    fn trade(&self, mailbox: &Mailbox) -> crate::Result<Result<Value>> {
        if self.credential.kind == Kind::Refresh {
            return self.tokens(mailbox, self.form.text("refresh_token"), &self.resource);
        }
        let Some(mut consent) = mailbox.consent_for(&self.credential)? else {
            return Ok(Err(unknown(self.credential.kind)));
        };
        let refresh_token = derive(Kind::Refresh, &consent.request.id, &mailbox.tx.node.secrets);
        let key_id = self.judge(&mut consent, mailbox);
        // Only once, or a repeat would bring back a token that has since been revoked.
        if let Ok(key_id) = &key_id
            && !std::mem::replace(&mut consent.is_collected, true)
            && mailbox.key(key_id)?.is_some()
        {
            mailbox.add_refresh_token(key_id, &refresh_token)?;
        }
        mailbox.save_consent(&consent)?;
        let (Flow::Browser { resource, .. } | Flow::Device { resource, .. }) = &consent.flow;
        key_id.map_or_else(
            |refusal| Ok(Err(refusal)),
            |_| self.tokens(mailbox, &refresh_token, resource),
        )
    }

    /// Gives the id of the key that the consent has made, if this client may have tokens for it.
    fn judge(&self, consent: &mut Consent, mailbox: &Mailbox) -> Result<String> {
        let (now, status) = (mailbox.tx.now, consent.request.status.clone());
        if consent.request.client_id != self.client_id {
            return Err(invalid_grant("That code is another client's."));
        }
        let key_id =
            consent.approval.clone().filter(|(at, _)| now.since(*at) < COLLECTION).map(|it| it.1);
        match (&mut consent.flow, status) {
            (Flow::Browser { redirect_uri, challenge, .. }, _) => {
                if self.form.text("redirect_uri") != redirect_uri {
                    return Err(invalid_grant("redirect_uri is not that of the authorization."));
                }
                if !answers(self.form.text("code_verifier"), challenge) {
                    return Err(invalid_grant("code_verifier does not answer the challenge."));
                }
                key_id.ok_or_else(|| invalid_grant("That code is not approved, or is too old."))
            }
            (Flow::Device { interval_seconds, polled_at, .. }, ConsentStatus::Pending) => {
                let interval = Duration::from_secs(*interval_seconds) - POLL_TOLERANCE;
                if polled_at.replace(now).is_some_and(|then| now.since(then) < interval) {
                    *interval_seconds += INTERVAL_SECONDS;
                    return Err(OAuthError::new(
                        "slow_down",
                        format!("Poll every {interval_seconds} seconds."),
                    ));
                }
                Err(OAuthError::new("authorization_pending", "The person has yet to decide."))
            }
            (_, ConsentStatus::Denied) => {
                Err(OAuthError::new("access_denied", "The person said no."))
            }
            _ => key_id.ok_or_else(|| unknown(Kind::DeviceCode)),
        }
    }

    fn tokens(
        &self,
        mailbox: &Mailbox,
        refresh_token: &str,
        resource: &str,
    ) -> crate::Result<Result<Value>> {
        let credential = Credential::read(refresh_token, &mailbox.tx.node.secrets);
        let key = credential.map(|it| mailbox.key_for(&it)).transpose()?.flatten();
        let Some(key) = key.filter(|key| key.client_id.as_ref() == Some(&self.client_id)) else {
            return Ok(Err(invalid_grant("That access is revoked, or is another client's.")));
        };
        if let Err(refusal) = check_resource(self.form.get("resource"), resource) {
            return Ok(Err(refusal));
        }
        Ok(Ok(json!({
            "access_token": mailbox.mint_access_token(&key.about.id, refresh_token)?,
            "token_type": "Bearer",
            "expires_in": NOMINAL_LIFETIME_SECONDS,
            "refresh_token": refresh_token,
            "scope": SCOPE,
        })))
    }
}

fn answers(verifier: &str, challenge: &str) -> bool {
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || "._~-".contains(it);
    (43..=128).contains(&verifier.len())
        && verifier.chars().all(is_allowed)
        && is_same(&BASE64_URL_SAFE_NO_PAD.encode(digest(&SHA256, verifier.as_bytes())), challenge)
}

fn invalid_grant(reason: &str) -> OAuthError {
    OAuthError::new("invalid_grant", reason)
}

fn unknown(kind: Kind) -> OAuthError {
    match kind {
        Kind::DeviceCode => {
            OAuthError::new("expired_token", "That device code is no longer good. Ask again.")
        }
        _ => invalid_grant("That grant is unknown."),
    }
}

/// Says nothing of whether there was such a token.
pub(super) async fn revoke(call: &mut Call) -> Result<Response> {
    let form = call.form().await?;
    let client = clients::authenticate(call, &form).await?;
    if let Some(token) = Credential::read(form.text("token"), &call.node.secrets) {
        let device = token.device.clone();
        let revoke = move |mailbox: &mut Mailbox| {
            let key = mailbox.key_for(&token)?.filter(|key| key.client_id == Some(client.id));
            key.map_or(Ok(()), |key| mailbox.revoke_token(&key.about.id, &token))
        };
        call.node.transact(move |tx| Mailbox::find(tx, &device, revoke)).await?;
    }
    Ok(response::ok(json!({})))
}
