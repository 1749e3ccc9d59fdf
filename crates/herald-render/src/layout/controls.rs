//! The look of buttons.

use herald_api::action::ActionStyle;
use herald_api::template::SymbolPlacement;
use unicode_segmentation::UnicodeSegmentation;

use crate::palette::{self, Color, Palette};
use crate::pen::Pen;
use crate::sketch::Sketch;
use crate::symbol::Icon;
use crate::target::Target;
use crate::text::Font;

/// In points.
pub(crate) const BUTTON_HEIGHT: f64 = 24.0;
const MAX_LABEL_CHARACTERS: usize = 40;

/// The colours of a button.
pub(super) struct Finish {
    pub(super) ink: Color,
    pub(super) fill: Color,
    /// Laid over the fill, faintly, under the pointer.
    pub(super) tint: Color,
    pub(super) rim: Option<Color>,
}

impl Finish {
    pub(super) fn of(style: ActionStyle, palette: &Palette) -> Self {
        match style {
            ActionStyle::Normal => Self::tinted(palette.accent),
            ActionStyle::Prominent => Self::solid(palette.accent_fill),
            ActionStyle::Destructive => Self {
                fill: palette.danger.with_alpha(0.14),
                rim: Some(palette.danger.with_alpha(0.4)),
                ..Self::tinted(palette.danger)
            },
            ActionStyle::Cancel => Self::tinted(palette.secondary),
        }
    }

    pub(super) fn tinted(ink: Color) -> Self {
        Self { ink, fill: ink.with_alpha(0.12), tint: ink, rim: None }
    }

    pub(super) fn solid(fill: Color) -> Self {
        Self { ink: palette::text_on(fill), fill, tint: Color::BLACK, rim: None }
    }

    /// Gives all of `button` this ground.
    pub(super) fn apply(&self, button: &mut Sketch, radius: f64, hairline: f64) {
        button.fill(button.bounds(), radius, self.fill);
        if let Some(rim) = self.rim {
            button.outline(button.bounds(), radius, hairline, rim);
        }
    }
}

/// A capsule that is as wide as its label, up to `max_width`.
pub(crate) fn button(
    pen: &mut Pen<'_>,
    target: Target,
    symbol: Option<Icon>,
    label: &str,
    style: ActionStyle,
    max_width: f64,
) -> Sketch {
    let finish = Finish::of(style, &pen.palette);
    let symbol = symbol.map(|it| if style == ActionStyle::Prominent { it.on_fill() } else { it });
    let (padding, height) = (pen.px(10), pen.px(BUTTON_HEIGHT));
    let font = Font::semibold(11.5, finish.ink);
    let is_wordless = symbol.as_ref().is_some_and(|it| it.placement == SymbolPlacement::Only);
    let shown = shorten(label);
    let face = symbol_and_label(pen, symbol, &shown, &font, max_width - 2.0 * padding);
    let tip = if is_wordless || face.is_cut || shown != label { label } else { "" };
    let mut capsule = Sketch::new(face.size.width + 2.0 * padding, height);
    finish.apply(&mut capsule, height / 2.0, pen.hairline());
    capsule.center(face);
    capsule.control(target, label, height / 2.0, finish.tint).with_tip(tip)
}

/// A circle `points` across, around an icon.
pub(crate) fn round_button(
    pen: &mut Pen<'_>,
    target: Target,
    label: &str,
    icon: &Icon,
    points: f64,
    color: Color,
) -> Sketch {
    let side = pen.px(points);
    let mut circle = Sketch::new(side, side);
    circle.fill(circle.bounds(), side / 2.0, pen.palette.primary.with_alpha(0.08));
    circle.center(pen.icon(icon, if points > 18.0 { 14.0 } else { points.min(12.0) }, side, color));
    circle.control(target, label, side / 2.0, pen.palette.primary).with_tip(label)
}

pub(super) fn symbol_and_label(
    pen: &mut Pen<'_>,
    symbol: Option<Icon>,
    label: &str,
    font: &Font,
    max_width: f64,
) -> Sketch {
    let Some(symbol) = symbol else { return pen.label(label, font, max_width) };
    let (side, gap) = (pen.px((font.size * symbol.scale).ceil()), pen.px(3));
    let icon = pen.icon(&symbol, font.size.ceil(), side, font.color);
    let mut label = || pen.label(label, font, max_width - side - gap);
    match symbol.placement {
        SymbolPlacement::Leading => Sketch::row([icon, label()], gap),
        SymbolPlacement::Trailing => Sketch::row([label(), icon], gap),
        SymbolPlacement::Only => icon,
    }
}

fn shorten(label: &str) -> String {
    let mut starts = label.grapheme_indices(true).skip(MAX_LABEL_CHARACTERS - 1);
    match (starts.next(), starts.next()) {
        (Some((last, _)), Some(_)) => format!("{}…", label[..last].trim_end()),
        _ => label.to_owned(),
    }
}
