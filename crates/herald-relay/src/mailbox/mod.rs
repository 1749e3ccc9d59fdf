//! All that the relay holds for one desktop. Whoever has a [`Mailbox`] has its lock.

mod audio;
mod consents;
mod keys;
mod phones;
mod queue;
mod receipts;
mod subscriptions;
mod usage;

use std::sync::Arc;
use std::time::Duration;

use herald_api::Time;
use herald_api::relay::{Mood, Problem, Quiet, Reachability};
use serde::{Deserialize, Serialize};

pub(crate) use self::audio::check_link as check_audio_link;
pub(crate) use self::consents::{Consent, Flow, LIFETIME as CONSENT_LIFETIME};
pub(crate) use self::keys::{Key, SCOPE};
use self::phones::Roster;
pub(crate) use self::phones::{Application, Phone, Push};
pub(crate) use self::receipts::{RETENTION as RECEIPT_RETENTION, Record};
pub(crate) use self::subscriptions::{Attempt, EVENT_NAME, EVENT_RETENTION};
use self::usage::Tally;
use crate::Result;
use crate::credentials::{Credential, is_same};
use crate::error::{is_internal, unauthorized};
use crate::node::Node;
use crate::signals::Topic;
use crate::store::{Tx, json, params};
use crate::window::Window;

/// A desktop that has been silent this long is offline, whatever its socket says.
pub(crate) const SILENCE: Duration = Duration::from_mins(11);

pub(crate) struct Mailbox<'a> {
    pub(crate) tx: &'a Tx<'a>,
    pub(crate) device: &'a str,
    desk: Desk,
}

/// The document of a row of `devices`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Desk {
    token_digest: String,
    seen_at: Time,
    stream: Option<Stream>,
    quiet: Quiet,
    today: Tally,
    queued: u64,
    last_serial: u64,
    /// No later than that of the first queued notification to expire.
    next_expiry: Option<Time>,
    consents_begun: Window,
    /// Counts the changes to its consents.
    consents_revision: u64,
    #[serde(default)]
    phones: Roster,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stream {
    id: String,
    node: String,
}

impl Node {
    /// Refuses a token that is not the desktop's, and counts no request.
    pub(crate) async fn check_desktop(self: &Arc<Self>, credential: Credential) -> Result<()> {
        self.transact(move |tx| Mailbox::unlock(tx, &credential, |_| Ok(()))).await
    }

    /// Serves a call of the desktop's, which counts as a request.
    pub(crate) async fn for_desktop<T: Send + 'static>(
        self: &Arc<Self>,
        credential: Credential,
        work: impl FnOnce(&mut Mailbox) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.transact(move |tx| Mailbox::of_desktop(tx, &credential, work)).await
    }
}

