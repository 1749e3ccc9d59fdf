//! Addresses at which other services post events for the Inbox.

use super::{ApprovalNeed, WorkspaceId, check_name};
use crate::limits::{self, fit};
use crate::operation::Request;
use crate::{Error, Time};

messages! {
    Webhook {
        id: String,
        workspace: WorkspaceId,
        name: String,
        verify: Verification,
        notify: bool,
        enabled: bool,
        created_at: Time,
        ..
        /// A weaker check, which the person is being asked to approve.
        pending_verify: Option<Verification>,
        /// How many deliveries had a bad signature.
        rejected: u64,
        last_received_at: Option<Time>,
    }

    /// Lists a workspace's webhooks, without their addresses or secrets.
    ListWebhooks {
        #[serde(default)]
        workspace: WorkspaceId,
    }

    Webhooks {
        webhooks: Vec<Webhook>,
    }

    /// Makes a webhook. Its address, and a secret that Herald chose, are shown this once.
    CreateWebhook {
        #[serde(default)]
        workspace: WorkspaceId,
        name: String,
        ..
        /// Default: none.
        verify: Option<Verification>,
        /// The signing secret. Default: a new one, if `verify` needs it.
        secret: Option<String>,
        /// Show a banner for each delivery. Default: true.
        notify: Option<bool>,
        /// Default: true.
        enabled: Option<bool>,
    }

    /// Changes what it names of a webhook. A weaker `verify` waits for the person's approval.
    UpdateWebhook {
        #[serde(default)]
        workspace: WorkspaceId,
        id: String,
        ..
        name: Option<String>,
        verify: Option<Verification>,
        /// A new signing secret.
        secret: Option<String>,
        notify: Option<bool>,
        enabled: Option<bool>,
        /// Give it a new address. The old one stops working.
        rotate: Option<bool>,
    }

    WebhookChanged {
        webhook: Webhook,
        approval: ApprovalNeed,
        ..
        url: Option<String>,
        /// Only one that Herald has just chosen.
        secret: Option<String>,
    }

    /// Deletes a webhook. What it received stays in the Inbox.
    DeleteWebhook {
        #[serde(default)]
        workspace: WorkspaceId,
        id: String,
    }
}

vocabulary! {
    /// How a delivery proves its sender, weakest first.
    Verification {
        /// By knowing the address.
        None = "none",
        /// `X-Hub-Signature-256`.
        GitHub = "github",
        /// Standard Webhooks, which also signs the time.
        Standard = "standard",
    }
}

fn check(verify: Option<&Verification>, secret: &mut Option<String>) -> Result<(), Error> {
    if let Some(Verification::Other(_)) = verify {
        return Err(Error::not_among("verify", Verification::WORDS));
    }
    secret.take_if(|secret| secret.trim().is_empty());
    fit("secret", secret.as_deref(), limits::SECRET)
}

impl Request for ListWebhooks {}
impl Request for DeleteWebhook {}

impl Request for CreateWebhook {
    fn admit(mut self) -> Result<Self, Error> {
        check_name(&self.name)?;
        check(self.verify.as_ref(), &mut self.secret).map(|()| self)
    }
}

impl Request for UpdateWebhook {
    fn admit(mut self) -> Result<Self, Error> {
        self.name.as_deref().map_or(Ok(()), check_name)?;
        check(self.verify.as_ref(), &mut self.secret).map(|()| self)
    }
}
