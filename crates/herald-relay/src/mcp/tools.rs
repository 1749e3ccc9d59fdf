//! The four tools, each of which is one of an agent's routes.

use std::time::Duration;

use herald_api::limits::excerpt;
use herald_api::relay::{Payload, ProblemCode};
use herald_api::rpc::{self, Fault};
use serde_json::{Value, json};

use super::Failure;
use crate::routes::agent::{self, Agent};

const DEFAULT_WAIT_SECONDS: f64 = 30.0;
/// Under the minute after which many clients give up on a call.
const LONGEST_WAIT_SECONDS: f64 = 55.0;

pub(super) fn list() -> Value {
    let id = json!({"type": "string", "description": "As send_notification returned it."});
    let seconds = json!({
        "type": "integer",
        "minimum": 0,
        "maximum": LONGEST_WAIT_SECONDS as u64,
        "default": DEFAULT_WAIT_SECONDS as u64,
    });
    let about_one = |properties| {
        json!({
            "type": "object",
            "properties": properties,
            "required": ["notificationId"],
            "additionalProperties": false,
        })
    };
    json!({"tools": [
        tool(
            "send_notification",
            "Send a notification to the user's desktop",
            "Show a banner on the person's desktop when you finish, fail or need them. It is queued \
             while the desktop is offline. To ask something, give choices or set expectReply, then \
             call wait_for_reply with the notificationId that this returns.",
            Payload::schema(),
        ),
        tool(
            "get_receipt",
            "Get delivery receipts",
            "Find out whether a notification that you sent is still queued, or was displayed, \
             spoken, replied to, dismissed or suppressed.",
            about_one(json!({"notificationId": id})),
        ),
        tool(
            "wait_for_reply",
            "Wait for the user's reply",
            "Wait for the person's answer to a notification that you sent. timedOut means not yet: \
             call again. dismissed means that they closed it without answering.",
            about_one(json!({"notificationId": id, "timeoutSeconds": seconds})),
        ),
        tool(
            "herald_status",
            "Is the user's desktop reachable",
            "Find out whether the desktop is online, and whether its quiet hours are on.",
            json!({"type": "object", "properties": {}, "additionalProperties": false}),
        ),
    ]})
}

fn tool(name: &str, title: &str, description: &str, schema: Value) -> Value {
    let only_reads = name != "send_notification";
    json!({
        "name": name,
        "title": title,
        "description": description,
        "inputSchema": schema,
        "annotations": {
            "title": title,
            "readOnlyHint": only_reads,
            "idempotentHint": only_reads,
            "destructiveHint": false,
            "openWorldHint": false,
        },
    })
}

pub(super) async fn call(params: &mut Value, agent: &Agent) -> Result<Value, Failure> {
    let arguments = rpc::take_arguments(params)?;
    let id = arguments.get("notificationId").and_then(Value::as_str).filter(|id| !id.is_empty());
    let outcome = match (rpc::text_param(params, "name")?, id) {
        ("send_notification", _) => {
            let size = json!(arguments).to_string().len();
            agent.notify(agent::admit(arguments, size, &agent.node.limits())).await
        }
        ("herald_status", _) => agent.status().await,
        ("get_receipt", Some(id)) => agent.receipt(id).await,
        ("wait_for_reply", Some(id)) => {
            agent.reply(id, wait(arguments.get("timeoutSeconds"))).await
        }
        ("get_receipt" | "wait_for_reply", None) => {
            agent.vouch().await?;
            return Ok(json!({"content": text("notificationId is required"), "isError": true}));
        }
        (name, _) => return Err(Fault::params(format!("unknown tool: {}", excerpt(name))).into()),
    };
    match outcome {
        Ok(body) => Ok(structured(body)),
        Err(problem) if problem.error == ProblemCode::Unauthorized => Err(problem.into()),
        Err(problem) => {
            let mut result = structured(json!(problem));
            result["isError"] = true.into();
            Ok(result)
        }
    }
}

fn wait(seconds: Option<&Value>) -> Duration {
    let seconds = seconds.and_then(Value::as_f64).unwrap_or(DEFAULT_WAIT_SECONDS);
    Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_WAIT_SECONDS))
}

fn structured(body: Value) -> Value {
    json!({"content": text(&body.to_string()), "structuredContent": body})
}

fn text(text: &str) -> Value {
    json!([{"type": "text", "text": text}])
}
