//! `send_notification` and `dismiss`.

use herald_api::agent::{self, Agent};
use herald_api::operation::{Impact, Tool};
use herald_api::{AppId, Dismiss, DismissAll, Notification, NotificationId};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Composite, Outcome, typed};
use crate::arguments::{self, Arguments};
use crate::call::Call;
use crate::failure::Failure;
use crate::schema;

/// The fields of a notification that the tool spells out. Any other key is forwarded too.
const DECLARED: [&str; 18] = [
    "app",
    "title",
    "subtitle",
    "body",
    "id",
    "template",
    "buttons",
    "actionIds",
    "metadata",
    "image",
    "url",
    "group",
    "persistent",
    "timeout",
    "sound",
    "priority",
    "snooze",
    "reminder",
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SendNotification {
    #[serde(default)]
    fields: Arguments,
    #[serde(default)]
    allow_command_buttons: bool,
    #[serde(flatten)]
    notification: Arguments,
}

impl JsonSchema for SendNotification {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "SendNotification".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let notification = Notification::json_schema(generator).to_value();
        let mut properties = json!({
            "fields": {
                "type": "object",
                "description": "Values for the template. An agent's banner shows status (done, \
                    failed, waiting or question) and project, and offers to open link.",
            },
            "allowCommandButtons": {
                "type": "boolean",
                "description": "Must be true for a button or follow-up with a command, script or \
                    shortcut.",
            },
        });
        for name in DECLARED {
            properties[name] = notification["properties"][name].clone();
        }
        // A payload is any JSON, which no one `type` can say. It is accepted all the same.
        for owner in ["/buttons/items/properties", "/buttons/items/properties/reply/properties"] {
            if let Some(payload) =
                properties.pointer_mut(&format!("{owner}/callback/properties/payload"))
            {
                *payload = json!({"type": "object"});
            }
        }
        json_schema!({
            "type": "object",
            "properties": properties,
            "required": ["app"],
            "additionalProperties": true,
        })
    }
}

impl Composite for SendNotification {
    const TOOL: Tool = Tool::new(
        "send_notification",
        "Send a notification",
        Impact::Changes,
        "Show the person a banner, without taking their focus: when work finishes, fails or needs \
         their attention. Sending the same id again updates that banner in place. An agent's \
         banner has a Reply button; read the reply with wait_for_reply. To ask a question, use \
         ask_user instead. `held` in the result says why its banner or sound was kept from them.",
    )
    .defaulting_app();

    async fn run(self, call: &Call<'_>) -> Outcome {
        let Self { fields: mut body, allow_command_buttons, mut notification } = self;
        body.append(&mut notification);
        body.retain(|key, _| key != "fields" && key != "allowCommandButtons");
        arguments::normalize(&mut body, &schema::of::<Notification>())?;
        // Judged last, so that no other argument can carry one in.
        if !allow_command_buttons && runs_code(&body) {
            return Err(Failure::new(
                "Nothing was sent: a button or follow-up has a command, script or shortcut. Set \
                 allowCommandButtons to true if that is what you intend.",
            ));
        }
        let names_buttons = ["buttons", "actions", "actionIds"]
            .iter()
            .any(|key| body.get(*key).is_some_and(Value::is_array));
        let mut notification: Notification = typed(body)?;
        if !names_buttons && Agent::of_app(&notification.app).is_some() {
            notification.action_ids = Some(agent::ACTION_IDS.map(str::to_owned).into());
        }
        let app = notification.app.clone();

        let delivered = call.send(notification).await?;
        let mut result = json!({"sent": true, "id": delivered["id"], "app": app});
        if let Some(held) = delivered.get("held") {
            result["held"] = held.clone();
        }
        Ok(result)
    }
}

fn runs_code(body: &Arguments) -> bool {
    let buttons =
        ["buttons", "actions"].into_iter().filter_map(|key| body.get(key)?.as_array()).flatten();
    let follow_up = body.get("followUp").and_then(|follow_up| follow_up.get("action"));
    let code = buttons
        .chain(follow_up)
        .flat_map(|action| ["command", "script", "shortcut"].map(|key| &action[key]));
    code.filter_map(Value::as_str).any(|code| !code.trim().is_empty())
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct DismissSome {
    app: AppId,
    /// Closes this one notification.
    id: Option<NotificationId>,
    /// Closes the notifications of this group.
    group: Option<String>,
    /// Closes all of the app's notifications.
    #[serde(default)]
    all: bool,
}

impl Composite for DismissSome {
    const TOOL: Tool = Tool::new(
        "dismiss",
        "Dismiss banners",
        Impact::Removes,
        "Take down banners that no longer matter: give id, group or all. They stay in History. A \
         pending question that is taken down ends without an answer.",
    )
    .defaulting_app();

    async fn run(self, call: &Call<'_>) -> Outcome {
        let Self { app, id, group, all } = self;
        if let Some(id) = id {
            call.send(Dismiss::new(app.clone(), id.clone())).await?;
            return Ok(json!({"dismissed": id, "app": app}));
        }
        let result = match &group {
            Some(group) => json!({"dismissedGroup": group, "app": app}),
            None if all => json!({"dismissedAll": true, "app": app}),
            None => {
                return Err(Failure::new(
                    "Say what to dismiss: give 'id', 'group' or 'all': true.",
                ));
            }
        };
        let mut request = DismissAll::default();
        (request.app, request.group) = (Some(app), group);
        call.send(request).await?;
        Ok(result)
    }
}
