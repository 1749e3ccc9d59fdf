//! From a notification, its app's manifest and a template to a record, and from that to a banner.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use herald_api::action::{Action, ActionKind};
use herald_api::provenance::Provenance;
use herald_api::scene::{Card, Prompt, ReminderState, Slot};
use herald_api::template::{Component, Layout, OnClick, Template, Text};
use herald_api::{FieldValue, Notification, NotificationId, Question, Record};

use crate::actions::{self, List, Plan};
use crate::alert::Alert;
use crate::banner::{Banner, Target};
use crate::catalog::Issuer;
use crate::petitions::is_petition;
use crate::{Center, Entry, Now, confinement, fields, lifetime, permissions, relayed};

/// What a delivery would put on screen, less its files.
#[derive(Clone, Debug)]
pub struct Rehearsal {
    pub card: Card,
    /// Where its picture is, by the notification or else the template.
    pub image: Option<String>,
}

impl Center {
    /// Changes nothing. Without a `template`, it takes the one that a delivery would.
    pub fn rehearse(
        &self,
        mut notification: Notification,
        template: Option<Arc<Template>>,
        now: &Now,
    ) -> Rehearsal {
        match &template {
            Some(template) => notification.template = Some(template.name.clone()),
            None => self.name_default_template(&mut notification),
        }
        let design = template.or_else(|| self.catalog.design(&notification));
        let id = notification.id.clone().unwrap_or_else(|| "preview".into());
        let record =
            self.record_for(id, notification, design.as_deref(), Provenance::default(), now);
        let image = record.notification.image.clone().filter(|it| !it.trim().is_empty());
        let banner = self.compose_banner(&Entry::new(Slot::default(), record), design, 0);
        Rehearsal { card: Arc::unwrap_or_clone(banner.card), image }
    }

    /// A record's card as today's template would draw it, less its files.
    pub fn portray(&self, record: Record, question: Option<Question>) -> Card {
        let entry = Entry { question, ..Entry::new(Slot::default(), record) };
        Arc::unwrap_or_clone(self.compose_banner(&entry, self.design_for(&entry), 0).card)
    }

    pub(crate) fn name_default_template(&self, notification: &mut Notification) {
        let Some(issuer) = self.catalog.get(&notification.app) else { return };
        let exists = |name: &&String| {
            issuer.templates.contains_key(*name) || Layout::from_builtin_name(name).is_some()
        };
        let default = issuer.manifest.as_ref().and_then(|it| it.default_template.as_ref());
        notification.template = notification.template.take().or(default.filter(exists).cloned());
    }

    /// Freezes into the record whatever the manifest and the template contribute, so that it reads
    /// the same later.
    pub(crate) fn record_for(
        &self,
        id: NotificationId,
        mut notification: Notification,
        design: Option<&Template>,
        provenance: Provenance,
        now: &Now,
    ) -> Record {
        let issuer = self.catalog.get(&notification.app);
        let manifest = self.catalog.manifest(&notification.app);
        notification.id = Some(id.clone());
        let mut from_template = BTreeSet::new();
        if let Some(design) = design {
            let sent_sound = notification.sound.clone();
            from_template = design.fill_gaps(&mut notification);
            if issuer.is_some_and(|it| it.outranks_the_sound_of(design)) {
                notification.sound = sent_sound;
            }
        }
        if provenance.is_confined() {
            confinement::confine(&mut notification, &provenance);
        }
        let mut fields =
            fields::of(&notification, issuer.and_then(Issuer::name), manifest, now.wall);
        self.name_whereabouts(&provenance, &mut fields);
        if provenance.relay.is_some() {
            relayed::name_sender(&mut fields);
        }
        for (key, value) in design.iter().flat_map(|it| &it.extra) {
            let value = FieldValue::of_scalar(&value.as_str().into());
            fields.extend(value.map(|value| (format!("extra.{key}"), value)));
        }
        if let (None, Some(ids), Some(manifest)) =
            (&notification.buttons, &notification.action_ids, manifest)
        {
            notification.buttons = Some(actions::buttons_named(ids, manifest, &fields));
        }
        let mut record = Record::new(id, notification, fields, now.wall);
        (record.from_template, record.provenance) = (from_template, provenance);
        record
    }

    pub(crate) fn banner_for(&mut self, entry: &Entry) -> Banner {
        let revision = self.next_generation();
        self.compose_banner(entry, self.design_for(entry), revision)
    }

    fn design_for(&self, entry: &Entry) -> Option<Arc<Template>> {
        let is_fit =
            |design: &Arc<Template>| entry.question.is_none() || can_ask(design, &entry.record);
        self.catalog.design(&entry.record.notification).filter(is_fit)
    }

