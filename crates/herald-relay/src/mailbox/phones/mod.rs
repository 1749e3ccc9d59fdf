//! A desktop's phones: how one is invited, confirmed and removed.

mod answers;
mod items;
mod pushes;
mod view;

use std::time::Duration;

use herald_api::Time;
use herald_api::relay::phone::{Handset, Invitation, MOST_PHONES, PHONE_ID};
use herald_api::relay::{HexId, Problem, ProblemCode};
use herald_api::template::reorders_text;
use serde::{Deserialize, Serialize};

pub(crate) use self::pushes::Push;
use super::{Mailbox, is_kept};
use crate::Result;
use crate::credentials::{Credential, Kind, digest, is_same};
use crate::error::{not_found, unauthorized};
use crate::limits::{HOUR, TEN_MINUTES};
use crate::random::{new_id, new_secret};
use crate::signals::Topic;
use crate::store::{Tx, json, params};
use crate::window::{Rate, Window};

/// Too long to guess, so wrong ones need not be counted.
const INVITATION_CODE: HexId = HexId { prefix: "", digits: 24 };
const PUBLIC_KEY: HexId = HexId { prefix: "04", digits: 128 };
const INVITATION_LIFETIME: Duration = TEN_MINUTES;
const TIME_TO_CONFIRM: Duration = TEN_MINUTES;
const LONGEST_NAME: usize = 60;

const INVITATIONS: Rate = Rate { most: 30, span: HOUR, of: "invitations" };
const READS: Rate = Rate { most: 1200, span: TEN_MINUTES, of: "reads" };
const CHANGES: Rate = Rate { most: 120, span: TEN_MINUTES, of: "answers and subscriptions" };

/// What a mailbox knows of its phones without a query, so that having none costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Roster {
    count: usize,
    confirmed: usize,
    next_lapse: Option<Time>,
    /// Counts the changes that the desktop is to hear of.
    revision: u64,
    /// Counts those that the phones are to hear of, and so also numbers items and answers.
    news: u64,
    last_answer: u64,
    invitations: Window,
    urgent_pushes: Window,
    plain_pushes: Window,
}

/// The document of a row of `phones`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Phone {
    id: String,
    name: String,
    public_key: String,
    token_digest: String,
    created_at: Time,
    lapses_at: Option<Time>,
    sealed_subscription: Option<String>,
    /// Counts the times that a node has set out to wake it.
    leases: u64,
    reads: Window,
    changes: Window,
}

/// A phone's request to be paired.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Application {
    code: String,
    name: String,
    public_key: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Admission {
    id: String,
    token: String,
    expires_in_seconds: u64,
}

impl Phone {
    pub(crate) fn count_read(&mut self, now: Time) -> Result<()> {
        self.reads.spend(READS, now)
    }

    fn count_change(&mut self, now: Time) -> Result<()> {
        self.changes.spend(CHANGES, now)
    }

    fn is_confirmed(&self) -> bool {
        self.lapses_at.is_none()
    }

    fn check_confirmed(&self) -> Result<()> {
        let refusal = || ProblemCode::Forbidden.because("Confirm this phone on the desktop first.");
        self.is_confirmed().then_some(()).ok_or_else(refusal)
    }

    fn handset(&self) -> Handset {
        Handset {
            id: self.id.clone(),
            name: self.name.clone(),
            public_key: self.public_key.clone(),
            is_confirmed: self.is_confirmed(),
            has_push: self.sealed_subscription.is_some(),
        }
    }
}

impl Application {
    /// A request that is at fault leaves its invitation unspent.
    pub(crate) fn redeem(self, tx: &Tx) -> Result<Admission> {
        let name = self.name.trim();
        let is_legible = !name.contains(|it: char| it.is_control() || reorders_text(it));
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || !is_legible {
            let rule = format!("must be 1 to {LONGEST_NAME} characters, with no control character");
            return Err(Problem::invalid("name", rule));
        }
        if !PUBLIC_KEY.fits(&self.public_key) {
            let rule = "must be an uncompressed P-256 point, as 130 digits of lower-case hex";
            return Err(Problem::invalid("publicKey", rule));
        }
        let code = digest(&self.code);
        let inviter = "SELECT device FROM phone_invitations WHERE digest = $1";
        let device = tx.column::<String>(inviter, params![&code])?.pop().ok_or_else(bad_code)?;
        Mailbox::find(tx, &device, |it| it.admit(&code, name, &self.public_key))?
            .ok_or_else(bad_code)
    }
}

fn bad_code() -> Problem {
    ProblemCode::BadCode
        .because("This link has been used, is over 10 minutes old, or was replaced by a newer one.")
}

