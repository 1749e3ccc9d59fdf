//! Subscribing to the one event, by which a hosted agent is woken when its person replies.

use herald_api::relay::SUBSCRIPTION_ID;
use herald_api::rpc::{Code, Fault};
use herald_net::signature::StandardKey;
use serde_json::{Value, json};
use url::Url;

use super::Failure;
use crate::mailbox::EVENT_NAME;
use crate::random::new_id;
use crate::routes::agent::Agent;
use crate::{courier, events};

pub(super) fn list() -> Value {
    let text = json!({"type": "string"});
    json!({"events": [{
        "name": EVENT_NAME,
        "description": "The person has replied to one of your notifications. \
            Read the reply with get_receipt.",
        "delivery": ["webhook"],
        "inputSchema": {"type": "object", "additionalProperties": false, "properties": {}},
        "payloadSchema": {
            "type": "object",
            "properties": {
                "notificationId": text,
                "id": text,
                "kind": {"type": "string", "enum": ["text", "voice"]},
            },
            "required": ["notificationId", "id", "kind"],
        },
    }]})
}

pub(super) async fn subscribe(params: &Value, agent: &Agent) -> Result<Value, Failure> {
    let Subscribing { url, secret, signer, cursor } = Subscribing::read(params)?;
    if !agent.node.limits().allows_callback_to(&url) {
        agent.vouch().await?;
        let fault = must("delivery.url", "on a host that this relay's operator allows");
        return Err(Failure::Reasoned(fault, "host_not_allowed"));
    }
    let sought = url.clone();
    let existing = agent.serve(move |mailbox, key| {
        key.count_read(mailbox.tx.now)?;
        mailbox.existing_subscription(key, &sought)
    });
    let id = match existing.await? {
        Some(id) => id,
        None => {
            let id = new_id(SUBSCRIPTION_ID);
            events::verify(&agent.node, &id, url.clone(), &signer).await.map_err(unverified)?;
            id
        }
    };
    Ok(agent
        .in_mailbox(move |mailbox, key| mailbox.subscribe(key, id, &url, &secret, cursor))
        .await?)
}

pub(super) async fn unsubscribe(params: &Value, agent: &Agent) -> Result<Value, Failure> {
    check_name(params)?;
    let url = Url::parse(url_in(params)).map_err(|_| must("delivery.url", "a URL"))?;
    let ending = agent.serve(move |mailbox, key| {
        key.count_read(mailbox.tx.now)?;
        mailbox.unsubscribe(key, &url)
    });
    Ok(ending.await.map(|()| json!({}))?)
}

struct Subscribing {
    url: Url,
    secret: String,
    signer: StandardKey,
    cursor: Option<u64>,
}

impl Subscribing {
    fn read(params: &Value) -> Result<Self, Fault> {
        check_name(params)?;
        let (arguments, lifetime) = (&params["arguments"], &params["ttlMs"]);
        if !arguments.is_null() && *arguments != json!({}) {
            return Err(must("arguments", "empty"));
        }
        if !lifetime.is_null() && lifetime.as_u64().is_none_or(|millis| millis == 0) {
            return Err(must("ttlMs", "a positive whole number"));
        }
        if params["delivery"]["mode"] != "webhook" {
            return Err(must("delivery.mode", "webhook"));
        }
        let url = courier::check_url(url_in(params)).map_err(|rule| must("delivery.url", rule))?;
        let secret = params["delivery"]["secret"].as_str().unwrap_or_default().to_owned();
        let signer = StandardKey::parse(&secret)
            .ok_or_else(|| must("delivery.secret", "whsec_ and the base64 of 24 to 64 bytes"))?;
        let cursor = Some(&params["cursor"]).filter(|it| !it.is_null()).map(|cursor| {
            let serial = cursor.as_str().and_then(|digits| digits.parse().ok());
            serial.ok_or_else(|| must("cursor", "one that an event or a subscription gave"))
        });
        Ok(Self { url, secret, signer, cursor: cursor.transpose()? })
    }
}

fn check_name(params: &Value) -> Result<(), Fault> {
    if params["name"] == EVENT_NAME { Ok(()) } else { Err(must("name", EVENT_NAME)) }
}

fn url_in(params: &Value) -> &str {
    params["delivery"]["url"].as_str().unwrap_or_default()
}

fn must(field: &str, rule: &str) -> Fault {
    Fault::params(format!("{field} must be {rule}."))
}

fn unverified(reason: &'static str) -> Failure {
    let message = "The callback must answer the verification with a 2xx and the same challenge.";
    Failure::Reasoned(Fault(Code::CallbackUnverified, message.to_owned()), reason)
}
