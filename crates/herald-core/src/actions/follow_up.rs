//! The one action that runs when a banner goes unanswered.
//!
//! Its timer is stored, and is spent in the transaction that lets the action out. So a follow-up
//! outlives a restart, asks again if it was waiting for approval, and never runs twice.

use std::collections::BTreeSet;
use std::time::Duration;

use herald_api::action::{Action, Origin, named};
use herald_api::manifest::Manifest;
use herald_api::scene::{FollowUpLine, Slot};
use herald_api::template::Template;
use herald_api::{Fields, FollowUp, FollowUpOutcome, FollowUpRecord, Notification, Time};
use serde::{Deserialize, Serialize};

use super::list::button_for;
use super::{Attempt, Cause, List};
use crate::presses::shorten;
use crate::{Center, Change, Effect, Key, Now};

/// Any number may fall due together. The rest wait unspent, to be gated when their turn comes.
const MOST_AT_ONCE: usize = 4;

/// How far a banner's follow-up has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Timer {
    /// The banner has yet to be on screen.
    #[default]
    Unarmed,
    RunningSince(Time),
    /// The person has attended to the banner.
    Cancelled,
    /// It has fired, or there is none.
    Spent,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    after_seconds: f64,
    pub(crate) action: Action,
    pub(crate) timer: Timer,
}

impl Plan {
    /// Whether its timer runs, and would end within a banner's lifetime.
    pub(crate) fn is_due_within(&self, lifetime: Duration) -> bool {
        matches!(self.timer, Timer::RunningSince(_)) && self.after_seconds < lifetime.as_secs_f64()
    }

    /// The first declaration applies whole, even one that only turns follow-ups off.
    pub(crate) fn of(
        notification: &Notification,
        manifest: Option<&Manifest>,
        template: Option<&Template>,
        list: &List,
        timer: Timer,
    ) -> Option<Self> {
        let of_template = template.and_then(|it| it.follow_up.as_ref());
        let of_issuer = || notification.follow_up.as_ref().or_else(|| manifest?.follow_up.as_ref());
        let (declared, declarer) = (of_template.map(|it| (it, Origin::Template)))
            .or_else(|| Some((of_issuer()?, Origin::Issuer)))?;
        let action = resolve(declared, declarer, list, manifest, template)?;
        Some(Self { after_seconds: declared.after?, action, timer })
    }
}

/// What the template's follow-up or, with no template, the manifest's would run on any banner.
pub(super) fn declared_action(
    template: Option<&Template>,
    manifest: Option<&Manifest>,
) -> Option<Action> {
    let (declared, declarer) = match template {
        Some(template) => (template.follow_up.as_ref()?, Origin::Template),
        None => (manifest?.follow_up.as_ref()?, Origin::Issuer),
    };
    let list = List::of(&Notification::default(), manifest, template, &Fields::new());
    resolve(declared, declarer, &list, manifest, template)
}

fn resolve(
    declared: &FollowUp,
    declarer: Origin,
    list: &List,
    manifest: Option<&Manifest>,
    template: Option<&Template>,
) -> Option<Action> {
    let mut action = match (&declared.action, &declared.action_ref) {
        _ if !declared.is_enabled() => return None,
        (Some(inline), _) => inline.to_action()?,
        (None, name) => {
            let offered = manifest.iter().flat_map(|it| &it.actions).filter_map(|it| {
                Some(Action { id: it.id.clone(), ..(&button_for(it, &Fields::new())?).into() })
            });
            let own = template.into_iter().flat_map(Template::own_actions).map(|it| it.action);
            let rest: Vec<_> = offered.chain(own).collect();
            named(name.as_ref()?, list.shown.iter().chain(&list.hidden).chain(&rest))?.clone()
        }
    };
    if declarer == Origin::Issuer {
        action.origin = Origin::Issuer;
    }
    action.kind.can_follow_up().then_some(action)
}

pub(crate) fn line_for(record: &FollowUpRecord) -> Option<FollowUpLine> {
    match record.outcome {
        FollowUpOutcome::Ran => {
            Some(FollowUpLine::Ran { label: record.action.clone(), at: record.ran_at.into() })
        }
        FollowUpOutcome::Failed => Some(FollowUpLine::Failed { reason: record.detail.clone()? }),
        _ => None,
    }
}

impl Center {
    /// Puts a banner's timer in the index that it belongs in.
    pub(crate) fn index_follow_up(&mut self, slot: Slot) {
        self.unarmed.remove(&slot);
        self.follow_ups.clear(slot);
        self.turns.forget(slot);
        let banner = &self.banners[&slot];
        let Some(plan) = banner.follow_up.as_ref().filter(|_| banner.absence.is_none()) else {
            return;
        };
        match plan.timer {
            Timer::Unarmed => _ = self.unarmed.insert(slot),
            Timer::RunningSince(since) => {
                self.follow_ups.set(slot, since.plus_minutes(plan.after_seconds / 60.0));
            }
            _ => {}
        }
    }

