//! What is known of each session, and whose it is.

use std::collections::BTreeMap;

use herald_api::{
    AppId, Error, ErrorCode, HeldReason, PutSession, SessionState, Terminal, Time, limits,
};
use serde::{Deserialize, Serialize};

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

/// All that is stored of a session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tracked {
    pub id: String,
    pub(super) app: AppId,
    pub(super) state: SessionState,
    pub(super) since: Time,
    /// The sender token that reports it.
    pub(crate) token: Option<String>,
    pub(super) project: Option<String>,
    pub(super) cwd: Option<String>,
    pub(super) host: Option<String>,
    pub(super) terminal: Option<Terminal>,
    pub(crate) process: Option<String>,
    /// The id by which its hooks know it, which is not its own if its MCP server came first.
    pub(super) hook_id: Option<String>,
    pub(super) turn_began_at: Option<Time>,
    pub(super) last_words: Option<String>,
    /// The `call` of the event that ended its last turn, until the next begins.
    pub(super) ended_by: Option<String>,
    /// The calls that it has asked about, and that are neither answered nor run.
    #[serde(default)]
    pub(super) blocked_on: Vec<String>,
    /// Whether the person has been shown that it waits.
    #[serde(default)]
    pub(super) has_alerted: bool,
    /// Why its latest status was not shown.
    pub(super) held: Option<HeldReason>,
    #[serde(skip)]
    pub(super) number: u32,
}

impl Tracked {
    pub(super) fn enter(&mut self, state: SessionState, now: &Now) {
        if state != SessionState::Waiting {
            self.blocked_on.clear();
            self.has_alerted = false;
        }
        if state != self.state {
            (self.state, self.since, self.held) = (state, now.wall, None);
        }
    }

    fn is_live(&self) -> bool {
        self.state != SessionState::Ended
    }

    fn belongs_to(&self, sender: Option<&Sender>) -> bool {
        self.token.as_ref() == sender.map(|sender| &sender.token)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Roster {
    sessions: BTreeMap<String, Tracked>,
    numbered: u32,
}

impl Roster {
    pub(crate) fn new(sessions: Vec<Tracked>) -> Self {
        let mut roster = Self::default();
        sessions.into_iter().for_each(|session| _ = roster.insert(session));
        roster
    }

    pub(super) fn get(&self, id: &str) -> Option<&Tracked> {
        self.sessions.get(id)
    }

    pub(super) fn live(&self) -> impl Iterator<Item = &Tracked> {
        self.sessions.values().filter(|session| session.is_live())
    }

    /// An editor has several conversations in one process, and the latest is the best guess.
    pub(super) fn of_process(&self, process: &str, sender: Option<&Sender>) -> Option<&Tracked> {
        let own = self.live().filter(|it| it.belongs_to(sender));
        own.filter(|it| it.process.as_deref() == Some(process)).max_by_key(|it| it.since)
    }

    /// The id of the session that hooks know by the id in `facts`.
    pub(super) fn id_for_hook(&self, facts: &PutSession, sender: Option<&Sender>) -> String {
        let own = || self.live().filter(|it| it.belongs_to(sender));
        let is_unclaimed =
            |it: &&Tracked| it.hook_id.is_none() && Some(&it.id) == facts.process.as_ref();
        let found = (own().find(|it| it.hook_id.as_ref() == Some(&facts.id)))
            .or_else(|| own().find(is_unclaimed));
        found.map_or(&facts.id, |session| &session.id).to_owned()
    }

    /// A copy of the session, or a new one, with these facts in it.
    pub(super) fn updated(
        &self,
        id: &str,
        mut facts: PutSession,
        sender: Option<Sender>,
        now: &Now,
    ) -> Result<Tracked, Error> {
        let known = self.get(id).filter(|it| it.is_live() || it.belongs_to(sender.as_ref()));
        if known.is_some_and(|it| !it.belongs_to(sender.as_ref())) {
            let refusal = Error::new(ErrorCode::Forbidden, "that session is another sender's");
            return Err(refusal.with_field("id").with_hint("Use an id of your own."));
        }
        let mut session = known.cloned().unwrap_or_else(|| Tracked {
            id: id.to_owned(),
            app: APP_WITHOUT_IDENTITY.into(),
            state: SessionState::Working,
            since: now.wall,
            token: None,
            project: None,
            cwd: None,
            host: None,
            terminal: None,
            process: None,
            hook_id: None,
            turn_began_at: None,
            last_words: None,
            ended_by: None,
            blocked_on: Vec::new(),
            has_alerted: false,
            held: None,
            number: self.numbered + 1,
        });
        if let Some(Sender { token, app, name }) = sender {
            (session.token, facts.app, facts.terminal) = (Some(token), Some(app), None);
            session.host = session.host.or(name);
        }
        session.app = facts.app.unwrap_or(session.app);
        session.project = facts.project.or(session.project);
        session.cwd = facts.cwd.or(session.cwd);
        session.host = facts.host.or(session.host);
        session.terminal = facts.terminal.or(session.terminal);
        session.process = facts.process.or(session.process);
        Ok(session)
    }

    /// Returns the id of the session that had to make room.
    pub(super) fn insert(&mut self, mut session: Tracked) -> Option<String> {
        let mut forgotten = None;
        if !self.sessions.contains_key(&session.id) {
            self.numbered += 1;
            session.number = self.numbered;
            if self.sessions.len() >= limits::SESSIONS {
                // A sender's flood pushes out its own before anyone else's.
                let claim = |it: &&Tracked| {
                    let is_waiting = it.state == SessionState::Waiting;
                    (it.is_live(), it.token != session.token, is_waiting, it.since)
                };
                forgotten = self.sessions.values().min_by_key(claim).map(|it| it.id.clone());
                forgotten.iter().for_each(|id| _ = self.sessions.remove(id));
            }
        }
        self.sessions.insert(session.id.clone(), session);
        forgotten
    }
}
