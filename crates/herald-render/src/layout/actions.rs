//! How the buttons of an `actions` cell flow.

use herald_api::action::{Action, ActionStyle};
use herald_api::scene::ReminderState;
use herald_api::template::{Actions, ActionsAlign, ActionsLayout, Align};

use super::claims::Share;
use super::{Composer, controls};
use crate::sketch::{Sketch, length};
use crate::symbol::Icon;
use crate::target::Target;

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
            share.actions.iter().partition(|action| action.is_snooze_menu());
        let clock = snoozes.first().map(|action| self.snooze_clock(action));
        let pinned = clock.as_ref().map_or(0.0, |clock| clock.size.width + spacing);
        let room = (width - pinned).max(0.0);

        let buttons = self.buttons(component, &actions, share.reminder, room, spacing);
        let mut sketch = Sketch::default();
        let is_stacked = component.layout == Some(ActionsLayout::Stack);
        for line in Sketch::lines(buttons, if is_stacked { -1.0 } else { room }, spacing) {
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
        // When height is scarce, long labels are cut further so that two share a line.
        let widest = if self.room > 1 { width } else { ((width - spacing) / 2.0).floor() };
        let most = component.max_visible.map_or(usize::MAX, |most| most.max(1) as usize);
        let symbol = component.symbol.as_ref();
        let button = |action: &&Action| self.action_button(action, action.style, symbol, widest);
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
            ReminderState::Offered => ("list-plus", "Add to Reminders", ActionStyle::Normal),
            ReminderState::Working => ("hourglass", "Adding…", ActionStyle::Cancel),
            ReminderState::Added => ("checkmark", "Added · Open", ActionStyle::Cancel),
            ReminderState::Failed => {
                ("exclamationmark.triangle", "Not added · Retry", ActionStyle::Destructive)
            }
        };
        let icon = Some(Icon::named(icon));
        let button = controls::button(&mut self.pen, Target::Remind, icon, label, style, widest);
        self.dimmed_while_waiting(button, None)
    }
}

fn is_one_line(component: &Actions) -> bool {
    match component.layout {
        Some(ActionsLayout::Stack) => false,
        layout => !component.wrap.unwrap_or(layout != Some(ActionsLayout::Row)),
    }
}