impl Mailbox<'_> {
    pub(crate) fn create(tx: &Tx, device: &str, name: &str, token_digest: String) -> Result<()> {
        let desk = Desk {
            token_digest,
            seen_at: tx.now,
            stream: None,
            quiet: Quiet::default(),
            today: Tally::default(),
            queued: 0,
            last_serial: 0,
            next_expiry: None,
            consents_begun: Window::default(),
            consents_revision: 0,
            phones: Roster::default(),
        };
        tx.execute(
            "INSERT INTO devices (id, name, era, created_at, seen_at, document)
             VALUES ($1, $2, $3, $4, $4, $5)",
            params![device, name, &tx.node.secrets.era, tx.now, json(&desk)],
        )
    }

    /// Gives `None` if there is no such mailbox. What `work` changes is saved even if it refuses.
    pub(crate) fn find<T>(
        tx: &Tx,
        device: &str,
        work: impl FnOnce(&mut Mailbox) -> Result<T>,
    ) -> Result<Option<T>> {
        tx.lock_mailbox(device)?;
        let select = "SELECT document FROM devices WHERE id = $1";
        let Some(stored) = tx.document::<Desk>(select, params![device])? else { return Ok(None) };
        let mut mailbox = Mailbox { tx, device, desk: stored.clone() };
        mailbox.begin_day();
        mailbox.expire_queued()?;
        mailbox.lapse_phones()?;
        let outcome = work(&mut mailbox);
        if mailbox.desk != stored && is_kept(&outcome) {
            mailbox.save()?;
        }
        outcome.map(Some)
    }

    /// For the holder of its token, without counting a request.
    pub(crate) fn unlock<T>(
        tx: &Tx,
        credential: &Credential,
        work: impl FnOnce(&mut Mailbox) -> Result<T>,
    ) -> Result<T> {
        let found = Self::find(tx, &credential.device, |mailbox| {
            let is_its_own = is_same(&mailbox.desk.token_digest, &credential.digest);
            if is_its_own { work(mailbox) } else { Err(unauthorized()) }
        });
        found?.ok_or_else(unauthorized)
    }

    pub(crate) fn of_desktop<T>(
        tx: &Tx,
        credential: &Credential,
        work: impl FnOnce(&mut Mailbox) -> Result<T>,
    ) -> Result<T> {
        Self::unlock(tx, credential, |mailbox| {
            mailbox.count_request();
            work(mailbox)
        })
    }

    /// For the holder of one of its keys, without counting a request.
    pub(crate) fn of_agent<T>(
        tx: &Tx,
        credential: &Credential,
        work: impl FnOnce(&mut Mailbox, &mut Key) -> Result<T>,
    ) -> Result<T> {
        let found = Self::find(tx, &credential.device, |mailbox| {
            let stored = mailbox.key_for(credential)?.ok_or_else(unauthorized)?;
            let mut key = stored.clone();
            key.note_use(tx.now);
            let outcome = work(mailbox, &mut key);
            if key != stored && is_kept(&outcome) {
                mailbox.save_key(&key)?;
            }
            outcome
        });
        found?.ok_or_else(unauthorized)
    }

    fn save(&self) -> Result<()> {
        let node = self.desk.stream.as_ref().map(|stream| &stream.node);
        self.tx.execute(
            "UPDATE devices SET seen_at = $2, node = $3, document = $4 WHERE id = $1",
            params![self.device, self.desk.seen_at, node, json(&self.desk)],
        )
    }

    /// Deletes it with all that it holds, which closes its stream and ends every wait.
    pub(crate) fn erase(&mut self) -> Result<()> {
        self.wake_stream();
        self.wake_phones();
        self.keys()?.iter().for_each(|key| self.wake_waits(&key.about.id));
        self.tx.execute("DELETE FROM devices WHERE id = $1", params![self.device])
    }

    pub(crate) fn reachability(&self) -> Result<Reachability> {
        let Desk { stream, seen_at, quiet, .. } = &self.desk;
        let nodes = self.tx.living_nodes()?;
        let is_connected = stream.as_ref().is_some_and(|stream| nodes.contains(&stream.node));
        let online = is_connected && self.tx.now.since(*seen_at) < SILENCE;
        Ok(Reachability { online, last_seen_at: Some(*seen_at), quiet_hours: quiet.clone() })
    }

    /// Whether the desktop is muted is no agent's business, and so is not kept.
    pub(crate) fn set_mood(&mut self, mood: Mood) -> Result<()> {
        if mood.quiet_until.as_ref().is_some_and(|until| until.chars().count() > 40) {
            return Err(Problem::invalid("quietUntil", "must be at most 40 characters"));
        }
        let active = mood.quiet_active.unwrap_or(self.desk.quiet.active);
        self.desk.quiet = Quiet { active, until: mood.quiet_until.filter(|_| active) };
        self.note_seen();
        Ok(())
    }

    pub(crate) fn note_seen(&mut self) {
        self.desk.seen_at = self.tx.now;
    }

    /// Any earlier stream, on whichever node, wakes to find that it has been replaced.
    pub(crate) fn attach_stream(&mut self, id: &str) {
        self.wake_stream();
        self.wake_phones();
        self.desk.stream = Some(Stream { id: id.to_owned(), node: self.tx.node.id.clone() });
        self.note_seen();
    }

    pub(crate) fn has_stream(&self, id: &str) -> bool {
        self.desk.stream.as_ref().is_some_and(|stream| stream.id == id)
    }

    pub(crate) fn detach_stream(&mut self, id: &str, last_heard: Time) {
        if self.desk.stream.take_if(|stream| stream.id == id).is_some() {
            self.desk.seen_at = self.desk.seen_at.max(last_heard);
            self.wake_phones();
        }
    }

    fn wake_stream(&self) {
        if self.desk.stream.is_some() {
            self.tx.signal(Topic::desk(self.device));
        }
    }

    fn wake_waits(&self, key_id: &str) {
        self.tx.signal(Topic::key(self.device, key_id));
    }
}

/// After a failed statement PostgreSQL refuses any other, whose error would hide the first.
fn is_kept<T>(outcome: &Result<T>) -> bool {
    !outcome.as_ref().is_err_and(is_internal)
}
