//! The road of every call, whichever way it came in: check, limit, confirm, send, record.

use std::sync::Arc;

use herald_api::{Actor, CallOutcome, CallResult, Error, limits};
use herald_core::Ruling;
use herald_tools::{Arguments, Call, Checked, Refusal, Sent, Tool};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::Traffic;
use crate::shared::Shared;
use crate::tasks::{off_thread, to_the_end};
use crate::{clock, petitions};

pub(crate) struct Invocation {
    pub(crate) tool: Arc<Tool>,
    pub(crate) arguments: Arguments,
    pub(crate) actor: Actor,
    /// The id of the gateway key that it came with.
    pub(crate) key: Option<String>,
    pub(crate) is_test: bool,
}

struct Journey {
    invocation: Invocation,
    call: Arc<Call>,
    traffic: Arc<Traffic>,
    shared: Arc<Shared>,
}

impl Invocation {
    pub(crate) async fn run(self, shared: &Arc<Shared>) -> Result<CallResult, Error> {
        self.send(shared).await.map(|sent| sent.result)
    }

    /// A caller that hangs up takes back its prompt. A request that has left is seen through.
    pub(crate) async fn send(self, shared: &Arc<Shared>) -> Result<Sent, Error> {
        let traffic = shared.workspaces.live(&self.tool.workspace)?.traffic;
        let (tool, master_key) = (self.tool.clone(), shared.master_key.clone());
        let open = move || Ok(Arc::new(Call::new(tool, &master_key.keeper())));
        let call = if self.tool.has_secrets() { off_thread(open).await } else { open() }?;

        let journey = Journey { invocation: self, call, traffic, shared: shared.clone() };
        let (_present, hung_up) = oneshot::channel();
        to_the_end(async move {
            let sent = tokio::select! {
                sent = journey.send(hung_up) => sent.unwrap_or_else(Sent::from),
                () = journey.shared.stopped() => cut_short(),
            };
            Ok(journey.record(sent).await)
        })
        .await
    }
}

impl Journey {
    async fn send(&self, hung_up: oneshot::Receiver<()>) -> Result<Sent, Refusal> {
        let Self { invocation: Invocation { tool, arguments, actor, .. }, call, traffic, shared } =
            self;
        let checked = tool.check(arguments, clock::now().wall)?;
        let request = call.render(&checked)?;
        let lane = traffic.lane(&tool.name);
        call.admit(&lane)?;

        let asks = !actor.is_person() && (tool.definition().confirm || !tool.is_enabled());
        if asks {
            let _asking = traffic.turn_to_ask()?;
            tokio::select! {
                confirmed = self.confirm(&checked) => confirmed?,
                _ = hung_up => return Err(denied("the caller left before the person answered")),
            }
        }
        // What has waited for the person, or for its service's pace, should not have to again.
        let waits = asks || tool.definition().is_alert();
        let clearance = || async {
            let turn = traffic.turn_to_send(waits).await?;
            self.check_still_allowed().map(|()| turn)
        };
        let own_ports = [shared.port.number()].into_iter().chain(shared.inbound_port.number());
        let began = Instant::now();
        let mut sent = call.send(&checked, request, &lane, own_ports.collect(), clearance).await?;
        sent.result.duration_ms = began.elapsed().as_millis() as u64;
        Ok(sent)
    }

    async fn confirm(&self, checked: &Checked) -> Result<(), Refusal> {
        let consent = self.call.confirmation(checked, &self.invocation.actor);
        let seconds = limits::CONFIRMATION_SECONDS;
        match petitions::ask(&self.shared, consent, Some(seconds as f64)).await? {
            Ruling::Allowed => Ok(()),
            Ruling::Denied => Err(denied("the person denied this call")),
            Ruling::Unanswered => {
                Err(denied(&format!("the prompt was closed, or had no answer in {seconds} s")))
            }
        }
    }

    fn check_still_allowed(&self) -> Result<(), Refusal> {
        let Invocation { tool, key, .. } = &self.invocation;
        let workspace = self.shared.workspaces.get(&tool.workspace);
        let workspace = workspace.map_err(|_| denied("the workspace has been deleted"))?;
        if !workspace.tools.get(&tool.name).is_some_and(|now| now.sends_as(tool)) {
            return Err(denied("the tool was changed or disabled while the call waited"));
        }
        let is_active = |id| workspace.keys.get(id).is_some_and(|key| key.is_active());
        if !key.as_ref().is_none_or(is_active) {
            return Err(denied("the key was revoked while the call waited"));
        }
        Ok(())
    }

    /// The result stands even if it cannot be recorded: an error would invite sending it twice.
    async fn record(self, mut sent: Sent) -> Sent {
        let Self { invocation, call, traffic, shared } = self;
        let Invocation { arguments, actor, key, is_test, .. } = invocation;
        if sent.attempts == 0 && !traffic.may_audit_refusal() {
            return sent;
        }
        let now = clock::now();
        let mut entry = call.audit_entry(actor, arguments, &sent, now.wall);
        entry.test = Some(is_test);
        let day = sent.has_left.then(|| clock::today(&now));
        let writing = shared.engine.write(move |database| {
            key.iter().try_for_each(|key| database.touch_key(&entry.workspace, key, entry.at))?;
            database.record_call(&entry, day)
        });
        match writing.await {
            Ok(id) => sent.result.audit_id = id,
            Err(error) => tracing::error!("a call of {} is not audited: {error}", call.tool().name),
        }
        sent
    }
}

fn denied(reason: &str) -> Refusal {
    Refusal::new(CallOutcome::Denied, reason)
}

fn cut_short() -> Sent {
    let reason = "Herald stopped during the call, which may or may not have been sent";
    Sent { has_left: true, ..Refusal::new(CallOutcome::NetworkError, reason).into() }
}
