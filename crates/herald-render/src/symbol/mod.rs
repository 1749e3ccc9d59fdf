//! An icon with its weight, colours and effect, ready to be set in a sketch.

mod cache;
mod parts;

use std::ops::Range;
use std::sync::Arc;

use herald_api::fields::Fields;
use herald_api::symbols::Figure;
use herald_api::template::{
    self, RenderingMode, Symbol, SymbolPlacement, SymbolScale, SymbolWeight, VariableValue,
};

pub(crate) use self::cache::Figures;
pub(crate) use self::parts::{Part, Role, SIDE};
use crate::motion::Effect;
use crate::palette::{self, Color, Palette};

/// The opacity of a second layer that has no colour of its own.
const SECOND_LAYER: f32 = 0.55;
/// That of a third, and of a solid enclosure, against which the first must stand out.
const FAINT_LAYER: f32 = 0.25;
const BADGE_RED: Color = palette::rgb(0xE5484D);

#[derive(Clone)]
pub(crate) struct Icon {
    figure: Figure,
    weight: SymbolWeight,
    mode: RenderingMode,
    colors: Vec<template::Color>,
    /// From 0 to 1.
    level: Option<f64>,
    /// Of its size.
    pub(crate) scale: f64,
    pub(crate) placement: SymbolPlacement,
    pub(crate) effect: Option<Effect>,
    /// Whether it lies on a solid fill, for which the card's legible colours would be wrong.
    is_on_fill: bool,
}

/// What is painted of an icon.
#[derive(Clone)]
pub(crate) struct Emblem {
    #[cfg(test)]
    pub(crate) name: &'static str,
    pub(crate) parts: Arc<[Part]>,
    /// By layer.
    pub(crate) colors: [Color; 3],
    /// How many of its parts show a level, and which of those are lit.
    pub(crate) steps: usize,
    pub(crate) lit: Range<usize>,
    pub(crate) opacity: f32,
    /// About its centre.
    pub(crate) zoom: f64,
    /// As a share of its height.
    pub(crate) lift: f64,
}

impl Icon {
    /// One of Herald's own choosing.
    pub(crate) fn named(name: &'static str) -> Self {
        let icon = Self::of(&name.into(), &Fields::new(), SymbolWeight::Regular);
        icon.expect("Herald's own icons are in its set")
    }

    /// `None` if the name is not known. `weight` is that of the component that shows it.
    pub(crate) fn of(symbol: &Symbol, fields: &Fields, weight: SymbolWeight) -> Option<Self> {
        let name = symbol.name.fill(fields)?;
        let colors = symbol.colors.iter().flatten().take(3);
        let colors: Vec<_> =
            colors.filter_map(|color| template::Color::parse(&color.fill(fields)?)).collect();
        let level = symbol.variable_value.as_ref().and_then(|value| match value {
            VariableValue::Number(number) => share_of(&number.to_string()),
            VariableValue::Bound(binding) => share_of(&binding.fill(fields)?),
        });
        let subject = format!("{name} {colors:?} {level:?}");
        Some(Self {
            figure: Figure::named(&name)?,
            weight: symbol.weight.unwrap_or(weight),
            mode: symbol.rendering_mode.unwrap_or(RenderingMode::Monochrome),
            scale: match symbol.scale {
                Some(SymbolScale::Small) => 0.8,
                Some(SymbolScale::Medium) | None => 1.0,
                Some(SymbolScale::Large) => 1.25,
            },
            placement: symbol.placement.unwrap_or(SymbolPlacement::Leading),
            effect: symbol.effect.map(|rule| Effect { rule, subject }),
            is_on_fill: false,
            colors,
            level,
        })
    }

    pub(crate) fn on_fill(self) -> Self {
        Self { is_on_fill: true, ..self }
    }

