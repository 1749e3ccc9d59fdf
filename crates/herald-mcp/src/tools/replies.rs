//! `wait_for_reply`.

use herald_api::operation::{Impact, Request, Tool};
use herald_api::{AppId, NotificationId, WaitForReply};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{Composite, Outcome};
use crate::call::Call;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct AwaitReply {
    /// The id that send_notification returned.
    notification_id: NotificationId,
    /// The notification's app. With it, a reply that was already consumed is found too.
    app: Option<AppId>,
    /// 1 to 300. Default: 60.
    timeout_seconds: Option<f64>,
    /// Removes the reply from the queue. Default: true.
    consume: Option<bool>,
}

impl Composite for AwaitReply {
    const TOOL: Tool = Tool::new(
        "wait_for_reply",
        "Wait for a reply",
        Impact::Changes,
        "Wait for the person to reply to a notification sent with send_notification. If the result \
         says timedOut, call again; if it says ended, no reply will come. Many clients cut calls \
         off near 60 seconds, so prefer a timeoutSeconds of 50. To ask a question, use ask_user \
         instead.",
    )
    .defaulting_app();

    async fn run(self, call: &Call<'_>) -> Outcome {
        let mut request = WaitForReply::new(self.notification_id);
        (request.app, request.timeout, request.consume) =
            (self.app, self.timeout_seconds, self.consume);

        // A reply that is there already is taken in turn, before a later call can take or clear it.
        let mut look = request.clone();
        look.immediate = Some(true);
        let found = call.send(look).await?;
        if found["replied"] == true {
            return Ok(found);
        }
        let waited = call.wait(request.wait(), call.client().wait_for_reply(&request)).await?;
        Ok(json!(waited.map_err(|error| call.explain(error))?))
    }
}
