//! What was done in a workspace, and by whom.

use serde_json::Value;

use super::{CallOutcome, HttpMethod, WorkspaceId, page_size};
use crate::operation::Request;
use crate::{Error, Time};

messages! {
    Actor {
        kind: ActorKind,
        ..
        /// A gateway key's name, or what a holder of the API token calls itself.
        name: Option<String>,
    }

    /// It never holds a response's body, or a secret.
    AuditEntry {
        at: Time,
        workspace: WorkspaceId,
        event: AuditEvent,
        actor: Actor,
        ..
        /// Grows within a workspace.
        id: i64,
        tool: Option<String>,
        revision: Option<u64>,
        /// What changed, or why a call failed.
        detail: Option<String>,
        /// This and the rest are for calls.
        test: Option<bool>,
        /// An object, or the first 4 KB of its text.
        args: Option<Value>,
        method: Option<HttpMethod>,
        origin: Option<String>,
        outcome: Option<CallOutcome>,
        status: Option<u16>,
        /// 0 for a call that was refused before it was sent.
        attempts: Option<u32>,
        duration_ms: Option<u64>,
        response_bytes: Option<usize>,
    }

    /// Reads the audit log, newest first.
    ListAudit {
        #[serde(default)]
        workspace: WorkspaceId,
        ..
        tool: Option<String>,
        outcome: Option<CallOutcome>,
        /// Only entries with a lower id.
        before: Option<i64>,
        /// Default: 50; at most 500.
        limit: Option<usize>,
    }

    AuditPage {
        count: usize,
        items: Vec<AuditEntry>,
    }

    /// Counts the calls that were sent, by day and tool.
    GetToolUsage {
        #[serde(default)]
        workspace: WorkspaceId,
        ..
        /// Today included. Default: 30; at most 366.
        days: Option<u16>,
    }

    UsageReport {
        /// Oldest first. A day without calls is left out.
        days: Vec<UsageDay>,
        /// In the daemon's time zone, as each `day` is.
        today: String,
    }

    UsageDay {
        /// `YYYY-MM-DD`.
        day: String,
        tool: String,
        calls: u64,
        failures: u64,
    }
}

vocabulary! {
    ActorKind {
        Person = "person",
        /// A holder of the API token.
        Api = "api",
        /// A holder of a gateway key.
        Key = "key",
        /// A forwarding rule.
        Forwarding = "forwarding",
    }
}

vocabulary! {
    AuditEvent {
        Call = "call",
        Create = "create",
        Update = "update",
        Delete = "delete",
        Enable = "enable",
        Disable = "disable",
        /// The person turned a request down.
        Deny = "deny",
        Secret = "secret",
        Key = "key",
        Webhook = "webhook",
    }
}

impl Actor {
    pub fn is_person(&self) -> bool {
        self.kind == ActorKind::Person
    }
}

impl ListAudit {
    #[doc(hidden)]
    pub fn page_size(&self) -> usize {
        page_size(self.limit)
    }
}

impl Request for ListAudit {
    fn admit(self) -> Result<Self, Error> {
        if let Some(CallOutcome::Other(_)) = self.outcome {
            return Err(Error::not_among("outcome", CallOutcome::WORDS));
        }
        Ok(self)
    }
}

impl Request for GetToolUsage {
    fn admit(self) -> Result<Self, Error> {
        if self.days.is_some_and(|days| !(1..=366).contains(&days)) {
            return Err(Error::invalid("days", "expected 1 to 366"));
        }
        Ok(self)
    }
}
