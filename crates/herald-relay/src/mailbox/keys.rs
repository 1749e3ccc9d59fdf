//! The identities that may send to a mailbox, and the OAuth tokens that stand for them.

use std::time::Duration;

use herald_api::relay::{self, KEY_ID, MintedKey, NewKey, Problem, ProblemCode};
use herald_api::{AgentClient, AgentKey, AgentKeyKind, Time};
use serde::{Deserialize, Serialize};

use super::Mailbox;
use crate::Result;
use crate::credentials::{Credential, Kind, digest, is_same};
use crate::error::not_found;
use crate::limits::{self, TEN_MINUTES};
use crate::random::{new_id, new_secret};
use crate::store::{json, params};
use crate::window::{Rate, Window};

/// The only one that a key or a connector can have.
pub(crate) const SCOPE: &str = "notify";
const LONGEST_NAME: usize = 32;
const ACCESS_TOKENS: u64 = 50;
const READS: Rate = Rate { most: limits::READS_IN_TEN_MINUTES, span: TEN_MINUTES, of: "reads" };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Key {
    pub(crate) about: AgentKey,
    /// A connector has tokens instead.
    digest: Option<String>,
    pub(crate) client_id: Option<String>,
    pub(super) sends: Window,
    reads: Window,
    /// The serial of its latest event.
    pub(super) last_event: u64,
}

impl Key {
    pub(super) fn note_use(&mut self, now: Time) {
        if self.about.last_used_at.is_none_or(|then| now.since(then) >= TEN_MINUTES) {
            self.about.last_used_at = Some(now);
        }
    }

    pub(crate) fn count_read(&mut self, now: Time) -> Result<()> {
        self.reads.spend(READS, now).map_err(|it| it.retry_after(Duration::from_mins(1)))
    }
}

