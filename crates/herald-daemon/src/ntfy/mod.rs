//! Takes what is published to an ntfy server, as the app `ntfy.<topic>`.
//!
//! Nothing is lost in silence. What would change a message's meaning or its reach is refused, as an
//! ntfy server without that feature would; a lesser part is left out and named in `warnings`.

pub(crate) mod actions;
mod banner;
mod credential;
mod delay;
mod fields;
mod message;
mod refusal;

use std::sync::Arc;

use herald_api::operation::{Access, Request};
use herald_api::{AppId, Error, ErrorCode, limits};
use herald_core::{Delivery, Erasure, Input, Key};
use hyper::Method;
use hyper::body::{Bytes, Incoming};
use hyper::http::request::Parts;
use uuid::Uuid;

use self::fields::Fields;
use self::message::{Message, check_name};
use self::refusal::Refusal;
use crate::handlers::{self, Call, Copies};
use crate::http::{self, Line, Response};
use crate::shared::Shared;
use crate::tasks::off_thread;
use crate::{clock, pictures};

const ROOT: &str = "/ntfy";
/// Twice the longest body, since JSON may escape it.
const LARGEST_JSON: usize = 2 * limits::BODY;
const PREFIX: &str = "ntfy.";
/// Some senders make a topic for each job, and must not crowd out the rest of Herald's apps.
const MOST_TOPICS: usize = 32;
const ID_LENGTH: usize = 12;

/// The path that an ntfy server would have seen, if the request is one for it.
pub(crate) fn path_in(head: &Parts) -> Option<&str> {
    let path = head.uri.path();
    let below_root = path.strip_prefix(ROOT).filter(|it| it.is_empty() || it.starts_with('/'));
    // Apprise cannot be given a base path. It posts JSON to `/`, and a file to `/TOPIC?filename=`.
    let is_upload = || path.rfind('/') == Some(0) && fields::in_query(head, "filename").is_some();
    below_root.or((head.method == Method::POST && (path == "/" || is_upload())).then_some(path))
}

pub(crate) async fn respond(
    path: &str,
    head: &Parts,
    body: Incoming,
    shared: &Arc<Shared>,
    line: &Line,
) -> Response {
    let outcome = async {
        let token = credential::token_in(head);
        let sender = token.as_deref().and_then(|token| shared.senders.holder_of(token));
        let caller = http::identify(head, token.as_deref(), &shared.credentials, sender.as_ref())?;
        caller.check(Access::Sender).map_err(|error| error.with_hint(credential::HOW_TO_SEND))?;
        let message = route(path, body, Call { shared, caller, head, session: None, line }).await?;
        Ok::<_, Refusal>(http::json(&message)?)
    };
    outcome.await.unwrap_or_else(Refusal::into_response)
}

async fn route(path: &str, body: Incoming, call: Call<'_>) -> Result<Message, Refusal> {
    let segments: Vec<_> = path.split_terminator('/').skip(1).collect();
    let (topic, sequence_id) = match (call.head.method.as_str(), &segments[..]) {
        ("POST" | "PUT", []) => {
            let mut fields = Fields::of(call.head);
            let topic = fields.add_json(&http::read(body, LARGEST_JSON).await?)?;
            return publish(address(&topic, None, call)?, &fields, Bytes::new(), call).await;
        }
        ("POST" | "PUT", &[topic]) | ("GET", &[topic, "publish" | "send" | "trigger"]) => {
            (topic, None)
        }
        ("POST" | "PUT", &[topic, id]) => (topic, Some(id)),
        ("PUT", &[topic, id, "clear" | "read"]) => return clear(topic, id, call).await,
        ("DELETE", &[topic, id]) => return delete(topic, id, call).await,
        _ => {
            let hint = "Herald only takes messages: POST /ntfy/TOPIC[/ID], \
                        PUT /ntfy/TOPIC/ID/clear or DELETE /ntfy/TOPIC/ID.";
            return Err(Error::new(ErrorCode::UnknownRoute, "page not found")
                .with_hint(hint)
                .into());
        }
    };
    let message = address(topic, sequence_id, call)?;
    let body = http::read(body, limits::PICTURE_FILE).await?;
    publish(message, &Fields::of(call.head), body, call).await
}

