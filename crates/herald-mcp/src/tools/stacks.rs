//! `snooze` and `list_stacks`.

use herald_api::operation::{Impact, Tool};
use herald_api::{AppId, ListStacks, NotificationId, Snooze, Unsnooze};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Composite, Outcome};
use crate::call::Call;
use crate::failure::Failure;

/// A noisy sender's stack must not fill an agent's context.
const MOST_LISTED: usize = 100;

#[derive(Deserialize, JsonSchema)]
pub(super) struct SnoozeOrWake {
    app: AppId,
    id: NotificationId,
    /// 0.01 to 43200.
    minutes: Option<f64>,
    /// Brings a snoozed banner back now.
    #[serde(default)]
    cancel: bool,
}

impl Composite for SnoozeOrWake {
    const TOOL: Tool = Tool::new(
        "snooze",
        "Snooze a banner",
        Impact::Changes,
        "Hide a banner and have it come back, with its sound, after some minutes; or set cancel to \
         bring it back now.",
    )
    .defaulting_app();

    async fn run(self, call: &Call<'_>) -> Outcome {
        match self {
            Self { app, id, cancel: true, .. } => call.send(Unsnooze::new(app, id)).await,
            Self { app, id, minutes: Some(minutes), .. } => {
                call.send(Snooze::new(app, id, minutes)).await
            }
            _ => Err(Failure::new("Say for how long: give 'minutes', or 'cancel': true.")),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ShowStacks {
    /// Only the stacks that hold a banner of this app.
    app: Option<AppId>,
}

impl Composite for ShowStacks {
    const TOOL: Tool = Tool::new(
        "list_stacks",
        "List stacks",
        Impact::ReadOnly,
        "List the stacks of two or more banners that are up, each with its count and its newest \
         100 notifications. The person sees only the top one of a stack that is not expanded.",
    )
    .defaulting_app();

    async fn run(self, call: &Call<'_>) -> Outcome {
        let mut request = ListStacks::default();
        request.app = self.app;
        let mut listing = call.send(request).await?;
        let reshape = |stack: &mut Value| {
            let mut stack = std::mem::take(stack.as_object_mut()?);
            stack.remove("frame");
            let mut members = stack.remove("members")?;
            members.as_array_mut()?.truncate(MOST_LISTED);
            stack.insert("notifications".to_owned(), members);
            Some(stack)
        };
        let stacks: Vec<_> =
            listing["stacks"].as_array_mut().into_iter().flatten().filter_map(reshape).collect();
        Ok(json!({"count": stacks.len(), "stacks": stacks}))
    }
}
