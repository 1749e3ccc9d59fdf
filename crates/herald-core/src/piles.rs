//! Which pile each banner is in, and which column each pile. No change costs more than a lookup,
//! however many banners there are.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use herald_api::scene::{Placement, Slot, StackId};
use herald_api::{AppId, StackingLevel};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PileKey {
    /// A banner that awaits the person, and so goes ahead of the rest.
    Waiting(Slot),
    Alone(Slot),
    Stack {
        level: StackingLevel,
        app: AppId,
        group: Option<String>,
    },
    /// What quiet hours held back of one app. It is counted, and never shown.
    Held(AppId),
}

#[derive(Debug)]
pub(crate) struct Pile {
    pub(crate) id: StackId,
    /// Each with the column that it would choose; the newest has its way.
    members: BTreeMap<Slot, Placement>,
    pub(crate) is_open: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Column {
    /// The newest member of each pile, after whether it awaits the person: best claim last.
    pub(crate) heads: BTreeSet<(bool, Slot)>,
    /// Of all the members of all its piles.
    pub(crate) count: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Piles {
    piles: HashMap<PileKey, Pile>,
    keys: HashMap<Slot, PileKey>,
    columns: BTreeMap<Placement, Column>,
}

impl Pile {
    pub(crate) fn newest_first(&self) -> impl DoubleEndedIterator<Item = Slot> {
        self.members.keys().rev().copied()
    }

    pub(crate) fn len(&self) -> usize {
        self.members.len()
    }

    pub(crate) fn is_stack(&self) -> bool {
        self.len() > 1
    }

    pub(crate) fn head(&self) -> Option<(Slot, &Placement)> {
        self.members.last_key_value().map(|(slot, placement)| (*slot, placement))
    }
}

impl Piles {
    pub(crate) fn of(&self, slot: Slot) -> Option<&Pile> {
        self.piles.get(self.keys.get(&slot)?)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (&PileKey, &Pile)> {
        self.piles.iter()
    }

    pub(crate) fn columns(&self) -> &BTreeMap<Placement, Column> {
        &self.columns
    }

    /// `id` names the pile if it is new.
    pub(crate) fn add(&mut self, slot: Slot, key: PileKey, placement: Placement, id: StackId) {
        let empty = || Pile { id, members: BTreeMap::new(), is_open: false };
        self.piles.entry(key.clone()).or_insert_with(empty);
        self.change(&key, |pile| _ = pile.members.insert(slot, placement));
        self.keys.insert(slot, key);
    }

    pub(crate) fn remove(&mut self, slot: Slot) {
        if let Some(key) = self.keys.remove(&slot) {
            self.change(&key, |pile| _ = pile.members.remove(&slot));
        }
    }

    /// Does nothing to a banner that is not in a stack.
    pub(crate) fn set_open(&mut self, slot: Slot, is_open: bool) {
        if let Some(pile) = self.keys.get(&slot).and_then(|key| self.piles.get_mut(key)) {
            pile.is_open = is_open && pile.is_stack();
        }
    }

    /// Takes the pile out of its column, changes it, and puts it where it then belongs.
    fn change(&mut self, key: &PileKey, change: impl FnOnce(&mut Pile)) {
        let Some(pile) = self.piles.get_mut(key) else { return };
        let is_waiting = matches!(key, PileKey::Waiting(_));
        if let Some((head, placement)) = pile.head()
            && let Some(column) = self.columns.get_mut(placement)
        {
            column.heads.remove(&(is_waiting, head));
            column.count -= pile.len();
            if column.count == 0 {
                self.columns.remove(placement);
            }
        }
        change(pile);
        pile.is_open &= pile.is_stack();
        let Some((head, placement)) = pile.head() else {
            self.piles.remove(key);
            return;
        };
        let column = self.columns.entry(placement.clone()).or_default();
        column.count += pile.len();
        if !matches!(key, PileKey::Held(_)) {
            column.heads.insert((is_waiting, head));
        }
    }
}
