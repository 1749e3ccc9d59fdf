//! The road of every call, whichever way it came in: check, limit, confirm, send, record.

use std::sync::Arc;

use herald_api::{Actor, CallOutcome, CallResult, Error, limits};
use herald_core::Ruling;
use herald_tools::{Arguments, Call, Checked, Refusal, Sent, Tool};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::Live;
use crate::shared::Shared;
use crate::tasks::{off_thread, to_the_end};
use crate::{clock, petitions};

pub(crate) struct Invocation {
    pub(crate) call: Arc<Call>,
    pub(crate) arguments: Arguments,
    pub(crate) actor: Actor,
    /// The id of the gateway key that it came with.
    pub(crate) key: Option<String>,
    pub(crate) is_test: bool,
}

pub(crate) async fn open(shared: &Shared, tool: Arc<Tool>) -> Result<Arc<Call>, Error> {
    let (master_key, may_block) = (shared.workspaces.master_key.clone(), tool.has_secrets());
    let open = move || Ok(Arc::new(Call::new(tool, &master_key.keeper())));
    if may_block { off_thread(open).await } else { open() }
}

/// A caller that hangs up takes back its prompt. A request that has left is seen through.
pub(crate) async fn run(shared: &Arc<Shared>, invocation: Invocation) -> Result<CallResult, Error> {
    let (shared, (_present, hung_up)) = (shared.clone(), oneshot::channel());
    to_the_end(async move {
        let sent = tokio::select! {
            sent = invocation.send(&shared, hung_up) => sent.unwrap_or_else(Sent::from),
            () = shared.stopped() => cut_short(),
        };
        Ok(invocation.record(sent, &shared).await)
    })
    .await
}

impl Invocation {
    async fn send(&self, shared: &Shared, hung_up: oneshot::Receiver<()>) -> Result<Sent, Refusal> {
        let (call, tool) = (&self.call, self.call.tool());
        let Live { traffic, .. } = shared.workspaces.live(&tool.workspace)?;
        let checked = call.check(&self.arguments, clock::now().wall)?;
        let request = call.render(&checked)?;
        let lane = traffic.lane(&tool.name);
        call.admit(&lane)?;

        let asks = !self.actor.is_person() && (tool.definition().confirm || !tool.is_enabled());
        let _turn = if asks {
            let _asking = traffic.turn_to_ask()?;
            tokio::select! {
                confirmed = self.confirm(&checked, shared) => confirmed?,
                _ = hung_up => return Err(denied("the caller left before the person answered")),
            }
            traffic.wait_to_send().await
        } else {
            Some(traffic.turn_to_send()?)
        };
        self.check_still_allowed(shared)?;

        let own_ports = [shared.port.number()].into_iter().chain(shared.inbound_port.number());
        let began = Instant::now();
        let mut sent = call.send(&checked, request, &lane, own_ports.collect()).await;
        sent.result.duration_ms = began.elapsed().as_millis() as u64;
        Ok(sent)
    }

    async fn confirm(&self, checked: &Checked, shared: &Shared) -> Result<(), Refusal> {
        let (consent, seconds) =
            (self.call.confirmation(checked, &self.actor), limits::CONFIRMATION_SECONDS);
        match petitions::ask(shared, consent, Some(seconds as f64)).await? {
            Ruling::Allowed => Ok(()),
            Ruling::Denied => Err(denied("the person denied this call")),
            Ruling::Unanswered => {
                Err(denied(&format!("the prompt was closed, or had no answer in {seconds} s")))
            }
        }
    }

    fn check_still_allowed(&self, shared: &Shared) -> Result<(), Refusal> {
        let tool = self.call.tool();
        let workspace = shared.workspaces.get(&tool.workspace)?;
        if !workspace.tools.get(&tool.name).is_some_and(|now| now.sends_as(tool)) {
            return Err(denied("the tool was changed or disabled while the call waited"));
        }
        let is_active = |id| workspace.keys.get(id).is_some_and(|key| key.is_active());
        if !self.key.as_ref().is_none_or(is_active) {
            return Err(denied("the key was revoked while the call waited"));
        }
        Ok(())
    }

    /// The result stands even if it cannot be recorded: an error would invite sending it twice.
    async fn record(self, sent: Sent, shared: &Shared) -> CallResult {
        let Self { call, arguments, actor, key, is_test } = self;
        let now = clock::now();
        let mut entry = call.audit_entry(actor, arguments, &sent, now.wall);
        entry.test = Some(is_test);
        let day = clock::today(&now);
        let writing = shared.engine.write(move |database| {
            key.iter().try_for_each(|key| database.touch_key(&entry.workspace, key, entry.at))?;
            database.record_call(&entry, day)
        });
        let mut result = sent.result;
        match writing.await {
            Ok(id) => result.audit_id = id,
            Err(error) => tracing::error!("a call of {} is not audited: {error}", call.tool().name),
        }
        result
    }
}

fn denied(reason: &str) -> Refusal {
    Refusal::new(CallOutcome::Denied, reason)
}

fn cut_short() -> Sent {
    let reason = "Herald stopped during the call, which may or may not have been sent";
    Refusal::new(CallOutcome::NetworkError, reason).into()
}
