//! The button for one action, in each of its forms.

use herald_api::action::{Action, ActionStyle};
use herald_api::template::{
    EffectKind, EffectTrigger, IconButton, SingleButton, Symbol, SymbolEffect, SymbolWeight,
};

use super::{Composer, controls};
use crate::sketch::Sketch;
use crate::symbol::Icon;
use crate::target::Target;

/// The opacity of a control that must wait for another's action.
const INERT: f32 = 0.35;

impl Composer<'_> {
    pub(super) fn single_button(
        &mut self,
        button: &SingleButton,
        action: Option<&Action>,
        width: f64,
    ) -> Sketch {
        if let Some(action) = action {
            let style = button.imposed_style().unwrap_or(action.style);
            return self.action_button(action, style, button.symbol.as_ref(), width);
        }
        // An empty one that is kept has the size that it would have had.
        let id = button.trigger.reference().unwrap_or_default();
        let label = self.card.action(id).map_or(id, |action| &action.label);
        controls::button(&mut self.pen, Target::Body, None, label, ActionStyle::Normal, width)
    }

    /// `symbol` is for an action that has none of its own.
    pub(super) fn action_button(
        &mut self,
        action: &Action,
        style: ActionStyle,
        symbol: Option<&Symbol>,
        widest: f64,
    ) -> Sketch {
        let own = || self.symbol(action.symbol.as_deref().or(symbol), SymbolWeight::Semibold);
        let (icon, target) =
            (self.busy_icon(action).or_else(own), Target::Action(action.id.clone()));
        let button = controls::button(&mut self.pen, target, icon, &action.label, style, widest);
        self.dimmed_while_waiting(button, Some(action))
    }

    pub(super) fn icon_button(&mut self, button: &IconButton, action: Option<&Action>) -> Sketch {
        let points = f64::from(button.size.unwrap_or(18.0).clamp(8.0, 400.0));
        let closing = button.trigger.inline().filter(|_| button.is_close_button());
        let (target, action) = match (closing, action) {
            (Some(action), _) => (Target::Close, action),
            (_, Some(action)) if action.is_snooze_menu() => {
                (Target::Clock(action.id.clone()), action)
            }
            (_, Some(action)) => (Target::Action(action.id.clone()), action),
            (None, None) => return Sketch::new(self.pen.px(points), self.pen.px(points)),
        };
        let busy = self.busy_icon(action).filter(|_| closing.is_none());
        let icon = busy.or_else(|| self.symbol(Some(&button.symbol), SymbolWeight::Bold));
        let icon = icon.unwrap_or_else(|| Icon::named("questionmark.circle"));
        let palette = &self.pen.palette;
        let color = palette.ink(button.color.as_deref()).unwrap_or(palette.secondary);
        let label = button.tooltip.as_deref().unwrap_or(&action.label);
        let circle = controls::round_button(&mut self.pen, target, label, &icon, points, color);
        if closing.is_some() { circle } else { self.dimmed_while_waiting(circle, Some(action)) }
    }

    /// Fades a control while an action other than its own is under way.
    pub(super) fn dimmed_while_waiting(&self, mut control: Sketch, own: Option<&Action>) -> Sketch {
        if self.card.running.as_ref().is_some_and(|id| own.is_none_or(|own| own.id != *id)) {
            control.fade(INERT);
        }
        control
    }

    pub(super) fn busy_icon(&self, action: &Action) -> Option<Icon> {
        self.card.running.as_ref().filter(|id| **id == action.id)?;
        let effect = SymbolEffect {
            kind: EffectKind::VariableColor,
            trigger: Some(EffectTrigger::Repeating),
            speed: Some(1.5),
            cumulative: None,
            reversing: None,
        };
        let symbol = Symbol { effect: Some(effect), .."ellipsis".into() };
        self.symbol(Some(&symbol), SymbolWeight::Black)
    }
}
