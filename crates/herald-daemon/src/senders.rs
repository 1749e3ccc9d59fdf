//! The sender tokens that are in force.

use std::sync::Mutex;

use herald_api::{SenderToken, support};
use herald_core::Sender;
use herald_system::locking::lock;

use crate::dashboard::Access;
use crate::store::Digest;

/// Tokens are looked up by their digests, so the time that takes says nothing about them.
pub(crate) struct Senders(Mutex<Vec<(Digest, SenderToken)>>);

impl Senders {
    pub(crate) fn new(tokens: Vec<(Digest, SenderToken)>) -> Self {
        Self(Mutex::new(tokens))
    }

    pub(crate) fn holder_of(&self, token: &str) -> Option<Sender> {
        // Spares every other call the hashing.
        support::app_of_token(token)?;
        let (digest, tokens) = (Access::digest(token), lock(&self.0));
        let (_, SenderToken { id, app, name, .. }) = tokens.iter().find(|it| it.0 == digest)?;
        Some(Sender { token: id.clone(), app: app.clone(), name: name.clone() })
    }

    /// Oldest first.
    pub(crate) fn list(&self) -> Vec<SenderToken> {
        lock(&self.0).iter().map(|(_, token)| token.clone()).collect()
    }

    pub(crate) fn has(&self, id: &str) -> bool {
        lock(&self.0).iter().any(|(_, token)| token.id == id)
    }

    pub(crate) fn admit(&self, digest: Digest, token: SenderToken) {
        lock(&self.0).push((digest, token));
    }

    pub(crate) fn revoke(&self, id: &str) {
        lock(&self.0).retain(|(_, token)| token.id != id);
    }
}
