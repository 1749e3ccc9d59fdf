//! `herald hook`: what an agent's client runs at each of its events.
//!
//! It must never harm the agent. Whatever goes wrong, it prints nothing and succeeds, which every
//! client takes as no decision. So it reads its own arguments: a parser's usage error would block.

mod arguments;
#[cfg_attr(unix, path = "input_unix.rs")]
#[cfg_attr(not(unix), path = "input_other.rs")]
mod input;
mod waiting;

use std::io::{self, Read};
use std::panic;
use std::time::Duration;

use herald_agents::HookCall;
use herald_api::{ReportEvent, Reported};
use herald_client::Client;
use serde_json::Value;
use tokio::time::timeout;

pub(crate) use self::arguments::Arguments;
use crate::output::print;
use crate::{cli, session, signals};

const LARGEST_INPUT: u64 = 64 << 20;
/// For a client that writes its event and leaves the pipe open, or writes nothing.
const INPUT_PATIENCE: Duration = Duration::from_secs(3);
/// Under the second that Codex gives the end of a session.
const PATIENCE: Duration = Duration::from_millis(900);
/// A decision is worth a longer wait for a busy disk.
const PATIENCE_TO_ASK: Duration = Duration::from_secs(3);

pub(crate) fn run(arguments: Arguments) {
    panic::set_hook(Box::new(|_| {}));
    if let Ok(Some(decision)) = panic::catch_unwind(|| decide(arguments)) {
        _ = print(decision);
    }
}

fn decide(mut arguments: Arguments) -> Option<Value> {
    let input = arguments.take_input().or_else(|| input::within(INPUT_PATIENCE, read_event))?;
    let call = HookCall::read(&input, arguments.client().ok()?)?;
    let client = Client::new(arguments.location()?);
    client.location().check_running().ok()?;
    cli::runtime().ok()?.block_on(converse(&call, &client))
}

/// Reads on past the limit, or the client would find its pipe broken.
fn read_event(input: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut event = Vec::new();
    input.take(LARGEST_INPUT).read_to_end(&mut event)?;
    io::copy(input, &mut io::sink())?;
    Ok(event)
}

async fn converse(call: &HookCall, client: &Client) -> Option<Value> {
    let mut stop = std::pin::pin!(signals::stop_requested().ok()?);
    let mut own = session::of_agent(client, call.client.agent().app());
    own.client = Some(call.client.slug().to_owned());
    let mut questions = Vec::new();
    for report in &call.reports {
        let mut report = report.clone();
        let told = std::mem::replace(&mut report.session, own.clone());
        (report.session.id, report.session.cwd) = (told.id, told.cwd.or(own.cwd.clone()));
        let Reported { session, question, reply, .. } = send(&report, client).await?;
        if let Some(id) = reply {
            let reply = waiting::for_reply(session.app, id, client);
            return tokio::select! {
                reply = reply => call.resume(&reply?),
                () = stop => None,
            };
        }
        questions.push(waiting::for_answer(question?.id, client, &mut stop).await?);
    }
    call.decide(&questions)
}

async fn send(report: &ReportEvent, client: &Client) -> Option<Reported> {
    let is_asking = report.tool.is_some() || !report.choices.is_empty();
    let patience = if is_asking { PATIENCE_TO_ASK } else { PATIENCE };
    timeout(patience, client.call(report)).await.ok()?.ok()
}
