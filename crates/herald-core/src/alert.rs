//! Whether a banner may show and sound: mute, quiet hours, and what breaks through them.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hasher};

use herald_api::scene::Slot;
use herald_api::{AppId, HeldReason, Notification, QuietStatus, sound};
use serde_json::{Map, Value};

use crate::banner::Banner;
use crate::{Absence, Center, Effect};

const FAILURE_SOUND: &str = "Basso";

/// How a notification asks for attention.
#[derive(Debug)]
pub(crate) struct Alert {
    /// `None` for the app's own.
    sound: Option<String>,
    is_urgent: bool,
    /// A hash of all but the numbers in its metadata.
    gist: u64,
}

impl Alert {
    pub(crate) fn of(notification: &Notification) -> Self {
        let sound = &notification.sound;
        Self {
            sound: sound.clone().filter(|_| !says(sound, "") && !says(sound, "default")),
            is_urgent: is_urgent(notification),
            gist: gist_of(notification),
        }
    }

    /// False for a progress report, which would be unbearable if it chimed at every step.
    pub(crate) fn is_news_after(&self, earlier: &Self) -> bool {
        self.gist != earlier.gist
    }
}

pub(crate) fn is_urgent(notification: &Notification) -> bool {
    says(&notification.priority, "urgent")
}

fn says(text: &Option<String>, word: &str) -> bool {
    text.as_ref().is_some_and(|text| text.trim().eq_ignore_ascii_case(word))
}

fn gist_of(notification: &Notification) -> u64 {
    let mut content = Cow::Borrowed(notification);
    if notification.metadata.is_some() {
        content.to_mut().metadata.iter_mut().flat_map(Map::values_mut).for_each(blank_numbers);
    }
    let mut gist = DefaultHasher::new();
    gist.write(&serde_json::to_vec(&content).unwrap_or_default());
    gist.finish()
}

fn blank_numbers(value: &mut Value) {
    match value {
        Value::Number(_) => *value = 0.into(),
        Value::Array(items) => items.iter_mut().for_each(blank_numbers),
        Value::Object(members) => members.values_mut().for_each(blank_numbers),
        _ => {}
    }
}

impl Center {
    /// What keeps a banner off the screen that would appear now.
    pub(crate) fn hold_on(&self, banner: &Banner) -> Option<Absence> {
        let (app, alert) = (&banner.card.app, &banner.alert);
        // A muted question could never be answered, and its asker would wait for ever.
        if self.catalog.settings(app).settings.mute_banners && !banner.awaits_the_person() {
            return Some(Absence::Muted);
        }
        // A call that waits behind the pill would be denied unseen, so its prompt only goes silent.
        if banner.is_petition() && banner.question.as_ref()?.expires_at.is_some() {
            return None;
        }
        self.silence_for(app, alert.is_urgent)
            .is_some_and(|it| it.banners)
            .then_some(Absence::Quiet)
    }

    /// Plays the banner's sound. False if it has none.
    pub(crate) fn sound(&mut self, slot: Slot) -> Result<bool, HeldReason> {
        let banner = &self.banners[&slot];
        let (app, alert) = (&banner.card.app, &banner.alert);
        let apps_own = self.catalog.settings(app).settings.sound.as_str();
        let sounds: Vec<_> = (alert.sound.as_deref().into_iter().chain([apps_own, sound::DEFAULT]))
            .map(str::trim)
            .take_while(|name| !name.eq_ignore_ascii_case(sound::NONE))
            .map(str::to_owned)
            .collect();
        if sounds.is_empty() || self.is_microphone_on() {
            return Ok(false);
        }
        self.play(sounds, self.silence_for(app, alert.is_urgent).is_some_and(|it| it.sounds))
            .map(|()| true)
    }

    pub(crate) fn beep(&mut self) {
        _ = self.play(vec![FAILURE_SOUND.to_owned()], self.quiet.status().sounds);
    }

    fn play(&mut self, sounds: Vec<String>, is_quiet: bool) -> Result<(), HeldReason> {
        if self.settings.mute_all_sounds {
            return Err(HeldReason::Muted);
        }
        if is_quiet {
            return Err(HeldReason::QuietHours);
        }
        self.effects.push(Effect::Play(sounds));
        Ok(())
    }

    /// `None` for an alert that breaks through.
    pub(crate) fn silence_for(&self, app: &AppId, is_urgent: bool) -> Option<&QuietStatus> {
        let breaks = is_urgent && self.catalog.settings(app).voice.urgent_breaks_quiet;
        (!breaks).then(|| self.quiet.status())
    }
}
