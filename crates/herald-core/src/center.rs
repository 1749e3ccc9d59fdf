//! The live state, and the one door into it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem;
use std::time::Duration;

use herald_api::manifest::Manifest;
use herald_api::scene::{FocusRequest, Slot};
use herald_api::template::Template;
use herald_api::{AppId, Error, Event, EventKind, NotificationId, Time};

use crate::banner::Banner;
use crate::catalog::Catalog;
use crate::deadlines::Deadlines;
use crate::delivery::Expected;
use crate::lifetime::Closing;
use crate::{Change, Decision, Effect, Entry, Input, Key, Now};

#[derive(Debug, Default)]
pub struct Center {
    pub(crate) catalog: Catalog,
    pub(crate) banners: BTreeMap<Slot, Banner>,
    pub(crate) slots: HashMap<Key, Slot>,
    /// The banners that await the person.
    pub(crate) waiting: BTreeSet<Slot>,
    pub(crate) countdowns: Deadlines<Duration>,
    pub(crate) failure_lines: Deadlines<Duration>,
    pub(crate) expiries: Deadlines<Time>,
    pub(crate) unstored: Unstored,
    pub(crate) effects: Vec<Effect>,
}

/// What is true of this run alone, and so is kept when the rest is reloaded.
#[derive(Debug, Default)]
pub(crate) struct Unstored {
    pub(crate) expected: HashMap<Key, Expected>,
    pub(crate) hovered: Option<Slot>,
    pub(crate) composing: BTreeSet<Slot>,
    pub(crate) focus: Option<FocusRequest>,
    pub(crate) last_slot: Slot,
    pub(crate) generation: u64,
}

/// The store's copy of the live state.
#[derive(Clone, Debug, Default)]
pub struct Stored {
    pub apps: Vec<AppId>,
    pub manifests: Vec<Manifest>,
    pub templates: Vec<Template>,
    pub entries: Vec<Entry>,
}

impl Center {
    /// Replaces the live state with the store's: at start-up, and when a commit has failed.
    pub fn load(&mut self, stored: Stored, now: Now) {
        *self = Self {
            catalog: Catalog::new(stored.apps, stored.manifests, stored.templates),
            unstored: mem::take(&mut self.unstored),
            ..Self::default()
        };
        for entry in &stored.entries {
            self.unstored.last_slot = self.unstored.last_slot.max(entry.slot);
            self.show(entry, now);
        }
        self.unstored.composing.retain(|slot| self.banners.contains_key(slot));
        self.next_generation();
    }

    pub fn apply(&mut self, input: Input, now: Now) -> Decision {
        // Time comes first, so that nothing is answered after its deadline.
        self.pass_time(now);
        let verdict = self.decide(input, now);
        Decision { effects: mem::take(&mut self.effects), verdict }
    }

    fn decide(&mut self, input: Input, now: Now) -> Result<Option<NotificationId>, Error> {
        match input {
            Input::Tick => {}
            Input::Started => self.close_self_closing(now),
            Input::Expect { key, group, ticket } => self.expect(key, group, ticket)?,
            Input::Abandon { key, ticket } => _ = self.redeem(&key, ticket),
            Input::Deliver(delivery) => self.deliver(*delivery, now)?,
            Input::Dismiss(key) => self.dismiss(&key, now),
            Input::DismissAll(which) => self.dismiss_all(&which, now),
            Input::Ask(asking) => return self.ask(*asking, now).map(Some),
            Input::Withdraw(id) => {
                if let Some(slot) = self.question_slot(&id) {
                    self.close(slot, Closing::Withdrawn, now);
                }
            }
            Input::Focus => return Ok(self.focus_longest_waiting()),
            Input::Pressed { slot, revision, press, via } => {
                self.press(slot, revision, press, via, now)
            }
            Input::Clear => self.clear(now),
            Input::Hovered(slot) => self.hover(slot, now),
            Input::Composing { slot, active } => self.compose(slot, active, now),
            Input::Opened(slot) => self.opened(slot, now),
            Input::Failed { slot, reason } => self.fail(slot, &reason, now),
        }
        Ok(None)
    }

    /// How long until the center needs a [`Input::Tick`]; `None` when it never will.
    pub fn next_deadline(&self, now: Now) -> Option<Duration> {
        let countdowns = [self.countdowns.earliest(), self.failure_lines.earliest()];
        let countdowns =
            countdowns.into_iter().flatten().map(|at| at.saturating_sub(now.monotonic));
        let expiry = self.expiries.earliest().map(|at| {
            Duration::from_millis(
                (at.epoch_millis() - now.wall.epoch_millis()).try_into().unwrap_or(0),
            )
        });
        countdowns.chain(expiry).min()
    }

    /// Marks the scene as changed. The number also serves as the revision of a changed card.
    pub(crate) fn next_generation(&mut self) -> u64 {
        self.unstored.generation += 1;
        self.unstored.generation
    }

    pub(crate) fn store(&mut self, change: Change) {
        self.effects.push(Effect::Store(change));
    }

    pub(crate) fn announce(
        &mut self,
        kind: EventKind,
        key: &Key,
        now: Now,
        detail: impl FnOnce(&mut Event),
    ) {
        let mut event = Event::new(kind, key.app.clone(), key.id.clone(), now.wall);
        detail(&mut event);
        self.effects.push(Effect::Announce(Box::new(event)));
    }
}
