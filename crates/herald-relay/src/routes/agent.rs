//! All that an agent's key can do, whether by these routes or as MCP's tools.

use std::sync::Arc;
use std::time::Duration;

use herald_api::relay::{Payload, Problem};
use serde_json::{Map, Value, json};

use super::{only, wait_in};
use crate::Result;
use crate::credentials::Credential;
use crate::http::{self, Call, Response, response};
use crate::limits::Limits;
use crate::mailbox::{Key, Mailbox, Record};
use crate::node::Node;
use crate::signals::Topic;

/// A caller whose credential each call has yet to check.
pub(crate) struct Agent {
    pub(crate) node: Arc<Node>,
    credential: Credential,
    origin: String,
}

pub(super) async fn respond(call: &mut Call, path: &[&str]) -> Result<Response> {
    let agent = Agent::of(call).await?;
    only(call, if path == ["notify"] { "POST" } else { "GET" })?;
    let body = match path {
        ["notify"] => {
            let limits = call.node.limits();
            let body = call.body(limits.body_bytes_with_icon()).await;
            let receipt = agent.notify(payload_in(body.as_deref(), &limits)).await?;
            let status = if receipt["duplicate"] == true { 200 } else { 202 };
            return Ok(response::json(status, &receipt));
        }
        ["receipts", id] => agent.receipt(id).await?,
        ["replies", id] => agent.reply(id, wait_in(call)).await?,
        _ => agent.status().await?,
    };
    Ok(response::ok(body))
}

fn payload_in(body: Result<&[u8], &Problem>, limits: &Limits) -> Result<Payload> {
    let too_large = || http::too_large(limits.body_bytes());
    let body =
        body.map_err(|it| if it.error.status() == 413 { too_large() } else { it.clone() })?;
    match http::parse_object(body) {
        Ok(members) => admit(members, body.len(), limits),
        Err(_) if body.len() > limits.body_bytes() => Err(too_large()),
        Err(problem) => Err(problem),
    }
}

/// `size` is that of the JSON that the members came in. An inline icon has a limit of its own.
pub(crate) fn admit(
    mut members: Map<String, Value>,
    mut size: usize,
    limits: &Limits,
) -> Result<Payload> {
    if members.get("icon").and_then(Value::as_str).is_some_and(|it| it.starts_with("data:")) {
        let icon = members.remove_entry("icon");
        size = json!(members).to_string().len();
        members.extend(icon);
    }
    if size > limits.body_bytes() {
        return Err(http::too_large(limits.body_bytes()));
    }
    Payload::admit(members)
}

impl Agent {
    pub(crate) async fn of(call: &Call) -> Result<Self> {
        let agent =
            Self { node: call.node.clone(), credential: call.agent()?, origin: call.origin() };
        if call.may_have_large_body() {
            agent.in_mailbox(|_, _| Ok(())).await?;
        }
        Ok(agent)
    }

    /// Checks the credential, and counts no request.
    pub(crate) async fn in_mailbox<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Mailbox, &mut Key) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let credential = self.credential.clone();
        self.node.transact(move |tx| Mailbox::of_agent(tx, &credential, work)).await
    }

    /// Counts a request too, if the day's budget has room for it.
    pub(crate) async fn serve<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Mailbox, &mut Key) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let budgeted = |mailbox: &mut Mailbox, key: &mut Key| {
            mailbox.check_budget()?;
            mailbox.count_request();
            work(mailbox, key)
        };
        self.in_mailbox(budgeted).await
    }

    /// For a request that needs nothing else of the mailbox. It is counted, whatever the budget.
    pub(crate) async fn vouch(&self) -> Result<()> {
        let count = |mailbox: &mut Mailbox, _: &mut Key| {
            mailbox.count_request();
            Ok(())
        };
        self.in_mailbox(count).await
    }

    /// What is wrong with the payload is told only to a caller whose key is good.
    pub(crate) async fn notify(&self, payload: Result<Payload>) -> Result<Value> {
        let origin = self.origin.clone();
        self.serve(move |mailbox, key| mailbox.accept(key, payload?, &origin)).await
    }

    pub(crate) async fn status(&self) -> Result<Value> {
        self.serve(|mailbox, _| mailbox.reachability()).await.map(|it| json!(it))
    }

    pub(crate) async fn receipt(&self, id: &str) -> Result<Value> {
        self.read(id).await.map(|(record, _)| record.receipt())
    }

    /// Also gives whether the day's allowance has room for a wait.
    async fn read(&self, id: &str) -> Result<(Record, bool)> {
        let (id, origin) = (id.to_owned(), self.origin.clone());
        let read = move |mailbox: &mut Mailbox, key: &mut Key| {
            key.count_read(mailbox.tx.now)?;
            Ok((mailbox.record_for(key, &id, &origin)?, mailbox.may_wait()))
        };
        self.serve(read).await
    }

    pub(crate) async fn reply(&self, id: &str, wait: Duration) -> Result<Value> {
        let Node { clock, signals, metrics, .. } = &*self.node;
        let deadline = clock.now().plus(wait);
        let (first, may_wait) = self.read(id).await?;
        if wait.is_zero() || !may_wait || first.ends_a_wait(&first) {
            return Ok(first.answer().into());
        }
        let _counted = metrics.waits.hold();
        let mut news = signals.listen(Topic::key(&self.credential.device, &first.key_id));
        let mut counted_until = deadline.minus(wait);
        loop {
            let now = clock.now().min(deadline);
            let held = now.since(std::mem::replace(&mut counted_until, now));
            let latest = self.read_again(id, held).await?;
            let mut answer = latest.answer();
            if latest.ends_a_wait(&first) {
                return Ok(answer.into());
            }
            // To the caller, a node that is stopping is a wait that has run out.
            if now == deadline || *self.node.stopping.borrow() {
                answer.insert("timedOut".to_owned(), true.into());
                return Ok(answer.into());
            }
            tokio::select! {
                () = news.raised() => {}
                () = clock.sleep_until(latest.expiry().map_or(deadline, |it| it.min(deadline))) => {}
                () = self.node.stopped() => {}
            }
        }
    }

    /// It is no new request, but the credential may have been revoked meanwhile.
    async fn read_again(&self, id: &str, held: Duration) -> Result<Record> {
        let (id, origin) = (id.to_owned(), self.origin.clone());
        let read = move |mailbox: &mut Mailbox, key: &mut Key| {
            mailbox.count_wait(held);
            mailbox.record_for(key, &id, &origin)
        };
        self.in_mailbox(read).await
    }
}
