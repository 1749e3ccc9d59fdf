//! `send_notification` and `dismiss`.

use std::sync::LazyLock;

use herald_api::action::Action;
use herald_api::agent::{self, Agent};
use herald_api::operation::{Impact, Request, Tool};
use herald_api::{AppId, Dismiss, DismissAll, Notification, NotificationId};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Composite, Outcome, speech, typed};
use crate::arguments::{self, Arguments};
use crate::call::Call;
use crate::failure::Failure;
use crate::schema;

/// The fields of a notification that the tool spells out. Any other key is forwarded too.
const DECLARED: [&str; 20] = [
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
    "audio",
    "presentation",
];

static NOTIFICATION: LazyLock<Value> = LazyLock::new(schema::of::<Notification>);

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
        let mut properties = json!({
            "fields": {
                "type": "object",
                "description": "Values for the template. An agent's banner shows status (done, \
                    failed, waiting or question) and project, and offers to open link.",
            },
            "speak": speech::argument(generator),
            "allowCommandButtons": {
                "type": "boolean",
                "description": "Must be true for a button or follow-up with a command, script, \
                    shortcut or openApp path. The person is still asked before it runs.",
            },
        });
        for name in DECLARED {
            properties[name] = NOTIFICATION["properties"][name].clone();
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
         ask_user instead. `held` in the result says why its banner, sound or speech was kept from them.",
    )
    .defaulting_app();

    async fn run(self, call: &Call<'_>) -> Outcome {
        let Self { fields: mut body, allow_command_buttons, mut notification } = self;
        body.append(&mut notification);
        body.retain(|key, _| key != "fields" && key != "allowCommandButtons");
        normalize(&mut body)?;
        let names_buttons = ["buttons", "actions", "actionIds"]
            .iter()
            .any(|key| body.get(*key).is_some_and(Value::is_array));
        let mut notification: Notification = typed(body)?;
        if !names_buttons && Agent::of_app(&notification.app).is_some() {
            notification.action_ids = Some(agent::ACTION_IDS.map(str::to_owned).into());
        }
        send(notification, allow_command_buttons, call).await
    }
}

/// Gives the keys of a notification their types, wherever among the arguments they came from.
pub(super) fn normalize(body: &mut Arguments) -> Result<(), Failure> {
    arguments::normalize(body, &NOTIFICATION)?;
    for key in ["actions", "followUp", "speak"] {
        if let Some(value) = body.get_mut(key)
            && let Some(Ok(parsed @ (Value::Array(_) | Value::Object(_) | Value::Bool(_)))) =
                value.as_str().map(str::parse)
        {
            *value = parsed;
        }
    }
    Ok(())
}

/// Judges the notification in the form that the daemon gives it, so that no way of writing a button
/// can carry code past the check.
pub(super) async fn send(
    notification: Notification,
    allows_code: bool,
    call: &Call<'_>,
) -> Outcome {
    // The daemon refuses one that cannot be admitted, and says why.
    let admitted = notification.clone().admit().unwrap_or_else(|_| notification.clone());
    if !allows_code && runs_code(&admitted) {
        return Err(Failure::new(
            "Nothing was sent: a button or follow-up has a command, script, shortcut or the path \
             of a program. Set allowCommandButtons to true if that is what you intend.",
        ));
    }
    let app = notification.app.clone();
    Ok(receipt("sent", &app, &call.deliver(notification).await?))
}

/// What a tool says of a delivery. `deed` is the key that says it was done.
pub(super) fn receipt(deed: &str, app: &AppId, delivered: &Value) -> Value {
    let mut result = json!({deed: true, "id": delivered["id"], "app": app});
    if let Some(held) = delivered.get("held") {
        result["held"] = held.clone();
    }
    result
}

fn runs_code(notification: &Notification) -> bool {
    let buttons = notification.buttons.iter().flatten().map(Action::from);
    // A request of the caller's own making can do as much as a command.
    let in_buttons = buttons.flat_map(|it| {
        [it.command, it.script, it.shortcut, it.path, it.callback.and_then(|it| it.method)]
    });
    let follow_up = notification.follow_up.iter().filter_map(|it| it.action.clone());
    let in_follow_up = follow_up.flat_map(|it| [it.command, it.script, it.shortcut]);
    in_buttons.chain(in_follow_up).flatten().any(|code| !code.trim().is_empty())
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
