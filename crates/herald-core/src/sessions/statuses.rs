//! A session's one banner that says it is done, has failed or waits.

use herald_api::agent::ACTION_IDS;
use herald_api::places::Place;
use herald_api::provenance::Hook;
use herald_api::scene::Slot;
use herald_api::{
    HeldReason, Hold, Notification, NotificationId, ReportEvent, SessionState, spell_duration,
};
use serde_json::Map;

use super::Tracked;
use crate::lifetime::Closing;
use crate::{Absence, Center, Now, permissions};

pub(super) struct Status {
    state: SessionState,
    body: Option<String>,
    duration: Option<String>,
    pub(super) hook: Hook,
}

impl Status {
    /// The same for each of a session's statuses, so that the next replaces the last.
    pub(super) fn id(session: &str) -> NotificationId {
        format!("status-{}", &session[..session.floor_char_boundary(200)]).into()
    }

    pub(super) fn new(state: SessionState, body: Option<String>, call: Option<String>) -> Self {
        Self { state, body, duration: None, hook: Hook { call, hold: None } }
    }

    pub(super) fn done(
        session: &Tracked,
        words: Option<String>,
        hold: Option<Hold>,
        now: &Now,
    ) -> Self {
        let millis = session.turn_began_at.map(|at| now.wall.epoch_millis() - at.epoch_millis());
        let took = millis.and_then(|it| it.try_into().ok()).map(std::time::Duration::from_millis);
        Self {
            state: SessionState::Done,
            body: words.or_else(|| session.last_words.clone()),
            duration: took.map(spell_duration),
            hook: Hook { call: None, hold },
        }
    }

    pub(super) fn failed(cause: Option<String>) -> Self {
        Self::new(SessionState::Failed, cause, None)
    }

    pub(super) fn waiting(report: &ReportEvent) -> Self {
        let asked =
            report.tool.as_ref().map(|tool| permissions::ask_for(tool, report.message.clone()));
        let asked = asked.map(|ask| format!("{} {}", ask.title, ask.body.unwrap_or_default()));
        Self::new(
            SessionState::Waiting,
            asked.or_else(|| report.message.clone()),
            report.call.clone(),
        )
    }

    fn title(&self, agent: &str) -> String {
        match (&self.state, &self.duration) {
            (SessionState::Done, Some(duration)) => format!("{agent} finished in {duration}"),
            (SessionState::Done, None) => format!("{agent} finished"),
            (SessionState::Failed, _) => format!("{agent} stopped"),
            _ => format!("{agent} needs you"),
        }
    }
}

impl Center {
    /// With `may_wait`, one that the person may be looking at already is kept off the screen, and
    /// the daemon is to find out whether they are.
    pub(super) fn show_status(
        &mut self,
        session: &str,
        status: Status,
        may_wait: bool,
        now: &Now,
    ) -> Option<(Slot, Place)> {
        self.withdraw_hooked(session, |banner| banner.question.is_none(), now);
        let (app, provenance) = self.sender_for(session, status.hook.clone())?;
        let place = self.place_of(session);
        let [open, reply, _] = ACTION_IDS;
        let actions = [(open, place.is_some()), (reply, status.hook.hold.is_some())];

        let mut notification =
            Notification::new(app.clone(), status.title(&self.name_of_agent(&app)));
        notification.group = Some(session.to_owned());
        notification.action_ids =
            Some(actions.iter().filter(|it| it.1).map(|it| it.0.into()).collect());
        let is_waiting = status.state == SessionState::Waiting;
        if is_waiting || status.hook.hold.is_some() {
            (notification.persistent, notification.timeout) = (Some(true), Some(0.0));
        }
        let mut metadata = Map::from_iter([("status".to_owned(), status.state.as_str().into())]);
        metadata.extend(is_waiting.then(|| ("needsInput".to_owned(), true.into())));
        metadata.extend(status.duration.map(|it| ("duration".to_owned(), it.into())));
        (notification.body, notification.metadata) = (status.body, Some(metadata));

        self.name_default_template(&mut notification);
        let (id, design) = (Status::id(session), self.catalog.design(&notification));
        let record = self.record_for(id, notification, design.as_deref(), provenance, now);
        let mut entry = self.entry_for(record);
        let place = place.filter(|_| may_wait && !self.is_away());
        entry.absence = place.as_ref().map(|_| Absence::Watched);
        let slot = entry.slot;
        self.show(entry, false, now);
        Some((slot, place?))
    }

    /// Settles a status that [`Self::show_status`] kept off the screen.
    pub(crate) fn take_glance(&mut self, slot: Slot, is_watched: bool, now: &Now) {
        let banner = self.banners.get(&slot).filter(|it| it.absence == Some(Absence::Watched));
        let Some(banner) = banner else { return };
        if !is_watched || self.is_away() {
            return self.reveal(slot, now);
        }
        let session = banner.provenance.session.as_deref().and_then(|id| self.roster.get(id));
        let session = session.cloned();
        // One that waits is shown after all if the person leaves it waiting.
        if !banner.awaits_the_person() {
            self.close(slot, Closing::Used("focused".to_owned()), now);
        }
        if let Some(session) = session {
            let held = Some(HeldReason::Focused);
            self.keep_session(Tracked { held, has_alerted: false, ..session }, now);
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
        let banner = &self.banners[&slot];
        let session = banner.provenance.session.as_deref().and_then(|id| self.roster.get(id));
        let (session, has_alerted) = (session.cloned(), banner.awaits_the_person());
        let slot = self.set_absence(slot, self.hold_on(banner), now);
        _ = self.sound(slot);
        if let Some(session) = session {
            self.keep_session(Tracked { held: None, has_alerted, ..session }, now);
        }
    }
}
