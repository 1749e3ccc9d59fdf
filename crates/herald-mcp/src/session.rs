//! The agent's session, which its banners and questions belong to.

use std::cell::RefCell;
use std::time::Duration;

use herald_api::PutSession;
use herald_client::Client;

pub(crate) struct Session {
    report: PutSession,
    /// Herald's id for it, once it has been reported.
    known_as: RefCell<Option<String>>,
}

impl Session {
    pub(crate) fn new(report: PutSession) -> Self {
        Self { report, known_as: RefCell::default() }
    }

    /// Asks each time, since the client's hooks begin a new session when its context is cleared.
    pub(crate) async fn enter(&self, client: &Client, patience: Duration) -> Client {
        if let Some(session) = client.enter_session(&self.report, patience).await {
            self.known_as.replace(Some(session.id));
        }
        self.known_as.borrow().iter().fold(client.clone(), Client::in_session)
    }

    /// One that the client's hooks began is theirs to end.
    pub(crate) async fn leave(&self, client: &Client) {
        if self.known_as.take().is_some_and(|id| id == self.report.id) {
            client.leave_session(self.report.clone()).await;
        }
    }
}
