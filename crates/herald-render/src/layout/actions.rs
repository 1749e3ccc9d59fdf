//! Which cell shows which of a card's actions, and how their buttons flow.

use herald_api::action::{Action, ActionKind, ActionStyle};
use herald_api::scene::{Card, ReminderState};
use herald_api::template::{
    Actions, ActionsAlign, ActionsLayout, ActionsSource, Align, Cell, Component, IconButton,
};
use lucide_icons::Icon;

use super::{Composer, controls};
use crate::sketch::Sketch;
use crate::target::Target;

/// What one cell shows of the things that a card offers.
#[derive(Clone, Default)]
pub(super) struct Share<'a> {
    actions: Vec<&'a Action>,
    reminder: Option<ReminderState>,
}

impl Share<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.actions.is_empty() && self.reminder.is_none()
    }
}

/// The share of each of `cells`, which are in reading order. An action appears once: cells that
/// name theirs choose first, then the first of the others takes the rest. A card's actions are all
/// the sender's, so a cell for the template's own gets none.
pub(super) fn assign<'a>(cells: &[&Cell], card: &'a Card) -> Vec<Share<'a>> {
    let mut takers = cells.iter().enumerate().filter_map(|(index, cell)| match &cell.component {
        Component::Actions(taker) if taker.source != Some(ActionsSource::Template) => {
            Some((index, taker.include.as_deref().unwrap_or_default()))
        }
        _ => None,
    });
    let mut unclaimed: Vec<_> = card.actions.iter().collect();
    let mut shares = vec![Share::default(); cells.len()];
    for (index, ids) in takers.clone() {
        for id in ids {
            shares[index].actions.extend(unclaimed.extract_if(.., |action| action.id == *id));
        }
    }
    let general = takers.clone().find(|(_, ids)| ids.is_empty());
    if let Some((index, _)) = general {
        shares[index].actions = unclaimed;
    }
    if let Some((index, _)) = general.or(takers.next()) {
        shares[index].reminder = card.reminder;
    }
    shares
}

/// What pressing an icon button does, if it can do anything on this card.
pub(super) fn icon_button_action<'a>(
    button: &'a IconButton,
    card: &'a Card,
) -> Option<(Target, &'a Action)> {
    if button.is_close_button() {
        return Some((Target::Close, button.trigger.inline()?));
    }
    let id = button.trigger.reference()?;
    let action = card.action(id)?;
    Some((Target::Action(id.to_owned()), action))
}

impl Composer<'_> {
    /// The buttons, and the snooze clock at the trailing edge of their first line.
    pub(super) fn actions(
        &mut self,
        component: &Actions,
        share: &Share<'_>,
        width: f64,
        align: Option<Align>,
    ) -> Sketch {
        let spacing = self.pen.px(component.spacing.unwrap_or(6.0).clamp(0.0, 64.0));
        let (snoozes, actions): (Vec<&Action>, _) =
            share.actions.iter().partition(|action| action.kind == ActionKind::Snooze);
        let clock = snoozes.first().map(|action| self.snooze_clock(action));
        let pinned = clock.as_ref().map_or(0.0, |clock| clock.size.width + spacing);
        let room = (width - pinned).max(0.0);

        let buttons = self.buttons(component, &actions, share.reminder, room, spacing);
        let mut sketch = Sketch::default();
        for line in break_lines(buttons, component, room, spacing) {
            let spare = if align.is_some() { room - length(&line, spacing) } else { 0.0 };
            let (indent, extra_spacing) = match component.align {
                Some(ActionsAlign::Leading) => (0.0, 0.0),
                Some(ActionsAlign::Center) => (spare / 2.0, 0.0),
                Some(ActionsAlign::Trailing) => (spare, 0.0),
                Some(ActionsAlign::SpaceBetween) => (0.0, spare / (line.len() - 1).max(1) as f64),
                None => (spare * f64::from(align.map_or(0.0, Align::horizontal)), 0.0),
            };
            let row = Sketch::row(line, spacing + extra_spacing);
            let mut indented = Sketch::new(row.size.width + indent, row.size.height);
            indented.place(row, indent, 0.0);
            sketch.stack(indented, spacing);
        }
        sketch.size.height = sketch.size.height.max(self.pen.px(controls::BUTTON_HEIGHT));
        sketch.size.width = if align.is_some() { width } else { sketch.size.width + pinned };
        if let Some(clock) = clock {
            sketch.align(clock, sketch.bounds(), 1.0, 0.0);
        }
        sketch
    }

    /// As many of `actions` as may show, a `+N` button for the rest, and the reminder button.
    fn buttons(
        &mut self,
        component: &Actions,
        actions: &[&Action],
        reminder: Option<ReminderState>,
        width: f64,
        spacing: f64,
    ) -> Vec<Sketch> {
        let symbol = self.symbol(component.symbol.as_ref());
        // When height is scarce, long labels are cut further so that two share a line.
        let widest = if self.room > 1 { width } else { ((width - spacing) / 2.0).floor() };
        let most = component.max_visible.map_or(usize::MAX, |most| most.max(1) as usize);
        let button = |Action { id, label, style, .. }: &&Action| {
            let target = Target::Action(id.clone());
            controls::button(&mut self.pen, target, symbol, label, *style, widest)
        };
        let mut buttons: Vec<_> = actions.iter().take(most).map(button).collect();
        let reminder = reminder.map(|state| self.reminder_button(state, widest));
        loop {
            let rest = &actions[buttons.len()..];
            let more = (!rest.is_empty()).then(|| self.more_button(rest, widest));
            let all = buttons.iter().chain(&more).chain(&reminder);
            if !is_one_line(component) || length(all, spacing) <= width || buttons.pop().is_none() {
                return buttons.into_iter().chain(more).chain(reminder).collect();
            }
        }
    }

    fn reminder_button(&mut self, state: ReminderState, widest: f64) -> Sketch {
        let (icon, label, style) = match state {
            ReminderState::Offered => (Icon::ListPlus, "Add to Reminders", ActionStyle::Normal),
            ReminderState::Working => (Icon::Hourglass, "Adding…", ActionStyle::Cancel),
            ReminderState::Added => (Icon::Check, "Added · Open", ActionStyle::Cancel),
            ReminderState::Failed => {
                (Icon::TriangleAlert, "Not added · Retry", ActionStyle::Destructive)
            }
        };
        controls::button(&mut self.pen, Target::Remind, Some(icon), label, style, widest)
    }
}

fn is_one_line(component: &Actions) -> bool {
    match component.layout {
        Some(ActionsLayout::Stack) => false,
        layout => !component.wrap.unwrap_or(layout != Some(ActionsLayout::Row)),
    }
}

fn break_lines(
    buttons: Vec<Sketch>,
    component: &Actions,
    width: f64,
    spacing: f64,
) -> Vec<Vec<Sketch>> {
    let is_stacked = component.layout == Some(ActionsLayout::Stack);
    let mut lines: Vec<Vec<Sketch>> = Vec::new();
    for button in buttons {
        match lines.last_mut() {
            Some(line) if !is_stacked && length(line.iter().chain([&button]), spacing) <= width => {
                line.push(button);
            }
            _ => lines.push(vec![button]),
        }
    }
    lines
}

fn length<'a>(line: impl IntoIterator<Item = &'a Sketch>, spacing: f64) -> f64 {
    line.into_iter().map(|button| button.size.width + spacing).sum::<f64>() - spacing
}
