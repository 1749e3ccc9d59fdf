//! A delivery to a webhook: checked, stored, and only then acknowledged and announced.

use std::sync::Arc;

use herald_api::{App, AppId, Error, ErrorCode, Notification, Webhook, limits};
use herald_core::{Delivery, Input, Registration};
use herald_tools::{Arrival, Hook, Received};
use hyper::Method;
use hyper::body::{Bytes, Incoming};
use hyper::header::RETRY_AFTER;
use hyper::http::request::Parts;
use serde_json::json;

use crate::clock;
use crate::http::{self, Response};
use crate::shared::Shared;
use crate::store::Filed;
use crate::tasks::{off_thread, to_the_end};

pub(crate) async fn receive(
    token: &str,
    head: &Parts,
    body: Incoming,
    shared: &Arc<Shared>,
) -> Result<Response, Error> {
    let mut all = shared.workspaces.all().into_iter();
    let found = all.find_map(|live| Some((live.workspace.hook_for(token)?.clone(), live)));
    let (hook, live) = found.ok_or_else(unknown)?;
    if head.method != Method::POST {
        let refusal = Error::new(ErrorCode::MethodNotAllowed, "method not allowed");
        return Err(refusal.with_hint("Use POST."));
    }
    let (webhook, body) = (hook.view(), http::read(body, limits::REQUEST_BODY).await?);
    let verdict = judge(hook, head, body, shared).await;
    if let Err(wait) = live.traffic.admit_delivery(&webhook.id, verdict.is_ok()) {
        let mut response = http::failure(&Error::new(ErrorCode::TooMany, "too many deliveries"));
        response.headers_mut().insert(RETRY_AFTER, (wait.as_secs() + 1).into());
        return Ok(response);
    }
    match verdict {
        Ok(received) => {
            let (shared, name) = (shared.clone(), live.workspace.info.name.clone());
            to_the_end(async move { file(received, &webhook, &name, &shared).await }).await
        }
        Err(error) if error.code == ErrorCode::Unauthorized => {
            shared
                .engine
                .write(move |it| it.count_rejection(&webhook.workspace, &webhook.id))
                .await?;
            Err(error)
        }
        // The cause is for the person. The sender is a stranger, who need only try again.
        Err(error) => {
            tracing::warn!("the webhook {:?} cannot check deliveries: {error}", webhook.name);
            Err(Error::new(ErrorCode::Unavailable, "this webhook's secret cannot be read")
                .with_hint("Herald's log has the cause."))
        }
    }
}

async fn judge(
    hook: Arc<Hook>,
    head: &Parts,
    body: Bytes,
    shared: &Shared,
) -> Result<Received, Error> {
    let (headers, master_key) = (head.headers.clone(), shared.master_key.clone());
    off_thread(move || {
        let header = |name: &str| headers.get(name)?.to_str().ok();
        let arrival = Arrival { header: &header, body: &body, at: clock::now().wall };
        hook.receive(&arrival, &master_key.keeper())
    })
    .await
}

async fn file(
    received: Received,
    webhook: &Webhook,
    workspace_name: &str,
    shared: &Arc<Shared>,
) -> Result<Response, Error> {
    let title = received.item.title.clone();
    match shared.engine.write(move |it| it.file_in_inbox(&received)).await?.ok_or_else(unknown)? {
        Filed::Repeat(id) => http::json(&json!({"ok": true, "id": id, "duplicate": true})),
        Filed::New(id) => {
            shared.workspaces.arrivals.send_replace(());
            if webhook.notify
                && let Err(error) = announce(id, title, webhook, workspace_name, shared).await
            {
                tracing::warn!("could not show a banner for the Inbox: {error}");
            }
            http::json_with(202, &json!({"ok": true, "id": id}))
        }
    }
}

/// A title is plain text, where a body's Markdown would let the sender plant a link.
async fn announce(
    id: i64,
    title: String,
    webhook: &Webhook,
    workspace_name: &str,
    shared: &Arc<Shared>,
) -> Result<(), Error> {
    let app = AppId::from(format!("inbox.{}", webhook.workspace));
    let mut notification = Notification::new(app.clone(), &title);
    notification.subtitle = Some(webhook.name.clone()).filter(|name| *name != title);
    let name = Some(format!("Inbox ({workspace_name})"));
    let unknown_app = shared.engine.inspect(|it, _| it.profile(&app).is_none().then_some(app));
    if let Some(app) = unknown_app.await? {
        let registration = Registration { app: App::new(app, name), icon: None, opens: None };
        shared.engine.tell(Input::Register(Box::new(registration)));
    }
    let delivery = Delivery::new(format!("item-{id}").into(), notification);
    crate::handlers::deliver(delivery, Default::default(), shared).await.map(drop)
}

fn unknown() -> Error {
    Error::new(ErrorCode::NotFound, "no such webhook")
        .with_hint("It may be disabled, or have a new address.")
}
