//! The sessions that are known, and whose each is.

use std::collections::BTreeMap;

use herald_api::{Error, ErrorCode, PutSession, SessionState, limits};

use super::{Sender, Tracked};
use crate::Now;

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
        facts: PutSession,
        sender: Option<Sender>,
        now: &Now,
    ) -> Result<Tracked, Error> {
        let kept = match (self.get(id), &sender) {
            (Some(known), _) if known.belongs_to(sender.as_ref()) => Some(known),
            // The API token may change a sender's session, and a local agent takes its id back.
            (Some(known), None) => Some(known).filter(|_| facts.terminal.is_none()),
            // A conversation may go on under a new token.
            (Some(known), Some(_)) if known.is_live() || known.token.is_none() => {
                let refusal = Error::new(ErrorCode::Forbidden, "that session is another sender's");
                return Err(refusal.with_field("id").with_hint("Use an id of your own."));
            }
            _ => None,
        };
        let mut session = kept.cloned().unwrap_or_else(|| Tracked::new(id, now));
        session.learn(facts, sender);
        Ok(session)
    }

    /// Returns the id of the session that had to make room.
    pub(super) fn insert(&mut self, mut session: Tracked) -> Option<String> {
        let mut forgotten = None;
        if let Some(earlier) = self.get(&session.id) {
            session.number = earlier.number;
        } else {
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
