//! Which cell shows which of a card's actions, and how their buttons flow.

use herald_api::action::{Action, ActionKind};
use herald_api::scene::Card;
use herald_api::template::{
    ActionChoice, Actions, ActionsAlign, ActionsLayout, ActionsSource, Align, Cell, Component,
    IconButton,
};

use super::{Composer, controls};
use crate::sketch::{Sketch, Target};

/// The actions for each of `cells`, which are in reading order. An action appears once: cells
/// that name theirs choose first, then the first of the others takes the rest. A card's actions
/// are all the sender's, so a cell for the template's own gets none.
pub(super) fn assign<'a>(cells: &[&Cell], actions: &'a [Action]) -> Vec<Vec<&'a Action>> {
    let takers = cells.iter().enumerate().filter_map(|(index, cell)| match &cell.component {
        Component::Actions(taker) if taker.source != Some(ActionsSource::Template) => {
            Some((index, taker.include.as_deref().unwrap_or_default()))
        }
        _ => None,
    });
    let mut unclaimed: Vec<_> = actions.iter().collect();
    let mut assigned = vec![Vec::new(); cells.len()];
    for (index, ids) in takers.clone() {
        for id in ids {
            assigned[index].extend(unclaimed.extract_if(.., |action| action.id == *id));
        }
    }
    if let Some((index, _)) = takers.into_iter().find(|(_, ids)| ids.is_empty()) {
        assigned[index] = unclaimed;
    }
    assigned
}

/// What pressing an icon button does, if it can do anything on this card.
pub(super) fn icon_button_action<'a>(
    button: &'a IconButton,
    card: &'a Card,
) -> Option<(Target, &'a Action)> {
    let id = match &button.action {
        Some(ActionChoice::Inline(action)) => {
            return (action.kind == ActionKind::Dismiss).then_some((Target::Close, action));
        }
        Some(ActionChoice::Ref(id)) => id,
        None => button.action_ref.as_ref()?,
    };
    let action = card.action(id)?;
    Some((Target::Action(id.clone()), action))
}

impl Composer<'_> {
    /// Buttons that do not fit go on another line, so that every one can be pressed.
    pub(super) fn actions(
        &mut self,
        component: &Actions,
        actions: &[&Action],
        width: f64,
        align: Option<Align>,
    ) -> Sketch {
        let spacing = self.pen.px(component.spacing.unwrap_or(6.0).clamp(0.0, 64.0));
        let symbol = self.symbol(component.symbol.as_ref());
        let is_stacked = component.layout == Some(ActionsLayout::Stack);
        // When height is scarce, long labels are cut further so that two share a line.
        let widest = if self.room > 1 { width } else { ((width - spacing) / 2.0).floor() };
        let mut lines: Vec<Vec<Sketch>> = Vec::new();
        for Action { id, label, style, .. } in actions {
            let target = Target::Action(id.clone());
            let button = controls::button(&mut self.pen, target, symbol, label, *style, widest);
            match lines.last_mut() {
                Some(line)
                    if !is_stacked
                        && length(line, spacing) + spacing + button.size.width <= width =>
                {
                    line.push(button);
                }
                _ => lines.push(vec![button]),
            }
        }

        let mut sketch = Sketch::default();
        for line in lines {
            let spare = if align.is_some() { width - length(&line, spacing) } else { 0.0 };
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
        if align.is_some() {
            sketch.size.width = width;
        }
        sketch
    }
}

fn length(line: &[Sketch], spacing: f64) -> f64 {
    line.iter().map(|button| button.size.width + spacing).sum::<f64>() - spacing
}
