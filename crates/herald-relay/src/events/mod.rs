//! Sending reply events to the webhooks that are due.

mod callback;

pub(crate) use self::callback::verify;
use crate::Result;
use crate::dispatch::{Errand, Outcome};
use crate::mailbox::{Attempt, Mailbox};
use crate::node::Node;
use crate::signals::Topic;

impl Errand for Attempt {
    const SOONEST: &'static str = "SELECT device, id, due_at FROM subscriptions
        WHERE due_at IS NOT NULL ORDER BY due_at LIMIT $1";

    fn topic() -> Topic {
        Topic::events()
    }

    fn claim(mailbox: &mut Mailbox, subscription: &str) -> Result<Option<Self>> {
        mailbox.claim_event(subscription)
    }

    async fn run(&self, node: &Node) -> Outcome {
        let outcome = callback::deliver(node, self).await;
        match outcome {
            Outcome::Delivered => node.metrics.events_delivered.add(),
            _ => node.metrics.event_failures.add(),
        }
        outcome
    }

    fn conclude(&self, mailbox: &mut Mailbox, outcome: Outcome) -> Result<()> {
        mailbox.conclude_event(self, outcome)
    }
}
