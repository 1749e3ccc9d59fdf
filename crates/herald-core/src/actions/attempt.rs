//! One action on its way from a press, or a follow-up's timer, to its end.

use std::sync::Arc;

use herald_api::action::{Action, ActionKind, ActionStyle};
use herald_api::consent::{Consent, Grant};
use herald_api::manifest::Opens;
use herald_api::scene::{Slot, SnoozeChoice};
use herald_api::{Via, agent::Agent};

use super::gates::Permission;
use super::{Application, Errand, Finding, Receipt};
use crate::banner::AfterOpening;
use crate::closing::Closing;
use crate::{Center, Effect, Now};

/// For a snooze action with no minutes, where no menu could be drawn.
const USUAL_SNOOZE_MINUTES: u32 = 15;

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    serial: u64,
    pub(super) action: Action,
    pub(super) cause: Cause,
    stage: Stage,
    /// The path to open, once a launch has found nothing installed.
    pub(super) program: Option<String>,
    /// Whether the notification was sent again while this ran, so that success must not close it.
    pub(crate) is_superseded: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cause {
    Press(Via),
    Reply(String),
    FollowUp { unattended_seconds: u64 },
}

#[derive(Clone, Debug)]
pub(super) enum Stage {
    /// The banner asks whether a destructive action was meant.
    Confirming,
    Asking(Permission),
    /// The daemon is looking for what the action names.
    Preparing,
    Running,
}

impl Attempt {
    pub(crate) fn is_asking(&self) -> bool {
        matches!(self.stage, Stage::Confirming | Stage::Asking(_))
    }

    /// Whether it is past every gate.
    pub(crate) fn has_set_off(&self) -> bool {
        matches!(self.stage, Stage::Running)
    }

    /// Whether the person began it, rather than a follow-up's timer.
    pub(crate) fn is_pressed(&self) -> bool {
        self.unattended_seconds().is_none()
    }

    pub(super) fn unattended_seconds(&self) -> Option<u64> {
        let Cause::FollowUp { unattended_seconds } = self.cause else { return None };
        Some(unattended_seconds)
    }
}

impl Center {
    pub(crate) fn attempt(&mut self, slot: Slot, action: Action, cause: Cause, now: &Now) {
        let serial = self.next_generation();
        let attempt = Attempt {
            serial,
            action,
            cause,
            stage: Stage::Preparing,
            program: None,
            is_superseded: false,
        };
        if attempt.action.style == ActionStyle::Destructive {
            let consent = Consent::destructive(&attempt.action.label);
            return self.ask_consent(slot, attempt, Stage::Confirming, consent, now);
        }
        self.proceed(slot, attempt, now);
    }

    fn proceed(&mut self, slot: Slot, attempt: Attempt, now: &Now) {
        let action = &attempt.action;
        match (action.kind, &attempt.cause) {
            (ActionKind::Dismiss, _) => self.finish(slot, action, now),
            (ActionKind::Url, _) => {
                let after = match action.keeps_open {
                    true => AfterOpening::Stay,
                    false => AfterOpening::Close { action_used: action.label.clone() },
                };
                self.open(slot, action.url.as_deref().unwrap_or_default(), after, now);
            }
            (ActionKind::Snooze, Cause::Press(via)) => {
                let minutes = action.snooze_minutes.unwrap_or(USUAL_SNOOZE_MINUTES);
                self.snooze_chosen(
                    self.pressed_with(slot, via),
                    SnoozeChoice::Minutes(minutes),
                    now,
                );
            }
            (ActionKind::Reply, Cause::Reply(text)) => {
                self.record_reply(slot, &[], text.clone(), now);
                match action.reply.as_ref().and_then(|reply| reply.callback.as_ref()) {
                    Some(_) => self.gate_callback(slot, attempt, now),
                    None if action.keeps_open => {}
                    None => self.close(slot, Closing::Replied, now),
                }
            }
            (ActionKind::Snooze | ActionKind::Reply, _) => {}
            (ActionKind::OpenApp, _) => {
                let banner = &self.banners[&slot];
                let mut application = self.application_for(&banner.card.app, action);
                if action.bundle_id.is_none() && action.path.is_none() {
                    application.session = self.place_for(&banner.provenance).map(Box::new);
                }
                self.send(slot, attempt, Errand::Launch(application), now);
            }
            (ActionKind::Callback, _) => self.gate_callback(slot, attempt, now),
            (ActionKind::Command | ActionKind::Script | ActionKind::Shortcut, _) => {
                self.gate_code(slot, attempt, None, now);
            }
        }
    }

    /// Where an `openApp` action of this app's looks for its application.
    pub fn application_for(&self, app: &herald_api::AppId, action: &Action) -> Application {
        let (manifest, settings) = (self.catalog.manifest(app), self.catalog.settings(app));
        let places = [
            action.bundle_id.clone().map(Opens::Id),
            action.path.clone().map(Opens::Path),
            manifest.and_then(|it| it.app_bundle_id.clone()).map(Opens::Id),
            manifest.and_then(|it| it.app_path.clone()).map(Opens::Path),
            settings.bundle_id.clone().map(Opens::Id),
        ];
        Application {
            session: None,
            places: places.into_iter().flatten().collect(),
            name: settings.app_name.clone(),
            takes_a_terminal: Agent::of_app(app).is_some(),
        }
    }

