//! What a phone may ask of its desktop's mailbox.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::{only, wait_in, wrong_method};
use crate::Result;
use crate::credentials::Credential;
use crate::error::not_found;
use crate::http::response::{self, ok};
use crate::http::{Call, Response};
use crate::mailbox::{Application, Mailbox, Phone};
use crate::node::Node;
use crate::push::Offer;
use crate::signals::Topic;

/// A caller whose token each call has yet to check.
struct Caller {
    node: Arc<Node>,
    credential: Credential,
}

pub(super) async fn pair(call: &mut Call) -> Result<Response> {
    only(call, "POST")?;
    let application: Application = call.json().await?;
    Ok(response::json(201, &call.node.transact(|tx| application.redeem(tx)).await?))
}

pub(super) async fn respond(call: &mut Call, path: &[&str]) -> Result<Response> {
    let caller = Caller { node: call.node.clone(), credential: call.phone()? };
    let item = path.get(1).copied().unwrap_or_default().to_owned();
    match (call.method(), path) {
        ("GET", ["state"]) => caller.state(call.query().text("after"), wait_in(call)).await,
        ("GET", ["items", _]) => {
            caller
                .serve(move |it, phone| {
                    phone.count_read(it.tx.now)?;
                    it.entry(phone, &item)
                })
                .await
        }
        ("PUT", ["items", _, "answer"]) => {
            let submission = call.json().await;
            caller.serve(move |it, phone| it.take_answer(phone, &item, submission?)).await
        }
        ("PUT", ["push"]) => {
            let (offer, origin) = (call.json::<Offer>().await, call.origin());
            caller
                .serve(|it, phone| {
                    let subscription = offer?.accept(origin, &it.tx.limits)?;
                    it.subscribe_phone(phone, Some(subscription)).map(|()| json!({"hasPush": true}))
                })
                .await
        }
        ("DELETE", ["push"]) => {
            caller
                .serve(|it, phone| {
                    it.subscribe_phone(phone, None).map(|()| json!({"hasPush": false}))
                })
                .await
        }
        ("DELETE", []) => {
            caller
                .serve(|it, phone| it.unpair_phone(phone).map(|()| json!({"unpaired": true})))
                .await
        }
        _ => {
            let refusal = methods_of(path).map_or_else(|| not_found("route"), wrong_method);
            caller.serve(|_, _| Err::<(), _>(refusal)).await
        }
    }
}

fn methods_of(path: &[&str]) -> Option<&'static str> {
    match path {
        ["state"] | ["items", _] => Some("GET"),
        ["items", _, "answer"] => Some("PUT"),
        ["push"] => Some("PUT or DELETE"),
        [] => Some("DELETE"),
        _ => None,
    }
}

impl Caller {
    async fn in_mailbox<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Mailbox, &mut Phone) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let credential = self.credential.clone();
        self.node.transact(move |tx| Mailbox::of_phone(tx, &credential, work)).await
    }

    async fn serve<T: Serialize + Send + 'static>(
        &self,
        work: impl FnOnce(&mut Mailbox, &mut Phone) -> Result<T> + Send + 'static,
    ) -> Result<Response> {
        self.in_mailbox(work).await.map(ok)
    }

    /// Waits for the state to leave the revision `seen`, and is empty if it does not.
    async fn state(&self, seen: &str, wait: Duration) -> Result<Response> {
        let Node { clock, signals, metrics, stopping, .. } = &*self.node;
        let deadline = clock.now().plus(wait);
        let mut news = signals.listen(Topic::phones(&self.credential.device));
        let mut counted_wait = None;
        loop {
            let (seen, is_first) = (seen.to_owned(), counted_wait.is_none());
            let read = self.in_mailbox(move |it, phone| {
                if is_first {
                    phone.count_read(it.tx.now)?;
                }
                Ok((it.phone_state(phone, &seen)?, it.next_phone_lapse()))
            });
            let (state, lapse) = read.await?;
            if let Some(state) = state {
                return Ok(ok(state));
            }
            if clock.now() >= deadline || *stopping.borrow() {
                return Ok(response::file(204, "application/json", ""));
            }
            counted_wait.get_or_insert_with(|| metrics.waits.hold());
            tokio::select! {
                () = news.raised() => {}
                () = clock.sleep_until(lapse.map_or(deadline, |it| it.min(deadline))) => {}
                () = self.node.stopped() => {}
            }
        }
    }
}