impl Mailbox<'_> {
    /// For the holder of a phone's token, confirmed or not.
    pub(crate) fn of_phone<T>(
        tx: &Tx,
        credential: &Credential,
        work: impl FnOnce(&mut Mailbox, &mut Phone) -> Result<T>,
    ) -> Result<T> {
        let found = Self::find(tx, &credential.device, |mailbox| {
            let stored = mailbox.phone(credential.holder.as_deref().unwrap_or_default())?;
            let stored = stored.filter(|it| is_same(&it.token_digest, &credential.digest));
            let stored = stored.ok_or_else(unauthorized)?;
            let mut phone = stored.clone();
            let outcome = work(mailbox, &mut phone);
            if phone != stored && is_kept(&outcome) {
                mailbox.save_phone(&phone)?;
            }
            outcome
        });
        found?.ok_or_else(unauthorized)
    }

    pub(crate) fn invite_phone(&mut self) -> Result<Invitation> {
        // Only an invitation adds a phone, and only one is live, so this is the one check needed.
        if self.desk.phones.count >= MOST_PHONES {
            let message = format!("A desktop has at most {MOST_PHONES} phones. Remove one first.");
            return Err(ProblemCode::TooManyPhones.because(message));
        }
        self.desk.phones.invitations.spend(INVITATIONS, self.tx.now)?;
        let code = new_id(INVITATION_CODE);
        self.tx.execute(
            "INSERT INTO phone_invitations (device, digest, expires_at) VALUES ($1, $2, $3)
             ON CONFLICT (device) DO UPDATE SET digest = $2, expires_at = $3",
            params![self.device, &digest(&code), self.tx.now.plus(INVITATION_LIFETIME)],
        )?;
        Ok(Invitation { code, expires_in_seconds: INVITATION_LIFETIME.as_secs() })
    }

    fn admit(&mut self, code_digest: &str, name: &str, public_key: &str) -> Result<Admission> {
        let spend = "DELETE FROM phone_invitations WHERE digest = $1 AND expires_at > $2
                     RETURNING device";
        self.tx
            .column::<String>(spend, params![code_digest, self.tx.now])?
            .pop()
            .ok_or_else(bad_code)?;
        let id = new_id(PHONE_ID);
        let token = Kind::Phone.spell(self.device, &format!("{id}_{}", new_secret()));
        let phone = Phone {
            id: id.clone(),
            name: name.to_owned(),
            public_key: public_key.to_owned(),
            token_digest: digest(&token),
            created_at: self.tx.now,
            lapses_at: Some(self.tx.now.plus(TIME_TO_CONFIRM)),
            sealed_subscription: None,
            leases: 0,
            reads: Window::default(),
            changes: Window::default(),
        };
        self.tx.execute(
            "INSERT INTO phones (device, id, lapses_at, document) VALUES ($1, $2, $3, $4)",
            params![self.device, &id, phone.lapses_at, json(&phone)],
        )?;
        self.recount_phones()?;
        Ok(Admission { id, token, expires_in_seconds: TIME_TO_CONFIRM.as_secs() })
    }

    pub(crate) fn confirm_phone(&mut self, id: &str) -> Result<Handset> {
        let mut phone = self.phone(id)?.ok_or_else(|| not_found("phone"))?;
        if phone.lapses_at.take().is_some() {
            self.save_phone(&phone)?;
            self.recount_phones()?;
        }
        Ok(phone.handset())
    }

    /// Any of its answers that the desktop has yet to hear go with it.
    pub(crate) fn remove_phone(&mut self, id: &str) -> Result<()> {
        let delete = "DELETE FROM phones WHERE device = $1 AND id = $2 RETURNING id";
        let removed = self.tx.column::<String>(delete, params![self.device, id])?;
        if removed.is_empty() { Ok(()) } else { self.recount_phones() }
    }

    pub(crate) fn unpair_phone(&mut self, phone: &Phone) -> Result<()> {
        self.remove_phone(&phone.id)
    }

    pub(super) fn lapse_phones(&mut self) -> Result<()> {
        if self.next_phone_lapse().is_none_or(|it| it > self.tx.now) {
            return Ok(());
        }
        let delete = "DELETE FROM phones WHERE device = $1 AND lapses_at <= $2";
        self.tx.execute(delete, params![self.device, self.tx.now])?;
        self.recount_phones()
    }

    pub(crate) fn next_phone_lapse(&self) -> Option<Time> {
        self.desk.phones.next_lapse
    }

    pub(crate) fn phones_revision(&self) -> u64 {
        self.desk.phones.revision
    }

    pub(crate) fn handsets(&self) -> Result<Vec<Handset>> {
        let phones = if self.desk.phones.count == 0 { Vec::new() } else { self.phones()? };
        Ok(phones.iter().map(Phone::handset).collect())
    }

    /// In the order of their pairing.
    fn phones(&self) -> Result<Vec<Phone>> {
        let select = "SELECT document FROM phones WHERE device = $1 ORDER BY id";
        let mut phones: Vec<Phone> = self.tx.documents(select, params![self.device])?;
        phones.sort_by_key(|phone| phone.created_at);
        Ok(phones)
    }

    fn phone(&self, id: &str) -> Result<Option<Phone>> {
        let select = "SELECT document FROM phones WHERE device = $1 AND id = $2";
        self.tx.document(select, params![self.device, id])
    }

    fn save_phone(&self, phone: &Phone) -> Result<()> {
        self.tx.execute(
            "UPDATE phones SET lapses_at = $3, document = $4 WHERE device = $1 AND id = $2",
            params![self.device, &phone.id, phone.lapses_at, json(phone)],
        )
    }

    fn recount_phones(&mut self) -> Result<()> {
        // Before the count falls, so that the last phone hears of its own removal.
        self.note_handset_change();
        let (phones, roster) = (self.phones()?, &mut self.desk.phones);
        roster.count = phones.len();
        roster.confirmed = phones.iter().filter(|phone| phone.is_confirmed()).count();
        roster.next_lapse = phones.iter().filter_map(|phone| phone.lapses_at).min();
        if roster.confirmed == 0 {
            self.tx.execute("DELETE FROM phone_items WHERE device = $1", params![self.device])?;
        }
        Ok(())
    }

    fn note_handset_change(&mut self) {
        self.desk.phones.revision += 1;
        self.wake_stream();
        self.tell_phones();
    }

    /// Gives a serial for whatever is new.
    fn tell_phones(&mut self) -> u64 {
        self.wake_phones();
        self.desk.phones.news += 1;
        self.desk.phones.news
    }

    pub(super) fn wake_phones(&self) {
        if self.desk.phones.count > 0 {
            self.tx.signal(Topic::phones(self.device));
        }
    }
}
