//! The effects that a symbol can perform.

use std::f64::consts::{PI, TAU};
use std::ops::Range;
use std::time::{Duration, Instant};

use herald_api::template::{EffectKind, EffectTrigger, SymbolEffect};

use crate::symbol::Emblem;

/// Time for the eye to find a new banner.
const ENTRANCE_DELAY: Duration = Duration::from_millis(350);

#[derive(Clone)]
pub(crate) struct Effect {
    pub(crate) rule: SymbolEffect,
    /// Differs when the symbol's name, colours or value do.
    pub(crate) subject: String,
}

pub(super) struct Performance {
    effect: Effect,
    /// Of the latest run. It may lie ahead.
    start: Option<Instant>,
    is_hovered: bool,
    /// Whether the pointer has come in since the last frame.
    was_entered: bool,
}

impl Effect {
    /// The one asked for, if the kind allows it.
    fn trigger(&self) -> EffectTrigger {
        match (self.rule.kind, self.rule.trigger.unwrap_or(EffectTrigger::OnAppear)) {
            (EffectKind::Replace, _) => EffectTrigger::OnChange,
            (EffectKind::Appear, _)
            | (EffectKind::Bounce | EffectKind::Disappear, EffectTrigger::Repeating) => {
                EffectTrigger::OnAppear
            }
            (_, trigger) => trigger,
        }
    }

    fn seconds(&self) -> f64 {
        let usual = match self.rule.kind {
            EffectKind::Appear | EffectKind::Replace => 0.3,
            EffectKind::Bounce | EffectKind::Disappear => 0.5,
            EffectKind::Pulse | EffectKind::VariableColor | EffectKind::Scale => 1.6,
        };
        usual / f64::from(self.rule.speed.unwrap_or(1.0).clamp(0.25, 4.0))
    }

    /// Poses an emblem this far, from 0 to 1, into a run.
    fn apply(&self, emblem: &mut Emblem, progress: f64) {
        let swell = (1.0 - (progress * TAU).cos()) / 2.0;
        let eased = 1.0 - (1.0 - progress).powi(3);
        let presence = |share: f64| (0.4 + 0.6 * share, share as f32);
        match self.rule.kind {
            EffectKind::Bounce => {
                let hop = (progress * PI).sin();
                (emblem.lift, emblem.zoom) = (0.14 * hop, 1.0 + 0.12 * hop);
            }
            EffectKind::Pulse => emblem.opacity *= 1.0 - 0.65 * swell as f32,
            EffectKind::VariableColor => emblem.lit = self.lit(emblem.steps, progress),
            EffectKind::Scale => emblem.zoom = 1.0 + 0.25 * (2.0 * swell).min(1.0),
            EffectKind::Appear | EffectKind::Replace => {
                (emblem.zoom, emblem.opacity) = presence(eased);
            }
            EffectKind::Disappear => (emblem.zoom, emblem.opacity) = presence(1.0 - eased),
        }
    }

    fn lit(&self, steps: usize, progress: f64) -> Range<usize> {
        let is_reversing = self.rule.reversing == Some(true);
        let sweep = if is_reversing { 1.0 - (2.0 * progress - 1.0).abs() } else { progress };
        let step = ((sweep * steps as f64) as usize).min(steps.saturating_sub(1));
        (if self.rule.cumulative == Some(true) { 0 } else { step })..step + 1
    }
}

impl Performance {
    /// Goes on from the `known` one of the same symbol, if there is one.
    pub(super) fn of(effect: Effect, known: Option<Self>, now: Instant) -> Self {
        let trigger = effect.trigger();
        let Some(known) = known.filter(|known| known.effect.rule == effect.rule) else {
            let start = match trigger {
                EffectTrigger::OnAppear => Some(now + ENTRANCE_DELAY),
                EffectTrigger::Repeating => Some(now),
                EffectTrigger::OnChange | EffectTrigger::OnHover => None,
            };
            return Self { effect, start, is_hovered: false, was_entered: false };
        };
        let has_changed =
            trigger == EffectTrigger::OnChange && known.effect.subject != effect.subject;
        let start = if has_changed || known.was_entered { Some(now) } else { known.start };
        Self { effect, start, was_entered: false, ..known }
    }

    /// Returns whether this sets it off.
    pub(super) fn hover(&mut self, is_hovered: bool) -> bool {
        let was_hovered = std::mem::replace(&mut self.is_hovered, is_hovered);
        let is_entry = is_hovered && !was_hovered;
        self.was_entered |= is_entry && self.effect.trigger() == EffectTrigger::OnHover;
        self.was_entered
    }

    /// Returns when it next looks different.
    pub(super) fn pose(&self, emblem: &mut Emblem, now: Instant) -> Option<Instant> {
        let (effect, kind) = (&self.effect, self.effect.rule.kind);
        let start = self.start.filter(|_| kind != EffectKind::VariableColor || emblem.steps > 0)?;
        let Some(elapsed) = now.checked_duration_since(start) else {
            if kind == EffectKind::Appear {
                effect.apply(emblem, 0.0);
            }
            return Some(start);
        };
        let runs = elapsed.as_secs_f64() / effect.seconds();
        if runs < 1.0 || effect.trigger() == EffectTrigger::Repeating {
            effect.apply(emblem, runs.fract());
            return Some(now);
        }
        // Under the other triggers it comes back, to be able to go again.
        if kind == EffectKind::Disappear && effect.trigger() == EffectTrigger::OnAppear {
            effect.apply(emblem, 1.0);
        }
        None
    }
}
