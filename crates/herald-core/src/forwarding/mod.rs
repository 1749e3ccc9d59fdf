//! Sending a banner on to the phone or to an alert tool, once, when a rule says so.
//!
//! The core only decides. What it forwards goes into an outbox, and the daemon sends from there.

mod answers;
mod content;
mod rules;

use std::collections::BTreeMap;

use herald_api::relay::phone::{Settled, Settlement};
use herald_api::scene::Slot;
use herald_api::{ForwardWhen, Time, support};

pub use self::answers::PhoneAnswer;
use self::rules::InForce;
pub use self::rules::Rules;
use crate::banner::Banner;
use crate::{Absence, Center, Change, Key, Now};

/// By destination, when a banner was forwarded there.
pub type Forwarded = BTreeMap<String, Time>;

/// What forwarding remembers of a live banner. Most have none.
#[derive(Debug, Default)]
pub(crate) struct Trail {
    pub(crate) forwarded: Forwarded,
    /// From when its time unanswered counts, if not from its delivery.
    pub(crate) since: Option<Time>,
}

/// A finished turn counts too, while its hook waits for a reply.
fn is_waited_on(banner: &Banner) -> bool {
    banner.awaits_the_person() || banner.provenance.hold().is_some()
}

impl Center {
    /// Each destination that a rule has yet to send this banner to, and when.
    fn forwards_ahead<'a>(&'a self, banner: &'a Banner) -> impl Iterator<Item = (&'a str, Time)> {
        let trail = self.trails.get(&banner.key());
        let came = trail.and_then(|it| it.since).unwrap_or(banner.card.delivered_at.into());
        let has_gone = move |to| trail.is_some_and(|it| it.forwarded.contains_key(to));
        (self.forwarding.in_force.iter())
            .filter(move |it| !has_gone(&it.rule.to) && self.applies(it, banner, came))
            .map(move |it| (it.rule.to.as_str(), came.plus(it.rule.patience())))
    }

    fn applies(&self, InForce { rule, since }: &InForce, banner: &Banner, came: Time) -> bool {
        let (app, awaits) = (&banner.card.app, is_waited_on(banner));
        // Neither a new rule nor getting up is to send on a whole column of old news.
        let is_missed = |since: Time| awaits || came >= since;
        // Herald's own banners ask what only the desk can answer, or report on forwarding itself.
        app.as_str() != support::OWN_APP
            && matches!(banner.absence, None | Some(Absence::Quiet))
            && rule.takes(app, awaits)
            && is_missed(*since)
            && (rule.when != ForwardWhen::Away || self.gone_since().is_some_and(is_missed))
    }

    pub(crate) fn schedule_forwarding(&mut self, slot: Slot) {
        if !self.forwarding.in_force.is_empty()
            && let Some(due) = self.forwards_ahead(&self.banners[&slot]).map(|it| it.1).min()
        {
            self.forwards.set(slot, due);
        }
    }

    /// For when the rules have changed, or the person has come or gone.
    pub(crate) fn reschedule_forwarding(&mut self) {
        self.forwards = Default::default();
        if !self.forwarding.in_force.is_empty() {
            self.slots_where(|_| true).into_iter().for_each(|slot| self.schedule_forwarding(slot));
        }
    }

    pub(crate) fn forward_due(&mut self, now: &Now) {
        while let Some(slot) = self.forwards.take_due(now.wall) {
            let banner = &self.banners[&slot];
            let due = self.forwards_ahead(banner).filter(|(_, due)| *due <= now.wall);
            let forwarded = Forwarded::from_iter(due.map(|(to, _)| (to.to_owned(), now.wall)));
            let (key, content) = (banner.key(), Box::new(content::of(banner)));
            self.trails.entry(key.clone()).or_default().forwarded.extend(forwarded.clone());
            for (to, at) in forwarded {
                self.store(Change::Forwarded {
                    key: key.clone(),
                    to,
                    at,
                    content: content.clone(),
                });
            }
            self.schedule_forwarding(slot);
        }
    }

    /// For a banner that has gone.
    pub(crate) fn end_trail(&mut self, key: Key, settled: Settled) {
        if self.trails.remove(&key).is_some_and(|trail| !trail.forwarded.is_empty()) {
            self.store(Change::ForwardsSettled { key, settled });
        }
    }

    /// A progress report goes on as the same notification. Any other is forwarded afresh.
    pub(crate) fn hand_over(&mut self, earlier: &Banner, next: Option<&Banner>, now: &Now) {
        if next.is_some_and(|next| !next.alert.is_news_after(&earlier.alert)) {
            let trail = self.trails.entry(earlier.key()).or_default();
            trail.since.get_or_insert(earlier.card.delivered_at.into());
        } else {
            let replaced = Settled { how: Settlement::Replaced, at: now.wall, answer: None };
            self.end_trail(earlier.key(), replaced);
        }
    }
}