/// An empty message, if the caller may send to that topic.
fn address(topic: &str, sequence_id: Option<&str>, call: Call<'_>) -> Result<Message, Refusal> {
    check_name("topic", topic, refusal::TOPIC)?;
    sequence_id.iter().try_for_each(|id| check_name("sequence_id", id, refusal::SEQUENCE_ID))?;
    let message = Message {
        id: Uuid::new_v4().simple().to_string()[..ID_LENGTH].to_owned(),
        sequence_id: sequence_id.map(str::to_owned),
        time: clock::now().wall.epoch_millis() / 1000,
        topic: topic.to_owned(),
        ..Message::default()
    };
    let app = app_for(topic);
    let hint = format!("Make one for this topic: herald token create --app {app}");
    call.check_app(&app).map_err(|error| error.with_hint(hint))?;
    Ok(message)
}

fn app_for(topic: &str) -> AppId {
    format!("{PREFIX}{topic}").into()
}

/// As in ntfy, a message that names no sequence begins one under its own id.
async fn key_of(message: &Message, call: Call<'_>) -> Result<Key, Error> {
    let Message { topic, sequence_id, id, .. } = message;
    let (id, app) = (sequence_id.as_ref().unwrap_or(id), app_for(topic));
    let own = app.clone();
    let has_room = call.shared.engine.inspect(move |center, _| {
        let topics = || center.apps().into_iter().filter(|it| it.app.as_str().starts_with(PREFIX));
        center.profile(&own).is_some() || topics().count() < MOST_TOPICS
    });
    Ok(match call.sender().is_some() || has_room.await? {
        true => Key { app, id: id.as_str().into() },
        false => Key { app: app_for("other"), id: format!("{topic}.{id}").into() },
    })
}

async fn publish(
    mut message: Message,
    fields: &Fields,
    body: Bytes,
    call: Call<'_>,
) -> Result<Message, Refusal> {
    let due = message.read(fields, &clock::now())?;
    let is_picture = message.read_body(&body, fields.get(fields::FILENAME))?;
    let (Key { app, id }, provenance) = (key_of(&message, call).await?, call.provenance());
    let (notification, mut warnings) = banner::of(&message, app, provenance.is_confined());
    let mut notification = notification
        .admit()
        .map_err(|it| it.renaming(&[("url", "click"), ("subtitle", "tags")]))?;
    let mut copies = Copies::default();
    if is_picture {
        let picture = off_thread(move || Ok(pictures::data_uri(&body))).await?;
        copies = Copies::of_picture(picture, &mut notification);
    }
    let has_image = notification.image.is_some();
    let key = Key { app: notification.app.clone(), id: id.clone() };
    let delivery = Delivery { provenance, due, ..Delivery::new(id, notification) };
    handlers::deliver(delivery, copies, call.shared).await?;
    if has_image && lacks_picture(key, call.shared).await {
        warnings.push("the picture was left out; Herald's log says why".to_owned());
    }
    for warning in &warnings {
        // Few senders read the reply.
        tracing::warn!("of a message to the ntfy topic {}, {warning}", message.topic);
    }
    message.warnings = warnings;
    Ok(message)
}

async fn lacks_picture(key: Key, shared: &Shared) -> bool {
    let record = shared.readers.read(move |database| database.record_of(&key)).await;
    matches!(record, Ok(Some(record)) if record.image_path.is_none())
}

async fn clear(topic: &str, id: &str, call: Call<'_>) -> Result<Message, Refusal> {
    let message = Message { event: "message_clear", ..address(topic, Some(id), call)? };
    call.shared.engine.apply(call.confine(Input::Dismiss(key_of(&message, call).await?))).await?;
    Ok(message)
}

async fn delete(topic: &str, id: &str, call: Call<'_>) -> Result<Message, Refusal> {
    let mut message = Message { event: "message_delete", ..address(topic, Some(id), call)? };
    let key = key_of(&message, call).await?;
    let input = if call.sender().is_some() {
        message.warnings.push("History keeps it, since a sender token cannot erase".to_owned());
        call.confine(Input::Dismiss(key))
    } else {
        Input::Erase(Erasure::One(key))
    };
    call.shared.engine.apply(input).await?;
    Ok(message)
}