    /// A timer that is spent stays so.
    pub(crate) fn set_timer(&mut self, slot: Slot, timer: Timer) {
        let Some(banner) = self.banners.get_mut(&slot) else { return };
        let key = banner.key();
        let Some(plan) = banner.follow_up.as_mut() else { return };
        if plan.timer != Timer::Spent && plan.timer != timer {
            plan.timer = timer;
            self.store(Change::TimerSet { key, timer });
            self.index_follow_up(slot);
        }
    }

    /// `None` when banners are printed, which puts each of them on screen. A stack that shows
    /// counts for all of its members.
    pub(crate) fn on_screen(&mut self, keys: Option<Vec<Key>>, now: &Now) {
        let pile_of = |slot: &Slot| self.piles.of(*slot).map(|pile| pile.id);
        let shown = keys.map(|keys| {
            keys.iter().filter_map(|key| pile_of(self.slots.get(key)?)).collect::<BTreeSet<_>>()
        });
        let is_shown = |slot: &Slot| {
            shown.as_ref().is_none_or(|shown| pile_of(slot).is_some_and(|it| shown.contains(&it)))
        };
        let [unarmed, mut undisplayed] = [&self.unarmed, &self.undisplayed]
            .map(|slots| Vec::from_iter(slots.iter().copied().filter(is_shown)));
        if shown.is_none() && !undisplayed.is_empty() {
            // Of a burst, only so many are printed, and the rest as those close.
            let printed = self.scene().cards;
            undisplayed.retain(|slot| printed.iter().any(|card| card.slot == *slot));
        }
        for slot in unarmed {
            self.set_timer(slot, Timer::RunningSince(now.wall));
        }
        self.report_displayed(undisplayed, now);
    }

    /// `None` while there is no room for another.
    pub(crate) fn next_follow_up(&self) -> Option<Time> {
        let next = self.follow_ups.earliest().into_iter().chain(self.next_turn()).min();
        next.filter(|_| self.unattended_errands.len() < MOST_AT_ONCE)
    }

    pub(crate) fn fire_follow_ups(&mut self, now: &Now) {
        while self.next_follow_up().is_some()
            && let Some(slot) =
                self.take_next_in_line(now).or_else(|| self.follow_ups.take_due(now.wall))
        {
            if let Some(Plan { action, timer: Timer::RunningSince(since), .. }) =
                self.banners[&slot].follow_up.as_deref().cloned()
            {
                let unattended_seconds = now.wall.since(since).as_secs();
                self.attempt(slot, action, Cause::FollowUp { unattended_seconds }, now);
            }
        }
    }

    pub(super) fn await_approval(&mut self, slot: Slot, attempt: &Attempt, now: &Now) {
        let Some(record) = record_of(attempt, FollowUpOutcome::WaitingForApproval, now) else {
            return;
        };
        let banner = &self.banners[&slot];
        let (key, delivered_at) = (banner.key(), banner.card.delivered_at.into());
        self.log(&key, format!("follow-up waiting for approval: {}", record.action));
        self.store(Change::FollowedUp { key, delivered_at, record });
    }

    /// `None` unless the attempt is a follow-up's.
    pub(super) fn spend_follow_up(
        &mut self,
        slot: Slot,
        attempt: &Attempt,
        now: &Now,
    ) -> Option<(Time, FollowUpRecord)> {
        let record = record_of(attempt, FollowUpOutcome::Ran, now)?;
        self.set_timer(slot, Timer::Spent);
        Some((self.banners[&slot].card.delivered_at.into(), record))
    }

    pub(super) fn conclude_follow_up(
        &mut self,
        key: Key,
        delivered_at: Time,
        mut record: FollowUpRecord,
        failure: Option<String>,
    ) {
        let mut entry = format!("follow-up ran: {}", record.action);
        if let Some(reason) = failure {
            entry = format!("follow-up failed: {}: {reason}", record.action);
            (record.outcome, record.detail) = (FollowUpOutcome::Failed, Some(shorten(&reason)));
        }
        self.log(&key, entry);
        if let Some(&slot) = self.slots.get(&key)
            && self.banners[&slot].card.delivered_at == delivered_at.into()
        {
            self.redraw(slot, |card| card.follow_up = line_for(&record));
        }
        self.store(Change::FollowedUp { key, delivered_at, record });
    }

    fn log(&mut self, key: &Key, entry: String) {
        self.effects.push(Effect::Log { key: key.clone(), entry });
    }
}

fn record_of(attempt: &Attempt, outcome: FollowUpOutcome, now: &Now) -> Option<FollowUpRecord> {
    Some(FollowUpRecord::new(&attempt.action, outcome, now.wall, attempt.unattended_seconds()?))
}
