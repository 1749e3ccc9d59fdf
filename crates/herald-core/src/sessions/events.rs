//! What each event of a hook does to its session and to the screen.

use herald_api::scene::Slot;
use herald_api::{
    Error, Hold, NotificationId, Question, QuestionKind, ReportEvent, Reported, SessionEvent,
    SessionState, limits,
};

use super::prompts::Stage;
use super::statuses::Status;
use super::tracked::Turn;
use super::{Sender, Tracked};
use crate::banner::Banner;
use crate::closing::Closing;
use crate::questions::notification_for;
use crate::{Center, Now, Outcome, permissions};

#[derive(Clone, Debug)]
pub struct Happening {
    pub report: ReportEvent,
    pub sender: Option<Sender>,
    /// The id that a question takes, if it comes to one.
    pub question: NotificationId,
    /// Whether the person has anywhere to answer on this machine.
    pub has_surface: bool,
    pub has_phone: bool,
}

/// What an event puts before the person.
enum Showing {
    Nothing,
    Status(Status),
    Question(NotificationId),
}

impl Center {
    pub(crate) fn take_event(&mut self, happening: Happening, now: &Now) -> Result<Outcome, Error> {
        let Happening { mut report, sender, question, has_surface, has_phone } = happening;
        let id = self.roster.id_for_hook(&report.session, sender.as_ref());
        let mut session = self.roster.updated(&id, report.session.clone(), sender, now)?;
        session.hook_id = Some(report.session.id.clone());
        let is_answerable =
            has_surface || has_phone && self.forwarding.reach_the_phone(&session.app);
        report.hold.take_if(|hold| !is_answerable || *hold == Hold::Away && !self.is_away());
        if !matches!(report.event, SessionEvent::Started | SessionEvent::Ended) {
            self.notice(&session.app)?;
        }

        let showing = self.follow_event(&mut session, &report, question, now);
        self.keep_session(session.clone(), now);
        let (mut question, mut reply, mut glance) = (None, None, None);
        match showing {
            Showing::Nothing => {}
            Showing::Question(id) => question = Some(self.ask_for_hook(&session, report, id, now)),
            Showing::Status(status) => {
                reply = status.hold.is_some().then(|| Status::id(&id));
                glance = self.show_status_unless_watched(&session, status, now).map(Box::new);
            }
        }
        let mut reported = Reported::new(self.view_of(&session));
        (reported.question, reported.reply) = (question, reply);
        Ok(Outcome { reported: Some(Box::new(reported)), glance, ..Outcome::default() })
    }

    /// Moves the session on, and withdraws what that settles.
    fn follow_event(
        &mut self,
        session: &mut Tracked,
        report: &ReportEvent,
        question: NotificationId,
        now: &Now,
    ) -> Showing {
        let is_new = self.roster.get(&session.id).is_none_or(|it| !it.is_live());
        let prompts = &mut session.turn.prompts;
        let is_repeat = match report.event {
            SessionEvent::Reminder => prompts.take_reminder(),
            SessionEvent::Waiting => prompts.has_open(report),
            // A client that runs another's hooks as well as its own says everything twice.
            _ => report.turn.is_some() && report.turn == session.turn.ended_as,
        };
        match report.event {
            _ if is_repeat => {}
            // A client also says so in the middle of a turn, when it has compacted its context.
            SessionEvent::Started if is_new => session.enter(SessionState::Done, now),
            SessionEvent::Prompted => {
                self.withdraw_hooked(&session.id, |_| true, now);
                session.begin_turn(now);
            }
            SessionEvent::Said => session.turn.last_words.clone_from(&report.message),
            SessionEvent::Ran => self.take_run(session, report, now),
            SessionEvent::Paused => {
                // Whatever works in the background may be asking already.
                self.withdraw_hooked(&session.id, |it| !it.awaits_the_person(), now);
                session.turn.is_paused = true;
                if session.state != SessionState::Waiting {
                    session.enter(SessionState::Working, now);
                }
            }
            // This is all that Claude Code says of a turn that was interrupted.
            SessionEvent::Idle
                if session.state == SessionState::Working && !session.turn.is_paused =>
            {
                session.enter(SessionState::Done, now);
            }
            SessionEvent::Finished => {
                let hold = report.hold.clone().filter(|_| self.takes_replies(session));
                let status = Status::done(&session.turn, report.message.clone(), hold, now);
                self.end_turn(session, SessionState::Done, report, now);
                return Showing::Status(status);
            }
            SessionEvent::Failed => {
                self.end_turn(session, SessionState::Failed, report, now);
                return Showing::Status(Status::new(SessionState::Failed, report.message.clone()));
            }
            SessionEvent::Interrupted => self.end_turn(session, SessionState::Done, report, now),
            SessionEvent::Ended => self.end_turn(session, SessionState::Ended, report, now),
            SessionEvent::Permission | SessionEvent::Question if report.hold.is_some() => {
                prompts.open(report, Stage::Asked(question.clone()));
                session.follow_prompts(now);
                return Showing::Question(question);
            }
            SessionEvent::Permission
            | SessionEvent::Question
            | SessionEvent::Waiting
            | SessionEvent::Reminder => {
                prompts.open(report, Stage::Alerted);
                session.follow_prompts(now);
                return Showing::Status(Status::waiting(report));
            }
            _ => {}
        }
        Showing::Nothing
    }

