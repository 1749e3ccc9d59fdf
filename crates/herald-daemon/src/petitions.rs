//! Asking the person to allow something, and waiting for their word.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use herald_api::consent::Consent;
use herald_api::{Error, NotificationId};
use herald_core::{Input, Petition, Ruling};
use herald_system::locking::lock;
use tokio::sync::oneshot;

use crate::handlers::new_question_id;
use crate::shared::Shared;

#[derive(Default)]
pub(crate) struct Petitions(Mutex<HashMap<NotificationId, oneshot::Sender<Ruling>>>);

impl Petitions {
    pub(crate) fn settle(&self, id: &NotificationId, ruling: Ruling) {
        if let Some(asker) = self.askers().remove(id) {
            _ = asker.send(ruling);
        }
    }

    fn askers(&self) -> MutexGuard<'_, HashMap<NotificationId, oneshot::Sender<Ruling>>> {
        lock(&self.0)
    }
}

/// Dropping this takes the prompt off the screen.
pub(crate) async fn ask(
    shared: &Shared,
    consent: Consent,
    expires_seconds: Option<f64>,
) -> Result<Ruling, Error> {
    let id = new_question_id();
    let (asker, ruling) = oneshot::channel();
    shared.petitions.askers().insert(id.clone(), asker);
    let _standing = Standing { shared, id: id.clone() };
    let petition = Petition { id, consent, expires_seconds };
    shared.engine.apply(Input::Petition(Box::new(petition))).await?;
    Ok(ruling.await.unwrap_or(Ruling::Unanswered))
}

struct Standing<'a> {
    shared: &'a Shared,
    id: NotificationId,
}

impl Drop for Standing<'_> {
    fn drop(&mut self) {
        self.shared.petitions.askers().remove(&self.id);
        self.shared.engine.tell(Input::Withdraw(self.id.clone()));
    }
}
