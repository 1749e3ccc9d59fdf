//! Connectors' requests for access, which only the person can grant.

use std::time::Duration;

use herald_api::Time;
use herald_api::relay::{ConsentRequest, ConsentStatus, Decision, Problem, ProblemCode};
use serde::{Deserialize, Serialize};

use super::Mailbox;
use crate::Result;
use crate::credentials::Credential;
use crate::error::not_found;
use crate::limits::{self, DAY, HOUR};
use crate::random::plain_code;
use crate::store::{Tx, json, params};
use crate::window::Rate;

pub(crate) const LIFETIME: Duration = Duration::from_mins(10);
const BEGUN: Rate = Rate { most: limits::CONSENTS_AN_HOUR, span: HOUR, of: "requests for access" };

/// The document of a row of `consents`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Consent {
    pub(crate) request: ConsentRequest,
    pub(crate) flow: Flow,
    pub(crate) wrong_codes: u32,
    /// When it was approved, and the id of the key that this made.
    pub(crate) approval: Option<(Time, String)>,
    /// Whether its refresh token has been issued.
    pub(crate) is_collected: bool,
    pub(crate) was_sent: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Flow {
    Browser { redirect_uri: String, state: Option<String>, challenge: String, resource: String },
    Device { interval_seconds: u64, polled_at: Option<Time>, resource: String },
}

impl Consent {
    pub(crate) fn is_pending(&self) -> bool {
        self.request.status == ConsentStatus::Pending
    }

    /// Nothing is written when one expires.
    fn aged_to(mut self, now: Time) -> Self {
        if self.is_pending() && self.request.expires_at <= now {
            self.request.status = ConsentStatus::Expired;
        }
        self
    }

    pub(crate) fn check_pending(&self) -> Result<()> {
        match &self.request.status {
            ConsentStatus::Pending => Ok(()),
            ConsentStatus::Expired => {
                Err(ProblemCode::Expired
                    .because("That request has expired. The app must ask again."))
            }
            status => Err(Problem {
                status: Some(status.clone()),
                ..ProblemCode::AlreadyDecided.because(format!("That request is already {status}."))
            }),
        }
    }
}

impl Mailbox<'_> {
    /// Those of the last day, newest first.
    pub(crate) fn consents(&self) -> Result<Vec<Consent>> {
        let found: Vec<Consent> = self.tx.documents(
            "SELECT document FROM consents WHERE device = $1 AND created_at > $2
             ORDER BY created_at DESC LIMIT 20",
            params![self.device, self.tx.now.minus(DAY)],
        )?;
        Ok(found.into_iter().map(|consent| consent.aged_to(self.tx.now)).collect())
    }

    pub(crate) fn consent(&self, id: &str) -> Result<Consent> {
        let select = "SELECT document FROM consents WHERE device = $1 AND id = $2";
        let found = self.tx.document::<Consent>(select, params![self.device, id])?;
        found.map(|consent| consent.aged_to(self.tx.now)).ok_or_else(|| not_found("request"))
    }

    /// The one that an authorization code or a device code belongs to.
    pub(crate) fn consent_for(&self, code: &Credential) -> Result<Option<Consent>> {
        let select = "SELECT document FROM consents WHERE device = $1 AND digest = $2";
        let found = self.tx.document::<Consent>(select, params![self.device, &code.digest])?;
        Ok(found.map(|consent| consent.aged_to(self.tx.now)))
    }

    pub(crate) fn consents_revision(&self) -> u64 {
        self.desk.consents_revision
    }

    /// It supersedes its client's open one rather than changing it, so that an approval can only
    /// ever cover what the person was shown.
    pub(crate) fn begin_consent(&mut self, consent: &Consent, code_digest: &str) -> Result<()> {
        let ConsentRequest { id, client_id, user_code, created_at, .. } = &consent.request;
        let pending = self.consents()?.into_iter().filter(Consent::is_pending);
        let (own, others): (Vec<_>, _) = pending.partition(|it| it.request.client_id == *client_id);
        if others.len() >= limits::PENDING_CONSENTS {
            let message = "Too many requests for access await the person. Try again shortly.";
            return Err(ProblemCode::RateLimited
                .because(message)
                .retry_after(Duration::from_mins(1)));
        }
        self.desk.consents_begun.spend(BEGUN, self.tx.now)?;
        own.into_iter().try_for_each(|it| self.resolve(it, ConsentStatus::Superseded).map(drop))?;
        self.note_consents_changed();
        let user_code = user_code.as_deref().map(plain_code);
        self.tx.execute(
            "INSERT INTO consents (id, device, client_id, user_code, digest, created_at, document)
             VALUES ($1, $2, $3, $4, $5, $6, $7)",
            params![
                id,
                self.device,
                client_id,
                user_code.as_ref(),
                code_digest,
                *created_at,
                json(consent)
            ],
        )
    }

    pub(crate) fn save_consent(&self, consent: &Consent) -> Result<()> {
        let update = "UPDATE consents SET document = $2 WHERE id = $1";
        self.tx.execute(update, params![&consent.request.id, json(consent)])
    }

    /// Needs the registry's lock, since it also closes the client's requests to other desktops.
    pub(crate) fn decide(&mut self, mut consent: Consent, decision: Decision) -> Result<Consent> {
        consent.check_pending()?;
        let ConsentRequest { client_id, client_name, .. } = &consent.request;
        if decision == Decision::Approve {
            consent.approval = Some((self.tx.now, self.create_connector(client_id, client_name)?));
        }
        supersede_elsewhere(self.tx, client_id, self.device)?;
        let status = match decision {
            Decision::Approve => ConsentStatus::Approved,
            Decision::Deny => ConsentStatus::Denied,
        };
        self.resolve(consent, status)
    }

    fn resolve(&mut self, mut consent: Consent, status: ConsentStatus) -> Result<Consent> {
        consent.request.status = status;
        self.note_consents_changed();
        self.save_consent(&consent).map(|()| consent)
    }

    fn note_consents_changed(&mut self) {
        self.desk.consents_revision += 1;
        self.wake_stream();
    }
}

fn supersede_elsewhere(tx: &Tx, client_id: &str, deciding: &str) -> Result<()> {
    let devices: Vec<String> = tx.column(
        "SELECT DISTINCT device FROM consents
         WHERE client_id = $1 AND device <> $2 AND created_at > $3",
        params![client_id, deciding, tx.now.minus(LIFETIME)],
    )?;
    let is_open = |it: &Consent| it.is_pending() && it.request.client_id == client_id;
    for device in devices {
        Mailbox::find(tx, &device, |mailbox| {
            let mut open = mailbox.consents()?.into_iter().filter(is_open);
            open.try_for_each(|it| mailbox.resolve(it, ConsentStatus::Superseded).map(drop))
        })?;
    }
    Ok(())
}
