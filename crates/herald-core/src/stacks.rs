//! Which banners stack together, and what can be done to a stack.

use std::cmp::Reverse;

use herald_api::scene::{Placement, Slot, StackId, StackPress};
use herald_api::settings::MAIN_DISPLAY;
use herald_api::{AppId, Error, ErrorCode, ExpandStack, Stack, StackMember, StackingLevel};

use crate::banner::{Banner, group_or_app};
use crate::closing::Closing;
use crate::piles::{Pile, PileKey};
use crate::{Absence, Center, Now};

/// All that an app's settings say of where its banners go.
#[derive(PartialEq)]
pub(crate) struct Seating {
    level: StackingLevel,
    /// The app, or under `byApp` its family.
    owner: AppId,
    placement: Placement,
}

impl Center {
    /// Those with a banner of this app, or all; newest first.
    pub fn stacks(&self, app: Option<&AppId>) -> Vec<(StackId, Stack)> {
        let mut stacks = self.stacks_where(|_, banner| app.is_none_or(|it| *it == banner.card.app));
        stacks.sort_by_key(|(_, pile)| Reverse(pile.newest_first().next()));
        stacks.into_iter().filter_map(|(key, pile)| self.describe(key, pile)).collect()
    }

    /// The stacks with a member that passes the test, which is also given the stack's owner.
    fn stacks_where(&self, test: impl Fn(&AppId, &Banner) -> bool) -> Vec<(&PileKey, &Pile)> {
        let passes = |(key, pile): &(&PileKey, &Pile)| match key {
            PileKey::Stack { app, .. } if pile.is_stack() => {
                pile.newest_first().any(|slot| test(app, &self.banners[&slot]))
            }
            _ => false,
        };
        self.piles.all().filter(passes).collect()
    }

    fn describe(&self, key: &PileKey, pile: &Pile) -> Option<(StackId, Stack)> {
        let PileKey::Stack { level, app, .. } = key else { return None };
        let member = |slot| {
            let banner = &self.banners[&slot];
            let (key, delivered_at) = (banner.key(), banner.card.delivered_at.into());
            let mut member = StackMember::new(key.app, key.id, banner.title(), delivered_at);
            member.group.clone_from(&banner.group);
            member
        };
        let group = self.banners[&pile.head()?.0].group().to_owned();
        let members = pile.newest_first().map(member).collect();
        let mut stack = Stack::new(level.clone(), app.clone(), group, members);
        stack.expanded = pile.is_open;
        Some((pile.id, stack))
    }

    pub(crate) fn expand(&mut self, request: &ExpandStack) -> Result<(), Error> {
        let (app, group) = (&request.app, request.group.as_deref());
        let stacks = self.stacks_where(|owner, banner| match group {
            // Where groups do not part stacks, the app is enough to name one.
            None if self.seating_of(&banner.card.app).level != StackingLevel::BySender => {
                app == owner || *app == banner.card.app
            }
            _ => {
                (app == owner || *app == banner.card.app)
                    && banner.group() == group_or_app(group, app)
            }
        });
        let newest = stacks.into_iter().filter_map(|(_, pile)| pile.newest_first().next()).max();
        let slot = newest.ok_or_else(|| {
            let message = "no stack of two or more notifications for that app and group";
            Error::new(ErrorCode::NotFound, message).with_hint("GET /v1/stacks lists them.")
        })?;
        self.set_open(slot, request.expanded.unwrap_or(true));
        Ok(())
    }

    pub(crate) fn press_stack(&mut self, slot: Slot, press: StackPress, now: &Now) {
        match press {
            StackPress::Open => self.set_open(slot, true),
            StackPress::Collapse => self.set_open(slot, false),
            StackPress::DismissAll => {
                let members = self.piles.of(slot).into_iter().flat_map(Pile::newest_first);
                for slot in members.rev().collect::<Vec<_>>() {
                    self.close(slot, Closing::Dismissed, now);
                }
            }
        }
    }

    fn set_open(&mut self, slot: Slot, is_open: bool) {
        self.piles.set_open(slot, is_open);
        self.next_generation();
    }

    /// The banners that this one stands for on a display, oldest first: itself and, in a closed
    /// stack, those beneath it. One that has arrived over it since is spared, being unseen.
    pub(crate) fn covered_by(&self, slot: Slot) -> Vec<Slot> {
        let Some(pile) = self.piles.of(slot).filter(|pile| !pile.is_open) else {
            return vec![slot];
        };
        pile.newest_first().rev().filter(|&member| member <= slot).collect()
    }

    pub(crate) fn seating_of(&self, app: &AppId) -> Seating {
        let settings = &self.catalog.settings(app).settings;
        let level = settings.stacking.as_ref().unwrap_or(&self.settings.stacking).clone();
        let owner = if level == StackingLevel::ByApp {
            let declared = self.catalog.manifest(app).and_then(|it| it.family.as_deref());
            let before_dot = app.as_str().split('.').next().filter(|it| !it.is_empty());
            declared.or(before_dot).unwrap_or(app.as_str()).into()
        } else {
            app.clone()
        };
        let display = Some(&settings.display).filter(|display| *display != MAIN_DISPLAY).cloned();
        let placement = Placement { display, corner: settings.effective_corner.clone() };
        Seating { level, owner, placement }
    }

    /// Puts a live banner in its pile, if it has one.
    pub(crate) fn seat(&mut self, slot: Slot) {
        let banner = &self.banners[&slot];
        let Seating { level, owner, placement } = self.seating_of(&banner.card.app);
        let key = match banner.absence {
            Some(Absence::SnoozedUntil(_) | Absence::Muted | Absence::Watched) => return,
            Some(Absence::Quiet) => PileKey::Held(banner.card.app.clone()),
            None if banner.awaits_the_person() || banner.asks_unprompted() => {
                PileKey::Waiting(slot)
            }
            None if level == StackingLevel::Never => PileKey::Alone(slot),
            None => {
                let group = (level == StackingLevel::BySender).then(|| banner.group().to_owned());
                PileKey::Stack { level, app: owner, group }
            }
        };
        let id = StackId(self.next_generation());
        self.piles.add(slot, key, placement, id);
    }

    /// Seats these banners anew. Stacks that have none of them stay as they are, open or closed.
    pub(crate) fn regroup(&mut self, is_concerned: impl Fn(&Banner) -> bool) {
        let slots = self.slots_where(is_concerned);
        slots.iter().for_each(|&slot| self.piles.remove(slot));
        slots.into_iter().for_each(|slot| self.seat(slot));
    }
}
