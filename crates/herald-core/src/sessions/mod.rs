//! Agent sessions: who works, who waits, and where each runs.
//!
//! A session that has ended is listed no more but is remembered for a while, so that Open on its
//! banners still leads to its pane.

mod events;
mod holds;
mod prompts;
mod roster;
mod statuses;
mod tracked;

use herald_api::agent::Agent;
use herald_api::places::Place;
use herald_api::provenance::Provenance;
use herald_api::scene::Glance;
use herald_api::{Error, EventKind, Fields, Held, PutSession, Session, SessionState, whereabouts};

pub use self::events::Happening;
pub(crate) use self::roster::Roster;
pub use self::tracked::{Sender, Tracked};
use crate::banner::Banner;
use crate::{Center, Change, Key, Now};

/// As many as a tray's menu has room for.
const MOST_GLANCES: usize = 12;

impl Center {
    /// Those that have not ended: the waiting first, and within a state the oldest first.
    pub fn sessions(&self) -> Vec<Session> {
        let mut sessions: Vec<_> = self.roster.live().map(|it| self.view_of(it)).collect();
        let ranks = [SessionState::Waiting, SessionState::Failed, SessionState::Done];
        sessions.sort_by_key(|it| {
            (ranks.iter().position(|state| *state == it.state).unwrap_or(ranks.len()), it.since)
        });
        sessions
    }

    /// The `process` of each live session on this machine.
    pub fn local_processes(&self) -> Vec<String> {
        let local = self.roster.live().filter(|it| it.token.is_none());
        local.filter_map(|it| it.process.clone()).collect()
    }

    pub fn place_of(&self, session: &str) -> Option<Place> {
        let session = self.roster.get(session)?;
        Some(Place { terminal: session.terminal.clone()?, project: session.project.clone() })
    }

    pub(crate) fn place_for(&self, provenance: &Provenance) -> Option<Place> {
        self.place_of(provenance.session.as_deref()?)
    }

    fn session_of(&self, provenance: &Provenance) -> Option<&Tracked> {
        self.roster.get(provenance.session.as_deref()?)
    }

    pub(crate) fn glances(&self) -> Vec<Glance> {
        let glance = |session: Session| {
            let parts: Vec<_> = session.whereabouts().into_iter().chain([session.agent]).collect();
            let name = parts.join(" · ");
            let number = self.roster.get(&session.id).map_or(0, |it| it.number);
            Glance {
                id: session.id,
                number,
                name,
                state: session.state,
                can_open: session.can_open,
            }
        };
        self.sessions().into_iter().take(MOST_GLANCES).map(glance).collect()
    }

    /// A sender token's one app may serve several clients.
    fn name_of_agent(&self, session: &Tracked) -> String {
        let client = session.client.as_deref().and_then(Agent::named);
        let Some(agent) = client.or_else(|| Agent::of_app(&session.app)) else {
            return self.look_of(&session.app).0;
        };
        match self.catalog.get(agent.app()) {
            Some(_) => self.look_of(agent.app()).0,
            None => agent.name().to_owned(),
        }
    }

    /// A session also waits while a question of its own does.
    fn view_of(&self, tracked: &Tracked) -> Session {
        let Tracked { id, app, state, since, .. } = tracked;
        let mut session =
            Session::new(id, app.clone(), self.name_of_agent(tracked), state.clone(), *since);
        (session.project, session.cwd) = (tracked.project.clone(), tracked.cwd.clone());
        (session.host, session.can_open) = (tracked.host.clone(), tracked.terminal.is_some());
        session.held = tracked.held.clone().map(Held::banner);
        let mut asked =
            self.questions.iter().filter_map(|slot| self.banners[slot].question.as_deref());
        if let Some(question) = asked.find(|it| it.session.as_ref() == Some(id)) {
            if !matches!(state, SessionState::Waiting | SessionState::Ended) {
                (session.state, session.since) = (SessionState::Waiting, question.asked_at);
            }
            session.question = Some(question.clone());
        }
        session
    }

    pub(crate) fn put_session(
        &mut self,
        request: PutSession,
        sender: Option<Sender>,
        now: &Now,
    ) -> Result<Session, Error> {
        let (id, state) = (request.id.clone(), request.state.clone());
        let process = request.parent.as_ref().or(request.process.as_ref());
        let joined = process.and_then(|it| self.roster.of_process(it, sender.as_ref()));
        if let Some(joined) = joined.filter(|it| it.id != id) {
            return Ok(self.view_of(joined));
        }
        // An MCP server may go while its agent stays, whose hooks then have the last word.
        let is_server = request.process.as_ref() == Some(&id);
        let mut session = self.roster.updated(&id, request, sender, now)?;
        match state {
            Some(SessionState::Ended) if is_server && session.hook_id.is_some() => {}
            Some(SessionState::Ended) => {
                self.withdraw_hooked(&id, |_| true, now);
                session.end(now);
            }
            Some(state) => session.enter(state, now),
            None if !session.is_live() => session.enter(SessionState::Working, now),
            None => {}
        }
        Ok(self.keep_session(session, now))
    }

    /// Nothing waits on the person any more, but what the session last said may stay.
    pub(crate) fn end_sessions(&mut self, has_ended: impl Fn(&Tracked) -> bool, now: &Now) {
        for mut session in
            self.roster.live().filter(|it| has_ended(it)).cloned().collect::<Vec<_>>()
        {
            self.withdraw_hooked(&session.id, Banner::awaits_the_person, now);
            session.end(now);
            self.keep_session(session, now);
        }
    }

    /// Stores and announces only what has changed, since most events change nothing.
    fn keep_session(&mut self, session: Tracked, now: &Now) -> Session {
        let (described, earlier) = (self.view_of(&session), self.roster.get(&session.id));
        let is_news = earlier.is_none_or(|earlier| earlier.state != session.state);
        if earlier != Some(&session) {
            self.store(Change::SessionSaved(Box::new(session.clone())));
            if let Some(forgotten) = self.roster.insert(session) {
                self.store(Change::SessionForgotten(forgotten));
            }
            self.next_generation();
        }
        if is_news {
            self.announce_session(&described.id, now);
        }
        described
    }

    pub(crate) fn announce_session(&mut self, id: &str, now: &Now) {
        let Some(mut session) = self.roster.get(id).map(|it| self.view_of(it)) else { return };
        // Its words have an event of their own, from which they can be erased.
        session.question = None;
        let key = Key { app: session.app.clone(), id: id.into() };
        self.announce(EventKind::Session, &key, now, |event| {
            event.session = Some(Box::new(session))
        });
    }

    /// Drops the claim to a session that is someone else's.
    pub(crate) fn vouch_for(&self, mut provenance: Provenance) -> Provenance {
        let owner = provenance.token.clone();
        provenance.session.take_if(|id| self.roster.get(id).is_some_and(|it| it.token != owner));
        provenance
    }

    /// Has a session's banner name its project and, when remote, its host.
    pub(crate) fn name_whereabouts(&self, provenance: &Provenance, fields: &mut Fields) {
        let Some(Tracked { project, host, .. }) = self.session_of(provenance) else { return };
        let own = fields.get("project").map(ToString::to_string);
        let named = whereabouts(own.as_deref().or(project.as_deref()), host.as_deref());
        fields.extend(named.map(|it| ("project".to_owned(), it.as_str().into())));
        fields.extend(host.as_deref().map(|it| ("host".to_owned(), it.into())));
    }
}