    /// A muted banner could never be replied to.
    fn takes_replies(&self, session: &Tracked) -> bool {
        self.settings.reply_resumes_agent
            && !self.catalog.settings(&session.app).settings.mute_banners
    }

    fn end_turn(
        &mut self,
        session: &mut Tracked,
        state: SessionState,
        report: &ReportEvent,
        now: &Now,
    ) {
        self.withdraw_hooked(&session.id, |_| true, now);
        session.turn = Turn { ended_as: report.turn.clone(), ..Turn::default() };
        session.enter(state, now);
    }

    /// A subagent may work on after the turn has ended.
    fn take_run(&mut self, session: &mut Tracked, report: &ReportEvent, now: &Now) {
        let question = session.turn.prompts.take_run(report);
        let is_agents_own = report.subagent.is_none();
        let is_settled = |banner: &Banner| match &banner.question {
            Some(asked) => Some(&asked.id) == question.as_ref(),
            None if banner.awaits_the_person() => !session.turn.prompts.is_any_alerted(),
            None => is_agents_own,
        };
        self.withdraw_hooked(&session.id, is_settled, now);
        if is_agents_own && session.state != SessionState::Waiting {
            session.enter(SessionState::Working, now);
        }
        session.follow_prompts(now);
    }

    fn ask_for_hook(
        &mut self,
        session: &Tracked,
        report: ReportEvent,
        id: NotificationId,
        now: &Now,
    ) -> Question {
        if !session.turn.prompts.is_any_alerted() {
            self.withdraw_hooked(&session.id, |banner| banner.question.is_none(), now);
        }
        let tool = report.tool.clone().filter(|_| report.event == SessionEvent::Permission);
        let mut ask = match &tool {
            Some(tool) => permissions::ask_for(tool, report.message.clone()),
            None => report.as_ask(),
        };
        ask.app = session.app.clone();
        ask.expires_seconds = Some(limits::LONGEST_HOLD_SECONDS as f64);
        let mut question = Question::new(id, &ask, now.wall);
        question.session = Some(session.id.clone());
        let mut notification = notification_for(ask);
        if tool.is_some() {
            (question.kind, question.tool) = (QuestionKind::Permission, tool);
            let title = format!("{} needs permission", self.name_of_agent(session));
            notification.subtitle = notification.title.replace(title);
            notification.metadata.get_or_insert_default().insert("needsInput".into(), true.into());
        }
        self.name_default_template(&mut notification);
        self.pose(question.clone(), notification, None, session.provenance(report.hold), now);
        question
    }

    /// Closes some of what hooks made for a session, and nothing of the agent's own. The caller
    /// has the session in hand, and is to keep it.
    pub(super) fn withdraw_hooked(&mut self, id: &str, which: impl Fn(&Banner) -> bool, now: &Now) {
        let is_concerned = |slot: &Slot| {
            let banner = &self.banners[slot];
            banner.provenance.session.as_deref() == Some(id) && which(banner)
        };
        for slot in self.hooked.iter().copied().filter(is_concerned).collect::<Vec<_>>() {
            self.close(slot, Closing::Overtaken, now);
        }
    }
}
