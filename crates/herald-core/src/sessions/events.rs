//! What each event of a hook does to its session and to the screen.

use herald_api::provenance::{Hook, Provenance};
use herald_api::scene::Slot;
use herald_api::{
    Error, Hold, NotificationId, Question, QuestionKind, ReportEvent, Reported, SessionEvent,
    SessionState, limits,
};

use super::statuses::Status;
use super::{Sender, Tracked};
use crate::banner::Banner;
use crate::lifetime::Closing;
use crate::questions::notification_for;
use crate::{Center, Now, Outcome, permissions};

/// More calls than an agent has in flight at once.
const MOST_BLOCKING_CALLS: usize = 64;

#[derive(Clone, Debug)]
pub struct Happening {
    pub report: ReportEvent,
    pub sender: Option<Sender>,
    /// The id that a question takes, if it comes to one.
    pub question: NotificationId,
    /// Whether the person has anywhere to answer.
    pub is_answerable: bool,
}

impl Center {
    pub(crate) fn take_event(&mut self, happening: Happening, now: &Now) -> Result<Outcome, Error> {
        let Happening { mut report, sender, question, is_answerable } = happening;
        let id = self.roster.id_for_hook(&report.session, sender.as_ref());
        let is_new = self.roster.get(&id).is_none_or(|it| it.state == SessionState::Ended);
        let mut session = self.roster.updated(&id, report.session.clone(), sender, now)?;
        session.hook_id = Some(report.session.id.clone());
        report.hold.take_if(|hold| !is_answerable || *hold == Hold::Away && !self.is_away());

        let is_double = report.call.is_some() && report.call == session.ended_by;
        let (mut status, mut asks) = (None, false);
        match report.event {
            // A client also says so in the middle of a turn, when it has compacted its context.
            SessionEvent::Started if is_new => session.enter(SessionState::Done, now),
            SessionEvent::Prompted => {
                self.end_turn(&mut session, SessionState::Working, now);
                session.turn_began_at = Some(now.wall);
            }
            SessionEvent::Said => session.last_words = report.message.clone(),
            SessionEvent::Ran => self.take_run(&mut session, report.call.as_ref(), now),
            SessionEvent::Paused => {
                // Whatever works in the background may be asking already.
                self.withdraw_hooked(&id, |it| !it.awaits_the_person(), now);
                if session.state != SessionState::Waiting {
                    session.enter(SessionState::Working, now);
                }
            }
            // A client that runs another's hooks as well as its own says everything twice.
            SessionEvent::Finished | SessionEvent::Failed if is_double => {}
            SessionEvent::Finished => {
                let hold = report.hold.clone().filter(|_| self.settings.reply_resumes_agent);
                status = Some(Status::done(&session, report.message.clone(), hold, now));
                self.end_turn(&mut session, SessionState::Done, now);
                session.ended_by = report.call.clone();
            }
            SessionEvent::Failed => {
                status = Some(Status::failed(report.message.clone()));
                self.end_turn(&mut session, SessionState::Failed, now);
                session.ended_by = report.call.clone();
            }
            SessionEvent::Interrupted => self.end_turn(&mut session, SessionState::Done, now),
            SessionEvent::Ended => self.end_turn(&mut session, SessionState::Ended, now),
            SessionEvent::Permission | SessionEvent::Question | SessionEvent::Waiting => {
                asks = report.hold.is_some() && report.event != SessionEvent::Waiting;
                // Clients report one prompt through several events.
                let is_repeat = report.event == SessionEvent::Waiting && session.has_alerted;
                status = (!asks && !is_repeat).then(|| Status::waiting(&report));
                session.enter(SessionState::Waiting, now);
                let call = report.call.clone().filter(|it| !session.blocked_on.contains(it));
                session.blocked_on.extend(call);
                session.blocked_on.truncate(MOST_BLOCKING_CALLS);
                session.has_alerted = true;
            }
            _ => {}
        }

        if asks || status.is_some() {
            self.notice(&session.app)?;
        }
        self.keep_session(session, now);
        let reply = status.as_ref().filter(|it| it.hook.hold.is_some()).map(|_| Status::id(&id));
        let glance = status.and_then(|status| self.show_status(&id, status, true, now));
        let question = asks.then(|| self.ask_for_hook(&id, report, question, now)).flatten();
        let reported = self.roster.get(&id).map(|session| {
            let mut reported = Reported::new(self.view_of(session));
            (reported.question, reported.reply) = (question, reply);
            Box::new(reported)
        });
        Ok(Outcome { reported, glance: glance.map(Box::new), ..Outcome::default() })
    }

    fn end_turn(&mut self, session: &mut Tracked, state: SessionState, now: &Now) {
        self.withdraw_hooked(&session.id, |_| true, now);
        (session.turn_began_at, session.last_words, session.ended_by) = (None, None, None);
        session.enter(state, now);
    }

    /// Other calls, of subagents perhaps, may still be waiting.
    fn take_run(&mut self, session: &mut Tracked, call: Option<&String>, now: &Now) {
        session.blocked_on.retain(|it| Some(it) != call);
        let is_free = session.blocked_on.is_empty();
        let is_settled = |banner: &Banner| match &banner.question {
            Some(_) => banner.provenance.hook.as_ref().is_some_and(|it| it.call.as_ref() == call),
            None => is_free,
        };
        self.withdraw_hooked(&session.id, is_settled, now);
        if is_free {
            session.enter(SessionState::Working, now);
        }
    }

    fn ask_for_hook(
        &mut self,
        session: &str,
        report: ReportEvent,
        id: NotificationId,
        now: &Now,
    ) -> Option<Question> {
        self.withdraw_hooked(session, |banner| banner.question.is_none(), now);
        let tool = report.tool.clone().filter(|_| report.event == SessionEvent::Permission);
        let mut ask = match &tool {
            Some(tool) => permissions::ask_for(tool, report.message.clone()),
            None => report.as_ask(),
        };
        let (app, provenance) =
            self.sender_for(session, Hook { call: report.call, hold: report.hold })?;
        (ask.app, ask.expires_seconds) = (app, Some(limits::LONGEST_HOLD_SECONDS as f64));
        let mut question = Question::new(id, &ask, now.wall);
        question.session = Some(session.to_owned());
        let mut notification = notification_for(ask);
        if tool.is_some() {
            (question.kind, question.tool) = (QuestionKind::Permission, tool);
            let title = format!("{} needs permission", self.name_of_agent(&question.app));
            notification.subtitle = notification.title.replace(title);
            notification.metadata.get_or_insert_default().insert("needsInput".into(), true.into());
        }
        self.name_default_template(&mut notification);
        self.pose(question.clone(), notification, None, provenance, now);
        Some(question)
    }

    pub(super) fn sender_for(
        &self,
        id: &str,
        hook: Hook,
    ) -> Option<(herald_api::AppId, Provenance)> {
        let Tracked { app, token, .. } = self.roster.get(id)?.clone();
        Some((app, Provenance { session: Some(id.to_owned()), token, hook: Some(hook) }))
    }

    /// Closes some of what hooks made for a session, and nothing of the agent's own.
    pub(super) fn withdraw_hooked(&mut self, id: &str, which: impl Fn(&Banner) -> bool, now: &Now) {
        let is_concerned = |slot: &Slot| {
            let banner = &self.banners[slot];
            banner.provenance.session.as_deref() == Some(id) && which(banner)
        };
        for slot in self.hooked.iter().copied().filter(is_concerned).collect::<Vec<_>>() {
            self.close(slot, Closing::Withdrawn, now);
        }
    }
}
