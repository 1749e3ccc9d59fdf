//! All that is stored of a session.

use herald_api::provenance::{Hook, Provenance};
use herald_api::{AppId, HeldReason, Hold, PutSession, SessionState, Terminal, Time};
use serde::{Deserialize, Serialize};

use super::prompts::Prompts;
use crate::Now;

const APP_WITHOUT_IDENTITY: &str = "agent.mcp";

/// The holder of a sender token.
#[derive(Clone, Debug, PartialEq)]
pub struct Sender {
    pub token: String,
    pub app: AppId,
    /// Stands in for a host that it does not report.
    pub name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tracked {
    pub id: String,
    pub(super) app: AppId,
    pub(super) state: SessionState,
    pub(super) since: Time,
    /// The sender token that reports it.
    pub(crate) token: Option<String>,
    pub(super) client: Option<String>,
    pub(super) project: Option<String>,
    pub(super) cwd: Option<String>,
    pub(super) host: Option<String>,
    pub(super) terminal: Option<Terminal>,
    pub(crate) process: Option<String>,
    /// The id by which its hooks know it, which is not its own if its MCP server came first.
    pub(super) hook_id: Option<String>,
    pub(super) turn: Turn,
    /// Why its latest status was not shown.
    pub(super) held: Option<HeldReason>,
    #[serde(skip)]
    pub(super) number: u32,
}

/// What hooks have told since the last prompt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Turn {
    pub(super) began_at: Option<Time>,
    pub(super) prompts: Prompts,
    pub(super) last_words: Option<String>,
    /// Whether work goes on in the background while the agent itself is idle.
    pub(super) is_paused: bool,
    /// The `turn` of the event that ended it.
    pub(super) ended_as: Option<String>,
}

impl Tracked {
    pub(super) fn new(id: &str, now: &Now) -> Self {
        Self {
            id: id.to_owned(),
            app: APP_WITHOUT_IDENTITY.into(),
            state: SessionState::Working,
            since: now.wall,
            token: None,
            client: None,
            project: None,
            cwd: None,
            host: None,
            terminal: None,
            process: None,
            hook_id: None,
            turn: Turn::default(),
            held: None,
            number: 0,
        }
    }

    pub(super) fn learn(&mut self, mut facts: PutSession, sender: Option<Sender>) {
        if let Some(Sender { token, app, name }) = sender {
            (self.token, facts.app, facts.terminal) = (Some(token), Some(app), None);
            self.host = self.host.take().or(name);
        }
        if let Some(app) = facts.app {
            self.app = app;
        }
        self.client = facts.client.or(self.client.take());
        self.project = facts.project.or(self.project.take());
        self.cwd = facts.cwd.or(self.cwd.take());
        self.host = facts.host.or(self.host.take());
        self.terminal = facts.terminal.or(self.terminal.take());
        self.process = facts.process.or(self.process.take());
    }

    pub(super) fn enter(&mut self, state: SessionState, now: &Now) {
        if state != self.state {
            (self.state, self.since, self.held) = (state, now.wall, None);
        }
    }

    pub(super) fn begin_turn(&mut self, now: &Now) {
        self.turn = Turn { began_at: Some(now.wall), ..Turn::default() };
        self.enter(SessionState::Working, now);
    }

    pub(super) fn end(&mut self, now: &Now) {
        self.turn = Turn::default();
        self.enter(SessionState::Ended, now);
    }

    /// It waits for exactly as long as a prompt is open.
    pub(super) fn follow_prompts(&mut self, now: &Now) {
        if self.turn.prompts.is_any_open() {
            self.enter(SessionState::Waiting, now);
        } else if self.state == SessionState::Waiting {
            self.enter(SessionState::Working, now);
        }
    }

    /// Of what its hooks show.
    pub(super) fn provenance(&self, hold: Option<Hold>) -> Provenance {
        Provenance {
            relay: None,
            session: Some(self.id.clone()),
            token: self.token.clone(),
            hook: Some(Hook { hold }),
        }
    }

    pub(super) fn is_live(&self) -> bool {
        self.state != SessionState::Ended
    }

    pub(super) fn belongs_to(&self, sender: Option<&Sender>) -> bool {
        self.token.as_ref() == sender.map(|sender| &sender.token)
    }
}