    /// At rest. `tint` is the colour of the component that shows it.
    pub(crate) fn emblem(&self, tint: Color, palette: &Palette, figures: &mut Figures) -> Emblem {
        let (colors, is_layered) = self.layer_colors(tint, palette);
        let parts = figures.parts(self.figure, stroke_width(self.weight), is_layered);
        let steps = parts.iter().filter(|part| matches!(part.role, Role::Step(_))).count();
        let lit = self.level.map_or(steps, |level| (level * steps as f64).ceil() as usize);
        Emblem {
            #[cfg(test)]
            name: self.figure.glyph.name,
            parts,
            colors,
            steps,
            lit: 0..lit,
            opacity: 1.0,
            zoom: 1.0,
            lift: 0.0,
        }
    }

    /// Also says whether they differ enough for one layer to show on top of another.
    fn layer_colors(&self, tint: Color, palette: &Palette) -> ([Color; 3], bool) {
        let given = |layer: usize| {
            let color = *self.colors.get(layer)?;
            Some(if self.is_on_fill { palette.exact(color) } else { palette.legible_as(color) })
        };
        let first = given(0).unwrap_or(tint);
        let Figure { enclosure, badge, is_filled, .. } = self.figure;
        let is_on_solid = is_filled && enclosure.is_some();
        let shade = |opacity| first.multiply_alpha(opacity);
        match (self.mode, self.figure.hue().map(palette::rgb)) {
            (RenderingMode::Hierarchical, _) => {
                let second =
                    if is_on_solid && badge.is_none() { FAINT_LAYER } else { SECOND_LAYER };
                ([first, shade(second), shade(FAINT_LAYER)], true)
            }
            (RenderingMode::Palette, _) => {
                // White on a solid enclosure is meant, whatever the card's colour.
                let front = self.colors.first().filter(|_| is_on_solid && self.colors.len() > 1);
                let second = given(1).unwrap_or(shade(SECOND_LAYER));
                let front = front.map_or(first, |color| palette.exact(*color));
                ([front, second, given(2).unwrap_or(second)], true)
            }
            (RenderingMode::Multicolor, Some(hue)) => {
                let front = if is_on_solid { Color::WHITE } else { hue };
                (if badge.is_some() { [BADGE_RED, front, hue] } else { [front, hue, hue] }, true)
            }
            (RenderingMode::Multicolor, None) => ([tint; 3], false),
            (RenderingMode::Monochrome, _) => ([first; 3], false),
        }
    }
}

/// From 0 to 1. Text that ends in `%`, or a number above 1, is a percentage.
pub(crate) fn share_of(text: &str) -> Option<f64> {
    let percentage = text.strip_suffix('%');
    let number =
        percentage.unwrap_or(text).trim().parse::<f64>().ok().filter(|it| it.is_finite())?;
    let is_percentage = percentage.is_some() || number > 1.0;
    Some((if is_percentage { number / 100.0 } else { number }).clamp(0.0, 1.0))
}

/// In the units of [`SIDE`]. Lucide is drawn for 2.
fn stroke_width(weight: SymbolWeight) -> f64 {
    match weight {
        SymbolWeight::UltraLight => 0.75,
        SymbolWeight::Thin => 1.1,
        SymbolWeight::Light => 1.5,
        SymbolWeight::Regular => 2.0,
        SymbolWeight::Medium => 2.2,
        SymbolWeight::Semibold => 2.4,
        SymbolWeight::Bold => 2.7,
        SymbolWeight::Heavy => 3.1,
        SymbolWeight::Black => 3.5,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_a_fraction_or_a_percentage() {
        let given = ["0.5", "1", "25", "0.5 %", "250", "-3", "NaN", "half"];
        let shares = [0.5, 1.0, 0.25, 0.005, 1.0, 0.0].map(Some);
        assert_eq!(given.map(share_of)[..], [&shares[..], &[None; 2]].concat());
    }

    #[test]
    fn every_symbol_has_strokes_that_can_be_drawn() {
        for entry in herald_api::symbols::search("", None).unwrap() {
            let mut strokes = Figure::named(entry.name).unwrap().glyph.strokes().peekable();
            assert!(strokes.peek().is_some(), "{}", entry.name);
            assert!(
                strokes.all(|it| vello_cpu::kurbo::BezPath::from_svg(it).is_ok()),
                "{}",
                entry.name
            );
        }
    }
}
