//! What each client tells its hooks, and what it takes back from them.

mod decisions;
mod events;
mod payload;

use herald_api::ReportEvent;
use serde_json::Value;

use self::payload::Payload;
use crate::Client;

/// One call of the hook.
#[derive(Debug)]
pub struct HookCall {
    pub client: Client,
    /// To be reported in order, each once the last has been answered. Of their session, only `id` and
    /// `cwd` are filled in.
    pub reports: Vec<ReportEvent>,
    expects: Expectation,
}

/// What the client would do with the person's answer.
#[derive(Debug)]
enum Expectation {
    Nothing,
    Permission,
    /// Each of these two has the tool's input, which goes back with the answer.
    Plan(Value),
    Answers(Value),
    Prompt,
}

impl HookCall {
    /// `None` for input that cannot be read or is nothing to Herald. `named` is the client that this
    /// hook was set up for.
    pub fn read(input: &[u8], named: Option<Client>) -> Option<Self> {
        let payload = Payload::parse(input)?;
        let client = match (named, payload.client()) {
            // These two run Claude Code's hooks as well as their own.
            (Some(Client::ClaudeCode), apparent @ (Client::Cursor | Client::VsCode)) => apparent,
            (named, apparent) => named.unwrap_or(apparent),
        };
        let (reports, expects) = events::of(&payload, client)?;
        Some(Self { client, reports, expects })
    }
}
