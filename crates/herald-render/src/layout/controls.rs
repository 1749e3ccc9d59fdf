//! The look of buttons.

use herald_api::action::ActionStyle;
use lucide_icons::Icon;
use unicode_segmentation::UnicodeSegmentation;

use crate::palette::{self, Color, Palette};
use crate::pen::Pen;
use crate::sketch::Sketch;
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
}

impl Finish {
    pub(super) fn of(style: ActionStyle, palette: &Palette) -> Self {
        match style {
            ActionStyle::Normal => Self::tinted(palette.accent),
            ActionStyle::Prominent => Self::solid(palette.accent_fill),
            ActionStyle::Destructive => Self::tinted(palette.danger),
            ActionStyle::Cancel => Self::tinted(palette.secondary),
        }
    }

    pub(super) fn tinted(ink: Color) -> Self {
        Self { ink, fill: ink.with_alpha(0.12), tint: ink }
    }

    pub(super) fn solid(fill: Color) -> Self {
        Self { ink: palette::text_on(fill), fill, tint: Color::BLACK }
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
    let Finish { ink, fill, tint } = Finish::of(style, &pen.palette);
    let (padding, height) = (pen.px(10), pen.px(BUTTON_HEIGHT));
    let font = Font::semibold(11.5, ink);
    let face = symbol_and_label(pen, symbol, &shorten(label), &font, max_width - 2.0 * padding);
    let mut capsule = Sketch::new(face.size.width + 2.0 * padding, height);
    capsule.fill(capsule.bounds(), height / 2.0, fill);
    if style == ActionStyle::Destructive {
        capsule.outline(capsule.bounds(), height / 2.0, pen.hairline(), ink.with_alpha(0.4));
    }
    capsule.center(face);
    capsule.control(target, label, height / 2.0, tint)
}

/// A circle `points` across, around an icon.
pub(crate) fn round_button(
    pen: &mut Pen<'_>,
    target: Target,
    label: &str,
    icon: Icon,
    points: f64,
    color: Color,
) -> Sketch {
    let side = pen.px(points);
    let mut circle = Sketch::new(side, side);
    circle.fill(circle.bounds(), side / 2.0, pen.palette.primary.with_alpha(0.08));
    circle.center(pen.icon(icon, if points > 18.0 { 14.0 } else { 12.0 }, side, color));
    circle.control(target, label, side / 2.0, pen.palette.primary)
}

pub(super) fn symbol_and_label(
    pen: &mut Pen<'_>,
    symbol: Option<Icon>,
    label: &str,
    font: &Font,
    max_width: f64,
) -> Sketch {
    let (side, gap) = (pen.px(font.size.ceil()), pen.px(3));
    let icon = symbol.map(|icon| pen.icon(icon, font.size.ceil(), side, font.color));
    let label =
        pen.label(label, font, if icon.is_some() { max_width - side - gap } else { max_width });
    Sketch::row(icon.into_iter().chain([label]), gap)
}

fn shorten(label: &str) -> String {
    let mut starts = label.grapheme_indices(true).skip(MAX_LABEL_CHARACTERS - 1);
    match (starts.next(), starts.next()) {
        (Some((last, _)), Some(_)) => format!("{}…", label[..last].trim_end()),
        _ => label.to_owned(),
    }
}
