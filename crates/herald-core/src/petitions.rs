//! Herald's own questions, which ask the person to allow something on the daemon's behalf.
//!
//! A petition is a question whose banner shows a [`Consent`]. What it shows is never stored, so one
//! that outlives its run is withdrawn, and the daemon asks again if it still needs to.

use std::sync::Arc;

use herald_api::consent::{Consent, Grant};
use herald_api::provenance::Provenance;
use herald_api::scene::Slot;
use herald_api::{
    Answer, Ask, Error, NotificationId, Question, QuestionKind, QuestionState, Via, support,
};

use crate::closing::Closing;
use crate::questions::notification_for;
use crate::{Center, Effect, Now, Outcome};

const TITLE: &str = "Approval needed";

#[derive(Clone, Debug)]
pub struct Petition {
    pub id: NotificationId,
    pub consent: Consent,
    /// `None` for one that waits as long as it takes.
    pub expires_seconds: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Allowed,
    Denied,
    /// It was closed, or its time ran out.
    Unanswered,
}

pub(crate) fn is_petition(question: &Question) -> bool {
    question.kind == QuestionKind::Approval
}

impl Center {
    pub(crate) fn petition(&mut self, petition: Petition, now: &Now) -> Result<Outcome, Error> {
        let Petition { id, consent, expires_seconds } = petition;
        let mut ask = Ask::new(support::OWN_APP, &consent.question);
        (ask.allow_text, ask.expires_seconds) = (Some(false), expires_seconds);
        let mut question = Question::new(id.clone(), &ask, now.wall);
        question.kind = QuestionKind::Approval;
        self.edit(&ask.app, |own| {
            own.profile.registration.app_name.get_or_insert_with(|| "Herald".to_owned());
        })?;

        let mut notification = notification_for(Ask::new(ask.app, TITLE));
        notification.subtitle = Some(ask.title);
        self.unstored.petitions.insert(id, Arc::new(consent));
        Ok(self.pose(question, notification, None, Provenance::default(), now))
    }

    /// Ignores a grant that was not offered.
    pub(crate) fn rule(&mut self, slot: Slot, grant: Option<Grant>, via: Via, now: &Now) {
        let Some(consent) = &self.banners[&slot].card.consent else { return };
        let offer = |grant| consent.offers.iter().find(|it| it.0 == grant).map(|it| it.1.as_str());
        let Some(label) = grant.map_or(Some(consent.refusal()), offer) else { return };
        let answer = Answer::new(vec![label.to_owned()], None, via, now.wall);
        let ruling = if grant.is_some() { Ruling::Allowed } else { Ruling::Denied };
        self.effects.push(Effect::Ruled(self.banners[&slot].card.id.clone(), ruling));
        self.close(slot, Closing::Answered(answer), now);
    }

    /// For any question that has just been settled.
    pub(crate) fn report_unanswered(&mut self, question: &Question) {
        if is_petition(question) && question.state != QuestionState::Answered {
            self.effects.push(Effect::Ruled(question.id.clone(), Ruling::Unanswered));
        }
    }

    pub(crate) fn withdraw_earlier_petitions(&mut self, now: &Now) {
        for slot in self.slots_where(|it| it.is_petition() && it.card.consent.is_none()) {
            self.close(slot, Closing::Withdrawn, now);
        }
    }
}
