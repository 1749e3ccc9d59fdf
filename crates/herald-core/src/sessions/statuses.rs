//! A session's one banner that says it is done, has failed or waits.

use herald_api::agent::ACTION_IDS;
use herald_api::places::Place;
use herald_api::scene::Slot;
use herald_api::{
    HeldReason, Hold, Notification, NotificationId, ReportEvent, SessionState, spell_duration,
};
use serde_json::Map;

use super::Tracked;
use super::tracked::Turn;
use crate::closing::Closing;
use crate::{Absence, Center, Entry, Key, Now, permissions};

pub(super) struct Status {
    state: SessionState,
    body: Option<String>,
    duration: Option<String>,
    /// Present if a hook waits for a reply to it.
    pub(super) hold: Option<Hold>,
}

impl Status {
    /// The same for each of a session's statuses, so that the next replaces the last.
    pub(super) fn id(session: &str) -> NotificationId {
        format!("status-{session}").into()
    }

    pub(super) fn new(state: SessionState, body: Option<String>) -> Self {
        Self { state, body, duration: None, hold: None }
    }

    pub(super) fn done(turn: &Turn, words: Option<String>, hold: Option<Hold>, now: &Now) -> Self {
        let took = turn.began_at.filter(|at| *at <= now.wall).map(|at| now.wall.since(at));
        let body = words.or_else(|| turn.last_words.clone());
        Self { state: SessionState::Done, body, duration: took.map(spell_duration), hold }
    }

    pub(super) fn waiting(report: &ReportEvent) -> Self {
        match report.tool.as_ref().map(|tool| permissions::ask_for(tool, report.message.clone())) {
            Some(ask) => Self::asking(&ask.title, ask.body.as_deref()),
            None => Self::new(SessionState::Waiting, report.message.clone()),
        }
    }

    pub(super) fn asking(question: &str, details: Option<&str>) -> Self {
        let words: Vec<_> = [question].into_iter().chain(details).collect();
        Self::new(SessionState::Waiting, Some(words.join(" ")))
    }

    fn into_notification(self, session: &Tracked, agent: &str) -> Notification {
        let title = match (&self.state, &self.duration) {
            (SessionState::Done, Some(duration)) => format!("{agent} finished in {duration}"),
            (SessionState::Done, None) => format!("{agent} finished"),
            (SessionState::Failed, _) => format!("{agent} stopped"),
            _ => format!("{agent} needs you"),
        };
        let mut notification = Notification::new(session.app.clone(), title);
        notification.body = self.body;
        notification.group = Some(session.id.clone());
        let [open, reply, _] = ACTION_IDS.map(str::to_owned);
        let actions = [session.terminal.as_ref().map(|_| open), self.hold.as_ref().map(|_| reply)];
        notification.action_ids = Some(actions.into_iter().flatten().collect());

        let is_waiting = self.state == SessionState::Waiting;
        if is_waiting || self.hold.is_some() {
            (notification.persistent, notification.timeout) = (Some(true), Some(0.0));
        }
        let mut metadata = Map::from_iter([("status".to_owned(), self.state.as_str().into())]);
        metadata.extend(is_waiting.then(|| ("needsInput".to_owned(), true.into())));
        metadata.extend(self.duration.map(|it| ("duration".to_owned(), it.into())));
        notification.metadata = Some(metadata);
        notification
    }
}

impl Center {
    pub(super) fn show_status(&mut self, session: &Tracked, status: Status, now: &Now) {
        let entry = self.entry_for_status(session, status, now);
        self.show(entry, false, now);
    }

    /// One that the person may be looking at already is kept off the screen, and the daemon is to
    /// find out whether they are.
    pub(super) fn show_status_unless_watched(
        &mut self,
        session: &Tracked,
        status: Status,
        now: &Now,
    ) -> Option<(Slot, Place)> {
        let place = self.place_of(&session.id).filter(|_| !self.is_away());
        let mut entry = self.entry_for_status(session, status, now);
        entry.absence = place.as_ref().map(|_| Absence::Watched);
        let slot = entry.slot;
        self.show(entry, false, now);
        Some((slot, place?))
    }

    /// Closes the last first, so that each is news.
    fn entry_for_status(&mut self, session: &Tracked, status: Status, now: &Now) -> Entry {
        let (id, provenance) = (Status::id(&session.id), session.provenance(status.hold.clone()));
        self.withdraw_hooked(&session.id, |banner| banner.question.is_none(), now);
        self.dismiss(&Key { app: session.app.clone(), id: id.clone() }, now);
        let mut notification = status.into_notification(session, &self.name_of_agent(session));
        self.name_default_template(&mut notification);
        let design = self.catalog.design(&notification);
        let record = self.record_for(id, notification, design.as_deref(), provenance, now);
        self.entry_for(record)
    }

    /// Settles a status that was kept off the screen.
    pub(crate) fn take_glance(&mut self, slot: Slot, is_watched: bool, now: &Now) {
        let banner = self.banners.get(&slot).filter(|it| it.absence == Some(Absence::Watched));
        let Some(banner) = banner else { return };
        if !is_watched || self.is_away() {
            return self.reveal(slot, now);
        }
        // One that waits is shown after all if the person goes away and leaves it waiting.
        let is_kept = banner.awaits_the_person();
        self.note_held(slot, Some(HeldReason::Focused), now);
        if !is_kept {
            self.close(slot, Closing::Used("focused".to_owned()), now);
        }
    }

    pub(crate) fn show_watched(&mut self, now: &Now) {
        for slot in self.hooked.clone() {
            if self.banners[&slot].absence == Some(Absence::Watched) {
                self.reveal(slot, now);
            }
        }
    }

    fn reveal(&mut self, slot: Slot, now: &Now) {
        self.note_held(slot, None, now);
        let slot = self.set_absence(slot, self.hold_on(&self.banners[&slot]), now);
        _ = self.sound(slot);
    }

    fn note_held(&mut self, slot: Slot, held: Option<HeldReason>, now: &Now) {
        if let Some(session) = self.session_of(&self.banners[&slot].provenance) {
            self.keep_session(Tracked { held, ..session.clone() }, now);
        }
    }
}
