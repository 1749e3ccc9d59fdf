//! Waking a phone by Web Push (RFC 8030).

mod encryption;
mod message;
mod subscription;
mod vapid;

use herald_api::limits::excerpt;
use herald_api::relay::phone::ITEM_ID;
use herald_net::{Incoming, Outgoing, Rules, SendError};

pub(crate) use self::message::Gist;
pub(crate) use self::subscription::{Offer, Subscription};
pub(crate) use self::vapid::Vapid;
use crate::dispatch::{Errand, Outcome};
use crate::mailbox::{Mailbox, Push};
use crate::node::Node;
use crate::signals::Topic;
use crate::{Result, courier};

const LARGEST_ANSWER: usize = 1 << 10;

impl Errand for Push {
    const SOONEST: &'static str = "SELECT device, id, push_due_at FROM phones
        WHERE push_due_at IS NOT NULL ORDER BY push_due_at LIMIT $1";

    fn topic() -> Topic {
        Topic::pushes()
    }

    fn claim(mailbox: &mut Mailbox, phone: &str) -> Result<Option<Self>> {
        mailbox.claim_push(phone)
    }

    async fn run(&self, node: &Node) -> Outcome {
        let Some(subscription) = &self.subscription else { return Outcome::Gone };
        let Some(request) = request(self, subscription, node) else { return Outcome::Refused };
        let host = request.url.host_str().unwrap_or_default().to_owned();
        let (outcome, trouble) = match send(request, node).await {
            Ok(Incoming { status: 200..300, .. }) => {
                node.metrics.pushes_delivered.add();
                return Outcome::Delivered;
            }
            Ok(answer) => {
                let outcome =
                    if answer.status == 404 { Outcome::Gone } else { Outcome::of(&answer) };
                let body = String::from_utf8_lossy(&answer.body);
                (outcome, format!("{} {:?}", answer.status, excerpt(&body)))
            }
            Err(error) => (Outcome::Retry(None), error.to_string()),
        };
        node.metrics.push_failures.add();
        tracing::warn!("{host} did not take a push: {trouble}");
        outcome
    }

    fn conclude(&self, mailbox: &mut Mailbox, outcome: Outcome) -> Result<()> {
        mailbox.conclude_push(self, outcome)
    }
}

/// `None` if the item is too old to wake anyone for.
fn request(push: &Push, subscription: &Subscription, node: &Node) -> Option<Outgoing> {
    let (gist, now) = (serde_json::from_str::<Gist>(&push.content).ok()?, node.clock.now());
    let lifetime = gist.lifetime(now)?.as_secs().to_string();
    let url = subscription.endpoint.parse().ok()?;
    let contact = node.limits().push_contact.clone();
    let contact = contact.as_ref().unwrap_or(&subscription.relay_origin);
    let authorization = node.vapid.authorization(&url, contact, now)?;
    let headers = [
        ("Authorization", authorization.as_str()),
        ("Content-Encoding", "aes128gcm"),
        ("Content-Type", "application/octet-stream"),
        ("TTL", &lifetime),
        ("Urgency", if gist.is_waiting { "high" } else { "normal" }),
        // A second try then replaces the first. Apple decodes it as base64, which 24 digits are.
        ("Topic", push.item.trim_start_matches(ITEM_ID.prefix)),
    ];
    let message = gist.message(&push.item, &push.content);
    let body = encryption::encrypt(message.as_bytes(), &subscription.keys)?;
    Some(courier::post(url, &headers, body))
}

async fn send(request: Outgoing, node: &Node) -> Result<Incoming, SendError> {
    if node.limits().is_private_push_service(&request.url) {
        let rules = Rules { allows_private: true, ..Rules::public(LARGEST_ANSWER) };
        return herald_net::send(&request, &rules, courier::deadline()).await;
    }
    node.courier.send(request).await
}
