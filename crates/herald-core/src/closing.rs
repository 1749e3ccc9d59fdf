//! The ways in which a banner goes, and who is told of it.

use herald_api::provenance::Provenance;
use herald_api::relay::phone::{Settled, Settlement};
use herald_api::scene::Slot;
use herald_api::{Answer, AppId, DismissAll, Ending, EventKind, QuestionState};

use crate::banner::{Banner, group_or_app};
use crate::{Absence, Center, Change, Key, Now};

/// Why a banner closes.
#[derive(Debug)]
pub(crate) enum Closing {
    Dismissed,
    Withdrawn,
    /// Withdrawn so that its client can ask for itself.
    Released,
    /// Withdrawn by a later event of its session.
    Overtaken,
    TimedOut,
    /// With what History says was used.
    Used(String),
    Replied,
    Answered(Answer),
}

impl Closing {
    fn as_recorded(&self) -> (Ending, Option<String>) {
        match self {
            Self::Dismissed | Self::Withdrawn | Self::Released | Self::Overtaken => {
                (Ending::Dismissed, None)
            }
            Self::TimedOut => (Ending::Timeout, Some("timeout".to_owned())),
            Self::Used(label) => (Ending::Action, Some(label.clone())),
            Self::Replied => (Ending::Action, Some("reply".to_owned())),
            Self::Answered(answer) if answer.choices.is_empty() => {
                (Ending::Action, Some("reply".to_owned()))
            }
            Self::Answered(answer) => (Ending::Action, Some(answer.choices.join(", "))),
        }
    }

    fn as_settled(&self) -> (QuestionState, Option<Answer>) {
        match self {
            Self::Dismissed | Self::Used(_) | Self::Replied => (QuestionState::Dismissed, None),
            Self::Withdrawn | Self::Released | Self::Overtaken => (QuestionState::Withdrawn, None),
            Self::TimedOut => (QuestionState::Expired, None),
            Self::Answered(answer) => (QuestionState::Answered, Some(answer.clone())),
        }
    }

    /// As a phone is told of it. What the person typed stays here.
    fn as_forwarded(&self, now: &Now) -> Settled {
        let (state, answer) = self.as_settled();
        let how = match (self, state) {
            (Self::Replied | Self::Answered(_), _) => Settlement::Answered,
            (_, QuestionState::Withdrawn) => Settlement::Withdrawn,
            (_, QuestionState::Expired) => Settlement::Expired,
            _ => Settlement::Dismissed,
        };
        let answer = answer.map(|it| Answer::new(it.choices, None, it.via, it.at));
        Settled { how, at: now.wall, answer }
    }
}

impl Center {
    pub(crate) fn dismiss(&mut self, key: &Key, now: &Now) {
        self.unstored.expected.remove(key);
        self.hush(key);
        if let Some(&slot) = self.slots.get(key) {
            self.close(slot, Closing::Dismissed, now);
        }
    }

    /// `token` is the sender's, if it has one.
    pub(crate) fn dismiss_all(&mut self, which: &DismissAll, token: Option<&str>, now: &Now) {
        let covers = |app: &AppId, group: &Option<String>, from: &Provenance| {
            let group = group_or_app(group.as_deref(), app);
            which.app.as_ref().is_none_or(|it| it == app)
                && which.group.as_ref().is_none_or(|it| it == group)
                && from.is_open_to(token)
        };
        self.unstored.expected.retain(|key, it| !covers(&key.app, &it.group, &it.provenance));
        let is_covered = |it: &Banner| covers(&it.card.app, &it.group, &it.provenance);
        for slot in self.slots_where(is_covered) {
            self.close(slot, Closing::Dismissed, now);
        }
        if which.app.is_some() { self.hush_where(covers) } else { self.hush_all_without_a_banner() }
    }

    /// Sweeping noise away must not take with it a question, perhaps unseen, a draft, or what the
    /// person has put off until later.
    pub(crate) fn clear(&mut self, now: &Now) {
        let is_noise = |it: &Banner| {
            !it.awaits_the_person()
                && !self.is_attended(it.card.slot)
                && it.absence.and_then(Absence::snoozed_until).is_none()
        };
        for slot in self.slots_where(is_noise) {
            self.close(slot, Closing::Dismissed, now);
        }
        self.hush_all_without_a_banner();
    }

    pub(crate) fn close(&mut self, slot: Slot, closing: Closing, now: &Now) {
        let Some(banner) = self.leave(slot) else { return };
        let key = banner.key();
        self.let_go(slot);
        // A brief banner may be gone before its turn to speak has come.
        if banner.question.is_some() || !matches!(closing, Closing::TimedOut) {
            self.hush(&key);
        }

        if let Some(mut question) = banner.question.clone() {
            (question.state, question.answer) = closing.as_settled();
            self.report_unanswered(&question);
            self.store(Change::Settled(question.clone()));
            self.announce(EventKind::Question, &key, now, |event| event.question = Some(question));
        }
        self.close_record(&key, &closing, now);
        self.end_trail(key, closing.as_forwarded(now));
        self.note_closing(&banner, &closing, now);
        self.report_closing(&banner, &closing);
    }

    pub(crate) fn close_record(&mut self, key: &Key, closing: &Closing, now: &Now) {
        let (ending, action_used) = closing.as_recorded();
        self.store(Change::Closed {
            key: key.clone(),
            at: now.wall,
            ending: ending.clone(),
            action_used: action_used.clone(),
        });
        self.announce(EventKind::Closed, key, now, |event| {
            event.ended = Some(ending);
            event.action_used = action_used;
        });
    }
}