impl Mailbox<'_> {
    /// Oldest first, revoked ones included.
    pub(crate) fn keys(&self) -> Result<Vec<Key>> {
        let select = "SELECT document FROM agent_keys WHERE device = $1";
        let mut keys: Vec<Key> = self.tx.documents(select, params![self.device])?;
        keys.sort_by_key(|key| key.about.created_at);
        Ok(keys)
    }

    pub(crate) fn active_keys(&self) -> Result<Vec<Key>> {
        Ok(self.keys()?.into_iter().filter(|key| key.about.is_active()).collect())
    }

    pub(crate) fn key(&self, id: &str) -> Result<Option<Key>> {
        let select = "SELECT document FROM agent_keys WHERE device = $1 AND id = $2";
        self.tx.document(select, params![self.device, id])
    }

    /// The active key that an agent key or a token stands for.
    pub(crate) fn key_for(&self, credential: &Credential) -> Result<Option<Key>> {
        let key = match &credential.holder {
            Some(id) => self.key(id)?.filter(|key| {
                key.digest.as_ref().is_some_and(|its_own| is_same(its_own, &credential.digest))
            }),
            None => self.tx.document(
                "SELECT k.document FROM tokens t
                 JOIN agent_keys k ON k.device = t.device AND k.id = t.key_id WHERE t.digest = $1",
                params![&credential.digest],
            )?,
        };
        Ok(key.filter(|key| key.about.is_active()))
    }

    pub(super) fn save_key(&self, key: &Key) -> Result<()> {
        self.tx.execute(
            "UPDATE agent_keys SET document = $3 WHERE device = $1 AND id = $2",
            params![self.device, &key.about.id, json(key)],
        )
    }

    pub(crate) fn create_key(&self, NewKey { name, client, scope }: NewKey) -> Result<MintedKey> {
        if scope.is_some_and(|scope| scope != SCOPE) {
            return Err(ProblemCode::ScopeNotAllowed.because("The only scope is notify."));
        }
        let name = relay::key_name(&name)
            .ok_or_else(|| Problem::invalid("name", format!("must be {}", relay::KEY_NAME_RULE)))?;
        let client = client.map_or(AgentClient::Generic, AgentClient::from);
        if let AgentClient::Other(_) = client {
            let known = AgentClient::WORDS.join(", ");
            return Err(Problem::invalid("client", format!("must be one of {known}")));
        }
        let active = self.active_keys()?;
        if active.iter().any(|key| key.about.name == name) {
            let message = format!("A key is already named {name}. Revoke it, or use another name.");
            return Err(ProblemCode::NameTaken.because(message));
        }
        check_room(&active)?;
        let about = self.describe_new(name, client, AgentKeyKind::Static);
        let key = Kind::AgentKey.spell(self.device, &format!("{}_{}", about.id, new_secret()));
        self.insert_key(about.clone(), Some(digest(&key)), None)?;
        Ok(MintedKey { about, key })
    }

    /// Gives the id of a connector's key, which replaces any that the same client had.
    pub(super) fn create_connector(
        &mut self,
        client_id: &str,
        client_name: &str,
    ) -> Result<String> {
        let is_its_own = |key: &Key| key.client_id.as_deref() == Some(client_id);
        let (earlier, others): (Vec<_>, _) = self.active_keys()?.into_iter().partition(is_its_own);
        check_room(&others)?;
        earlier.iter().try_for_each(|key| self.revoke_key(&key.about.id))?;
        let name = free_slug(client_name, |name| others.iter().any(|key| key.about.name == name));
        let mut about = self.describe_new(name, AgentClient::Generic, AgentKeyKind::OAuth);
        about.display_name = Some(client_name.to_owned());
        let id = about.id.clone();
        self.insert_key(about, None, Some(client_id.to_owned())).map(|()| id)
    }

    fn describe_new(&self, name: String, client: AgentClient, kind: AgentKeyKind) -> AgentKey {
        AgentKey::new(new_id(KEY_ID), name, client, SCOPE, kind, self.tx.now)
    }

    fn insert_key(
        &self,
        about: AgentKey,
        digest: Option<String>,
        client_id: Option<String>,
    ) -> Result<()> {
        let (sends, reads) = Default::default();
        let key = Key { about, digest, client_id, sends, reads, last_event: 0 };
        self.tx.execute(
            "INSERT INTO agent_keys (device, id, client_id, document) VALUES ($1, $2, $3, $4)",
            params![self.device, &key.about.id, key.client_id.as_ref(), json(&key)],
        )
    }

    /// What it has already queued is still delivered.
    pub(crate) fn revoke_key(&self, id: &str) -> Result<()> {
        let mut key = self.key(id)?.ok_or_else(|| not_found("key"))?;
        key.about.revoked_at.get_or_insert(self.tx.now);
        self.save_key(&key)?;
        self.wake_waits(id);
        [
            "UPDATE agent_keys SET client_id = NULL WHERE device = $1 AND id = $2",
            "DELETE FROM tokens WHERE device = $1 AND key_id = $2",
            "DELETE FROM subscriptions WHERE device = $1 AND key_id = $2",
        ]
        .into_iter()
        .try_for_each(|sql| self.tx.execute(sql, params![self.device, id]))
    }

    /// Erases a key with all that it sent.
    pub(crate) fn purge_key(&mut self, id: &str) -> Result<()> {
        let delete = "DELETE FROM agent_keys WHERE device = $1 AND id = $2";
        self.tx.execute(delete, params![self.device, id])?;
        self.recount_queue()
    }

    pub(crate) fn add_refresh_token(&self, key_id: &str, token: &str) -> Result<()> {
        self.add_token(key_id, token, token, 0)
    }

    pub(crate) fn mint_access_token(&self, key_id: &str, refresh_token: &str) -> Result<String> {
        let newest =
            "SELECT COALESCE(MAX(serial), 0) FROM tokens WHERE device = $1 AND key_id = $2";
        let serial = self.tx.scalar::<u64>(newest, params![self.device, key_id])? + 1;
        let token = Kind::Access.mint(self.device);
        self.add_token(key_id, &token, refresh_token, serial)?;
        self.tx.execute(
            "DELETE FROM tokens WHERE device = $1 AND key_id = $2 AND serial BETWEEN 1 AND $3",
            params![self.device, key_id, serial.saturating_sub(ACCESS_TOKENS)],
        )?;
        Ok(token)
    }

    fn add_token(&self, key_id: &str, token: &str, refresh: &str, serial: u64) -> Result<()> {
        self.tx.execute(
            "INSERT INTO tokens (digest, device, key_id, refresh, serial) VALUES ($1, $2, $3, $4, $5)",
            params![&digest(token), self.device, key_id, &digest(refresh), serial],
        )
    }

    /// A refresh token takes its access tokens along.
    pub(crate) fn revoke_token(&self, key_id: &str, token: &Credential) -> Result<()> {
        self.wake_waits(key_id);
        self.tx.execute(
            "DELETE FROM tokens WHERE device = $1 AND key_id = $2 AND (digest = $3 OR refresh = $3)",
            params![self.device, key_id, &token.digest],
        )
    }
}

fn check_room(active: &[Key]) -> Result<()> {
    if active.len() < limits::ACTIVE_KEYS {
        return Ok(());
    }
    let message = format!("A desktop has at most {} keys. Revoke one.", limits::ACTIVE_KEYS);
    Err(ProblemCode::TooManyKeys.because(message))
}

fn free_slug(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let name = name.to_ascii_lowercase();
    let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let slug = Some(Vec::from_iter(words).join("-")).filter(|slug| !slug.is_empty());
    let slug = slug.as_deref().unwrap_or("connector");
    let with = |suffix: String| {
        let stem = &slug[..slug.len().min(LONGEST_NAME - suffix.len())];
        format!("{}{suffix}", stem.trim_end_matches('-'))
    };
    let suffixes = [String::new()].into_iter().chain((2..).map(|number| format!("-{number}")));
    suffixes.map(with).find(|name| !is_taken(name)).unwrap_or_default()
}
