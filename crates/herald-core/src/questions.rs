//! Asking, and taking the one answer.

use herald_api::provenance::Provenance;
use herald_api::scene::{FocusRequest, Slot};
use herald_api::{Answer, Ask, Error, ErrorCode, Notification, NotificationId, Question, Via};

use crate::closing::Closing;
use crate::presses::tidy;
use crate::{Asking, Center, Key, Now, Outcome};

/// The refusal of a notification that has a question's id.
pub fn never_changes() -> Error {
    Error::new(ErrorCode::Conflict, "that id names a question, and a question never changes")
        .with_field("id")
        .with_hint("Use another id, or withdraw the question and ask a new one.")
}

impl Center {
    pub(crate) fn ask(&mut self, asking: Asking, now: &Now) -> Result<Outcome, Error> {
        let Asking { id, ask, provenance } = asking;
        let provenance = self.vouch_for(provenance);
        let mut question = Question::new(id, &ask, now.wall);
        question.session.clone_from(&provenance.session);
        if let Some(first) =
            ask.key.as_deref().and_then(|key| self.asked_with(key, &question, &provenance))
        {
            return if asks_the_same(first, &question) {
                Ok(Outcome { question: Some(first.id.clone()), ..Outcome::default() })
            } else {
                Err(key_in_use())
            };
        }

        let retry_key = ask.key.clone();
        let mut notification = notification_for(ask);
        self.notice(&notification.app)?;
        self.name_default_template(&mut notification);
        let session = question.session.clone();
        let outcome = self.pose(question, notification, retry_key, provenance, now);
        session.iter().for_each(|id| self.announce_session(id, now));
        Ok(outcome)
    }

    pub(crate) fn pose(
        &mut self,
        question: Question,
        notification: Notification,
        retry_key: Option<String>,
        provenance: Provenance,
        now: &Now,
    ) -> Outcome {
        let key = Key { app: question.app.clone(), id: question.id.clone() };
        // A template's default text is no part of a question.
        let mut entry =
            self.entry_for(self.record_for(key.id.clone(), notification, None, provenance, now));
        entry.question = Some(question);
        entry.retry_key = retry_key;
        Outcome { question: Some(key.id), ..self.publish(entry, None, false, now) }
    }

    /// Pending questions, longest waiting first.
    fn pending(&self) -> impl Iterator<Item = (Slot, &Question)> {
        self.questions
            .iter()
            .filter_map(|slot| Some((*slot, self.banners[slot].question.as_deref()?)))
    }

    fn asked_with(&self, key: &str, retry: &Question, from: &Provenance) -> Option<&Question> {
        self.pending().find_map(|(slot, first)| {
            let same_asker = first.app == retry.app && self.banners[&slot].provenance == *from;
            (same_asker && self.banners[&slot].retry_key.as_deref() == Some(key)).then_some(first)
        })
    }

    pub(crate) fn question_slot(&self, id: &NotificationId) -> Option<Slot> {
        self.pending().find_map(|(slot, question)| (question.id == *id).then_some(slot))
    }

    /// Ignores an answer that the question does not allow.
    pub(crate) fn answer(
        &mut self,
        slot: Slot,
        picked: &[usize],
        text: Option<&str>,
        via: Via,
        now: &Now,
    ) {
        let banner = &self.banners[&slot];
        let Some(question) = banner.question.as_ref().filter(|_| !banner.asks_for_consent()) else {
            return;
        };
        let offered = question.choices.iter().enumerate();
        let choices: Vec<_> =
            offered.filter(|(index, _)| picked.contains(index)).map(|(_, it)| it.clone()).collect();
        let text = text.and_then(tidy);
        let allowed = choices.len() == picked.len()
            && (choices.len() <= 1 || question.multiple)
            && if text.is_some() { question.allow_text } else { !choices.is_empty() };
        if !allowed {
            return;
        }
        match &text {
            Some(text) => self.record_reply(slot, &choices, text.clone(), now),
            None => self.report_reply(slot, &choices, None, None),
        }
        self.close(slot, Closing::Answered(Answer::new(choices, text, via, now.wall)), now);
    }

    /// Asking for the keyboard is asking to see what quiet hours hold back, too.
    pub(crate) fn focus_longest_waiting(&mut self, now: &Now) -> Option<NotificationId> {
        let present = self.present.range((true, Slot::default())..).map(|&(_, slot)| slot);
        let held = self.held.iter().copied().filter(|slot| self.banners[slot].awaits_the_person());
        let mut slot =
            present.chain(held).min_by_key(|slot| self.banners[slot].card.delivered_at)?;
        if self.held.contains(&slot) {
            slot = self.set_absence(slot, None, now);
        }
        self.unstored.focus = Some(FocusRequest { slot, serial: self.next_generation() });
        Some(self.banners[&slot].card.id.clone())
    }
}

pub(crate) fn notification_for(ask: Ask) -> Notification {
    let mut notification = Notification::new(ask.app, ask.title);
    notification.body = ask.body;
    notification.speak = ask.speak;
    notification.persistent = Some(true);
    notification.metadata.get_or_insert_default().insert("status".to_owned(), "question".into());
    notification
}

fn asks_the_same(a: &Question, b: &Question) -> bool {
    (&a.title, &a.body, &a.choices, a.multiple, a.allow_text)
        == (&b.title, &b.body, &b.choices, b.multiple, b.allow_text)
}

fn key_in_use() -> Error {
    Error::new(ErrorCode::Conflict, "a different question with that key is pending")
        .with_field("key")
        .with_hint("Use a new key for a new question.")
}