    pub(super) fn ask_consent(
        &mut self,
        slot: Slot,
        attempt: Attempt,
        stage: Stage,
        mut consent: Consent,
        now: &Now,
    ) {
        if !attempt.is_pressed() {
            // A yes to this must not be mistaken for the answer to an agent's question.
            if self.banners[&slot].question.is_some() {
                return self.give_up(slot, &attempt, "it has not been allowed yet", now);
            }
            self.await_approval(slot, &attempt, now);
            if !self.take_turn(slot, now) {
                return;
            }
            let label = &attempt.action.label;
            consent.notes.insert(
                0,
                format!(
                    "This is the follow-up \"{label}\", which runs when a banner goes unanswered."
                ),
            );
        }
        self.set_attempt(slot, Some(Attempt { stage, ..attempt }), Some(Arc::new(consent)), now);
    }

    /// Ignores a grant that the question did not offer.
    pub(crate) fn answer_consent(&mut self, slot: Slot, grant: Option<Grant>, now: &Now) {
        let Some(consent) = &self.banners[&slot].card.consent else { return };
        if grant.is_some_and(|grant| consent.offers.iter().all(|(offer, _)| *offer != grant)) {
            return;
        }
        let Some(attempt) = self.set_attempt(slot, None, None, now) else { return };
        match (grant, attempt.stage.clone()) {
            (Some(grant), Stage::Asking(permission)) => {
                self.grant(slot, attempt, permission, grant, now);
            }
            (Some(_), _) => self.proceed(slot, attempt, now),
            (None, _) if !attempt.is_pressed() => {
                self.give_up(slot, &attempt, "it was not allowed", now);
            }
            (None, _) => {}
        }
    }

    pub(super) fn send(&mut self, slot: Slot, attempt: Attempt, errand: Errand, now: &Now) {
        let is_for_real = matches!(errand, Errand::Run(_) | Errand::Post(_));
        let receipt = Receipt {
            key: self.banners[&slot].key(),
            label: attempt.action.label.clone(),
            attempt: attempt.serial,
            follow_up: is_for_real.then(|| self.spend_follow_up(slot, &attempt, now)).flatten(),
        };
        if !attempt.is_pressed() {
            self.unattended_errands.insert(attempt.serial);
        }
        // A follow-up that is under way leaves the banner free to be answered.
        if receipt.follow_up.is_none() {
            let stage = if is_for_real { Stage::Running } else { Stage::Preparing };
            self.set_attempt(slot, Some(Attempt { stage, ..attempt }), None, now);
        }
        self.effects.push(Effect::Errand(Box::new((receipt, errand))));
    }

    pub(crate) fn take_finding(&mut self, receipt: Receipt, finding: Finding, now: &Now) {
        self.unattended_errands.remove(&receipt.attempt);
        let is_current = |slot: &Slot| {
            self.banners[slot].attempt.as_ref().is_some_and(|it| it.serial == receipt.attempt)
        };
        let slot = self.slots.get(&receipt.key).copied().filter(is_current);
        let attempt = slot.and_then(|slot| self.set_attempt(slot, None, None, now));
        if let Some((delivered_at, record)) = receipt.follow_up {
            let failure = if let Finding::Failed(reason) = finding { Some(reason) } else { None };
            return self.conclude_follow_up(receipt.key, delivered_at, record, failure);
        }
        let Some((slot, mut attempt)) = slot.zip(attempt) else { return };
        match finding {
            Finding::Done if attempt.is_superseded => {}
            Finding::Done => self.finish(slot, &attempt.action, now),
            Finding::Failed(reason) => self.give_up(slot, &attempt, &reason, now),
            Finding::Digests(digests) => self.gate_code(slot, attempt, Some(digests), now),
            Finding::Program(path) => {
                attempt.program = Some(path);
                self.gate_code(slot, attempt, None, now);
            }
        }
    }

    pub(super) fn give_up(&mut self, slot: Slot, attempt: &Attempt, reason: &str, now: &Now) {
        if let Some((delivered_at, record)) = self.spend_follow_up(slot, attempt, now) {
            let key = self.banners[&slot].key();
            return self.conclude_follow_up(key, delivered_at, record, Some(reason.to_owned()));
        }
        if attempt.action.kind == ActionKind::OpenApp {
            self.note(slot, format!("{}: {reason}", attempt.action.label));
        }
        self.fail(slot, reason, now);
    }

    /// Returns the attempt that the banner had.
    pub(crate) fn set_attempt(
        &mut self,
        slot: Slot,
        attempt: Option<Attempt>,
        consent: Option<Arc<Consent>>,
        now: &Now,
    ) -> Option<Attempt> {
        let running = attempt.as_ref().filter(|it| it.is_pressed() && !it.is_asking());
        let running = running.map(|it| it.action.id.clone());
        let is_about_consent = consent.is_some() || self.banners[&slot].card.consent.is_some();
        self.redraw(slot, |card| {
            (card.consent, card.running, card.failure) = (consent, running, None)
        });
        let banner = self.banners.get_mut(&slot)?;
        if is_about_consent {
            // A yes counts only for the very question that the person saw.
            banner.pressable_since = banner.card.revision;
        }
        let stood_alone = banner.asks_unprompted();
        let earlier = std::mem::replace(&mut banner.attempt, attempt.map(Box::new));
        if stood_alone != banner.asks_unprompted() {
            self.piles.remove(slot);
            self.seat(slot);
        }
        self.note_engagement(slot);
        self.restart_countdown(slot, now);
        earlier.map(|attempt| *attempt)
    }

    /// Keeps a banner in front of the person while they are dealing with its action.
    pub(crate) fn note_engagement(&mut self, slot: Slot) {
        let banner = &self.banners[&slot];
        let attempt = banner.attempt.as_ref().filter(|_| banner.absence.is_none());
        if attempt.is_some_and(|it| it.is_pressed()) {
            self.engaged.insert(slot);
        } else {
            self.engaged.remove(&slot);
        }
    }
}