    fn compose_banner(
        &self,
        entry: &Entry,
        design: Option<Arc<Template>>,
        revision: u64,
    ) -> Banner {
        let (record, notification) = (&entry.record, &entry.record.notification);
        let is_confined = record.provenance.is_confined();
        let is_consent = entry.question.as_ref().is_some_and(is_consent);
        let mut list = List::default();
        let mut follow_up = None;
        // Anyone can write a manifest or a template, and neither may add anything to a consent.
        if !is_consent {
            let manifest = self.catalog.manifest(&record.app);
            list = List::of(notification, manifest, design.as_deref(), &record.fields);
            follow_up = Plan::of(notification, manifest, design.as_deref(), &list, entry.timer);
        }
        if is_confined {
            list.shown.retain_mut(confinement::confine_action);
            follow_up = None;
        }
        let is_held = record.provenance.hold().is_some();
        let runs_code = (list.shown.iter().chain(follow_up.iter().map(|plan| &plan.action)))
            .any(|action| action.kind.runs_code());
        let target = match design.as_ref().and_then(|it| it.on_click) {
            Some(OnClick::OpenApp) if entry.question.is_none() && !is_confined => {
                Some(Target::Application)
            }
            _ => notification.url.clone().filter(|url| !url.trim().is_empty()).map(Target::Link),
        };
        let card = Card {
            revision,
            has_target: target.is_some() || list.shown.iter().any(Action::is_on_click),
            ..self.card_for(entry, design.as_ref(), list.shown)
        };
        let settings = &self.catalog.settings(&record.app).settings;
        // A question ends by its own expiry, never by its app's time-out.
        let lifetime = lifetime::of(notification, settings).filter(|_| entry.question.is_none());
        Banner {
            pressable_since: revision,
            card: Arc::new(card),
            design,
            sent_labels: list.sent_labels,
            record: (runs_code || is_held).then(|| Box::new(record.clone())),
            provenance: record.provenance.clone(),
            group: notification.group.clone(),
            absence: entry.absence,
            alert: Alert::of(notification),
            reminder: notification.reminder.clone().map(Box::new),
            target,
            lifetime,
            remaining: lifetime,
            opening: None,
            attempt: None,
            follow_up: follow_up.map(Box::new),
            question: entry.question.clone().map(Box::new),
            retry_key: entry.retry_key.clone(),
        }
    }

    fn card_for(
        &self,
        entry: &Entry,
        design: Option<&Arc<Template>>,
        actions: Vec<Action>,
    ) -> Card {
        let Entry { slot, record, picture, media, question, .. } = entry;
        let (app_name, icon) = self.look_of(&record.app);
        let mut fields = record.fields.clone();
        if question.is_some() {
            // Whoever answers must know who is asking.
            fields.entry("project".to_owned()).or_insert_with(|| app_name.as_str().into());
        }
        let is_consent = question.as_ref().is_some_and(is_consent);
        let consent = question.as_ref().filter(|it| it.is_pending()).and_then(|it| {
            let permission = permissions::consent_for(it, record.fields.get("project"));
            permission.map(Arc::new).or_else(|| self.unstored.petitions.get(&it.id).cloned())
        });
        // These two repeat the consent, for History's sake: a settled petition has none.
        if is_consent
            && let Some(asked) = fields.remove("subtitle")
            && consent.is_none()
        {
            fields.entry("body".to_owned()).or_insert(asked);
        }
        if consent.as_deref().is_some_and(|consent| !permissions::is_long(consent)) {
            fields.remove("body");
        }
        let media: BTreeMap<_, _> = media
            .iter()
            .map(|(source, file)| (source.clone(), file.clone().map(|it| it.drawn)))
            .collect();
        let prompt = question.as_ref().filter(|_| !is_consent).map(|question| Prompt {
            choices: question.choices.clone(),
            multiple: question.multiple,
            allow_text: question.allow_text,
        });
        Card {
            slot: *slot,
            revision: 0,
            app: record.app.clone(),
            id: record.id.clone(),
            app_name,
            icon,
            template: self.catalog.layout(&record.notification, design, question.is_some()),
            own_accent_color: record.notification.accent_color.clone(),
            own_max_body_lines: record.notification.max_body_lines,
            fields,
            actions,
            picture: picture.clone(),
            media,
            delivered_at: record.delivered_at.into(),
            has_target: false,
            has_place: question.as_ref().is_some_and(Question::is_pending)
                && self.place_for(&record.provenance).is_some(),
            takes_dictation: self
                .unstored
                .speech
                .takes_dictation_for(prompt.as_ref(), &record.provenance),
            prompt,
            consent,
            running: None,
            follow_up: record.follow_up.as_ref().and_then(actions::line_for),
            reminder: record.notification.reminder.as_ref().map(|_| ReminderState::Offered),
            has_speech: record.speech.is_some(),
            recorder: self.recorder_on(*slot),
            failure: None,
        }
    }
}

fn is_consent(question: &Question) -> bool {
    is_petition(question) || permissions::is_permission(question)
}

/// A question has to be read to be answered, and waits for no file. Its buttons are its choices,
/// and a close button is the way to decline.
fn can_ask(design: &Template, question: &Record) -> bool {
    let components = || design.cells.iter().map(|cell| &cell.component);
    let texts = components()
        .filter_map(|it| if let Component::Text(text) = it { Some(text) } else { None });
    let read: Vec<_> = texts.flat_map(Text::tokens).collect();
    let shows =
        |field: &str| !question.fields.contains_key(field) || read.iter().any(|it| it == field);
    let closes = |it: &Component| {
        it.trigger().and_then(|it| it.inline()).is_some_and(|it| it.kind == ActionKind::Dismiss)
    };
    design.version() == 2
        && shows("title")
        && shows("body")
        && components().any(closes)
        && design.sources(&question.fields).is_empty()
}
