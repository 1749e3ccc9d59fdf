//! How busy a workspace is. None of this outlives the run.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use herald_system::locking::lock;
use herald_tools::{Lane, Refusal, Window, Workspace};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::Instant;

const CALLS_AT_ONCE: usize = 8;
const PROMPTS_AT_ONCE: usize = 3;
const AUDITED_REFUSALS_PER_MINUTE: usize = 120;
const DELIVERIES_PER_MINUTE: usize = 120;

pub(crate) struct Traffic {
    sending: Semaphore,
    asking: Semaphore,
    refusals: Mutex<Window>,
    /// By tool.
    lanes: Mutex<HashMap<String, Arc<Lane>>>,
    /// By webhook, and by whether the signature was good: forgeries must not crowd out the rest.
    deliveries: Mutex<HashMap<(String, bool), Window>>,
}

impl Default for Traffic {
    fn default() -> Self {
        let (sending, asking) = (Semaphore::new(CALLS_AT_ONCE), Semaphore::new(PROMPTS_AT_ONCE));
        let (refusals, lanes, deliveries) = Default::default();
        Self { sending, asking, refusals, lanes, deliveries }
    }
}

impl Traffic {
    pub(super) fn lane(&self, tool: &str) -> Arc<Lane> {
        lock(&self.lanes).entry(tool.to_owned()).or_default().clone()
    }

    pub(super) async fn turn_to_send(&self, waits: bool) -> Result<SemaphorePermit<'_>, Refusal> {
        let turn =
            if waits { self.sending.acquire().await.ok() } else { self.sending.try_acquire().ok() };
        turn.ok_or_else(|| {
            let reason = format!("a workspace makes at most {CALLS_AT_ONCE} calls at once");
            Refusal::too_fast(reason, Duration::from_secs(1))
        })
    }

    /// Refusals cost a caller nothing, and a flood of them would push all else out of the log.
    pub(super) fn may_audit_refusal(&self) -> bool {
        lock(&self.refusals).admit(AUDITED_REFUSALS_PER_MINUTE, Instant::now()).is_ok()
    }

    pub(super) fn turn_to_ask(&self) -> Result<SemaphorePermit<'_>, Refusal> {
        self.asking.try_acquire().map_err(|_| {
            let reason = format!("{PROMPTS_AT_ONCE} calls are already waiting for the person");
            Refusal::too_fast(reason, Duration::from_secs(10))
        })
    }

    /// The error is the time until there is room.
    pub(crate) fn admit_delivery(&self, webhook: &str, is_genuine: bool) -> Result<(), Duration> {
        let mut windows = lock(&self.deliveries);
        let window = windows.entry((webhook.to_owned(), is_genuine)).or_default();
        window.admit(DELIVERIES_PER_MINUTE, Instant::now())
    }

    pub(super) fn forget_the_deleted(&self, workspace: &Workspace) {
        lock(&self.lanes).retain(|name, _| workspace.tools.contains_key(name));
        lock(&self.deliveries).retain(|(id, _), _| workspace.hooks.contains_key(id));
    }
}
