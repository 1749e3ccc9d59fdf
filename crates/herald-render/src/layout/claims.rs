//! Which cell shows which of a card's actions.

use herald_api::action::{Action, Origin};
use herald_api::scene::{Card, ReminderState};
use herald_api::template::{Actions, ActionsSource, Cell, Component};

/// What one cell shows of the things that a card offers.
#[derive(Clone, Default)]
pub(super) struct Share<'a> {
    pub(super) actions: Vec<&'a Action>,
    pub(super) reminder: Option<ReminderState>,
}

impl Share<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.actions.is_empty() && self.reminder.is_none()
    }
}

/// The share of each of `cells`, which are in reading order. An action has one button: cells that
/// name theirs choose first, and the others then take what is left. An icon button or an animation
/// shows its action without claiming it.
pub(super) fn assign<'a>(cells: &[&Cell], card: &'a Card) -> Vec<Share<'a>> {
    let listed = || card.actions.iter().filter(|action| action.cell.is_none());
    let mut unclaimed: Vec<_> = listed().collect();
    let mut claim = |wanted: &dyn Fn(&Action) -> bool| {
        unclaimed.extract_if(.., |action| wanted(action)).collect::<Vec<_>>()
    };
    let mut shares = vec![Share::default(); cells.len()];
    for (cell, share) in cells.iter().zip(&mut shares) {
        let trigger = cell.component.trigger();
        share.actions = match (&cell.component, trigger.map(|it| it.reference())) {
            (_, Some(None)) => card.action_of_cell(&cell.id).into_iter().collect(),
            (Component::Button(_), Some(Some(id))) => claim(&|action| action.id == id),
            (_, Some(Some(id))) => listed().filter(|action| action.id == id).collect(),
            (Component::Actions(taker), _) => (included(taker).iter())
                .flat_map(|id| claim(&|action| action.id == *id && admits(taker, action.origin)))
                .collect(),
            _ => Vec::new(),
        };
    }

    let takers = cells.iter().enumerate().filter_map(|(index, cell)| match &cell.component {
        Component::Actions(taker) => Some((index, taker)),
        _ => None,
    });
    for (index, taker) in takers.clone().filter(|(_, taker)| included(taker).is_empty()) {
        shares[index].actions = claim(&|action| admits(taker, action.origin));
    }
    let hosts = takers.filter(|(_, taker)| admits(taker, Origin::Issuer));
    if let Some((index, _)) = hosts.min_by_key(|(_, taker)| !included(taker).is_empty()) {
        shares[index].reminder = card.reminder;
    }
    shares
}

fn included(taker: &Actions) -> &[String] {
    taker.include.as_deref().unwrap_or_default()
}

fn admits(taker: &Actions, origin: Origin) -> bool {
    match taker.source {
        Some(ActionsSource::Issuer) => origin == Origin::Issuer,
        Some(ActionsSource::Template) => origin == Origin::Template,
        Some(ActionsSource::Merged) | None => true,
    }
}
