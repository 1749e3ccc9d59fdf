//! Reporting the session that a program's calls belong to.

use std::time::Duration;

use herald_api::{PutSession, Session, SessionState};
use tokio::time::timeout;

use crate::waiting::persist;
use crate::{Client, Error};

/// A session is a nicety, and must not hold up the call that it is for.
const BRIEFLY: Duration = Duration::from_secs(1);

impl Client {
    /// `None` if Herald does not take the report promptly, which is no reason to give up the call
    /// that was to follow. If the daemon stops meanwhile, this waits as [`Self::ask`] does.
    pub async fn enter_session(&self, report: &PutSession, patience: Duration) -> Option<Session> {
        match timeout(BRIEFLY, self.call(report)).await.ok()? {
            Err(Error::Interrupted { .. }) => {
                persist(patience, |_| self.call(report), |_| true).await.ok()
            }
            entered => entered.ok(),
        }
    }

    /// Says that what was reported has ended, if Herald is there to hear.
    pub async fn leave_session(&self, mut report: PutSession) {
        report.state = Some(SessionState::Ended);
        _ = timeout(BRIEFLY, self.call(&report)).await;
    }
}
