//! Notifications that came through the relay, whose senders are told what becomes of them.

use std::sync::Arc;

use herald_api::relay::{CloudApp, Fact, Mood, Report, Scope, Words};
use herald_api::scene::Slot;
use herald_api::{Ask, Error, Fields, HeldReason, NotificationId, Question, Record};

use crate::banner::Banner;
use crate::closing::Closing;
use crate::{Center, Change, Now, Outcome, Picture, VoiceReply};

/// The question that a relayed notification asks, if it has choices.
pub(crate) fn question_in(record: &Record) -> Option<Question> {
    let choices = &record.provenance.relay.as_ref()?.choices;
    let notification = Some(&record.notification).filter(|_| !choices.is_empty())?;
    let mut ask = Ask::new(record.app.clone(), notification.title.clone()?);
    (ask.body, ask.choices) = (notification.body.clone(), choices.clone());
    ask.expires_seconds = notification.timeout.filter(|seconds| *seconds > 0.0);
    Some(Question::new(record.id.clone(), &ask, record.delivered_at))
}

/// A remote sender may choose its name, project and icon, so the caption says that it is one.
pub(crate) fn name_sender(fields: &mut Fields) {
    let parts = ["appName", "project"].iter().filter_map(|key| Some(fields.get(*key)?.to_string()));
    let caption = parts.fold("Cloud".to_owned(), |caption, part| format!("{caption} · {part}"));
    fields.insert("project".to_owned(), caption.as_str().into());
}

impl Center {
    pub fn mood(&self) -> Mood {
        let quiet = self.quiet.status();
        Mood {
            quiet_active: Some(quiet.active),
            quiet_until: quiet.until.map(|until| until.to_string()),
            muted: Some(self.settings.mute_all_sounds),
        }
    }

    /// Gives a key's app whatever it lacks, and leaves alone what the person may have changed.
    pub(crate) fn enrol(&mut self, app: &CloudApp, icon: Option<Picture>) -> Result<(), Error> {
        if icon.is_none() && self.catalog.manifest(&app.id).is_some() {
            return Ok(());
        }
        self.edit(&app.id, |sender| {
            sender.profile.icon = icon.or(sender.profile.icon.take());
            let name = sender.profile.registration.app_name.get_or_insert_with(|| app.name.clone());
            if sender.manifest.is_none() {
                sender.manifest = Some(Arc::new(app.manifest(name)));
                let template = app.template();
                sender.templates.entry(template.name.clone()).or_insert_with(|| Arc::new(template));
            }
        })
    }

    pub(crate) fn send_receipt(&mut self, id: &NotificationId, fact: Fact) {
        self.store(Change::Receipt(Report { id: id.to_string(), fact }));
    }

    /// Reports what was held back of a delivery.
    pub(crate) fn report_held(&mut self, id: &NotificationId, outcome: &Outcome) {
        match (&outcome.held.banner, &outcome.held.speech) {
            (Some(reason), _) => self.report_suppressed(id, reason, true),
            (None, Some(reason)) => self.report_suppressed(id, reason, outcome.is_voice_only),
            (None, None) => {}
        }
    }

    pub(crate) fn report_suppressed(
        &mut self,
        id: &NotificationId,
        why: &HeldReason,
        is_all: bool,
    ) {
        let scope = if is_all { Scope::All } else { Scope::Speech };
        self.send_receipt(id, Fact::suppressed(why.as_str(), scope));
    }

    pub(crate) fn report_displayed(&mut self, slots: Vec<Slot>, now: &Now) {
        for slot in slots {
            if self.undisplayed.remove(&slot) {
                self.send_receipt(&self.banners[&slot].card.id.clone(), Fact::Displayed);
                self.sync_countdown(slot, now);
            }
        }
    }

    /// `text` stands for the recording, if there is one.
    pub(crate) fn report_reply(
        &mut self,
        slot: Slot,
        choices: &[String],
        text: Option<&str>,
        voice: Option<&VoiceReply>,
    ) {
        let banner = &self.banners[&slot];
        if banner.provenance.relay.is_none() {
            return;
        }
        let id = banner.card.id.clone();
        // It may have been answered in the dashboard, or before the screen had reported it.
        if self.undisplayed.remove(&slot) || banner.absence.is_some() {
            self.send_receipt(&id, Fact::Displayed);
        }
        let words = Words {
            text: text.filter(|_| voice.is_none()).map(str::to_owned),
            transcript: voice.and_then(|voice| voice.transcript.clone()),
            choices: (!choices.is_empty()).then(|| choices.to_vec()),
            duration_seconds: None,
        };
        self.send_receipt(&id, Fact::Replied(words));
    }

    pub(crate) fn report_closing(&mut self, banner: &Banner, closing: &Closing) {
        if banner.provenance.relay.is_some()
            && !matches!(closing, Closing::Replied | Closing::Answered(_))
        {
            self.send_receipt(&banner.card.id, Fact::Dismissed);
        }
    }
}
