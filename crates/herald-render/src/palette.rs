//! The colours of each theme, and how a template's own are kept legible on them.

use herald_api::template;
pub(crate) use vello_cpu::peniko::Color;

use crate::Theme;

#[derive(Clone, Copy)]
pub(crate) struct Palette {
    pub(crate) theme: Theme,
    pub(crate) card: Color,
    /// The inside of a text field or tick box.
    pub(crate) well: Color,
    pub(crate) primary: Color,
    pub(crate) secondary: Color,
    /// The accent as text on the card.
    pub(crate) accent: Color,
    /// The accent as a fill under text.
    pub(crate) accent_fill: Color,
    pub(crate) danger: Color,
    pub(crate) warning: Color,
    pub(crate) success: Color,
}

impl Palette {
    pub(crate) fn new(theme: Theme, accent: Option<&str>) -> Self {
        let palette = match theme {
            Theme::Light => Self {
                theme,
                card: rgb(0xFAFAFB),
                well: rgb(0xFFFFFF),
                primary: rgb(0x1B1C20),
                secondary: rgb(0x64676F),
                accent: rgb(0x0B5FD0),
                accent_fill: rgb(0x1A6FE3),
                danger: rgb(0xC42B2B),
                warning: rgb(0xB35400),
                success: rgb(0x1E8549),
            },
            Theme::Dark => Self {
                theme,
                card: rgb(0x2A2B30),
                well: rgb(0x1E1F23),
                primary: rgb(0xF1F2F4),
                secondary: rgb(0xA6A9B2),
                accent: rgb(0x7DB6FF),
                accent_fill: rgb(0x2A73E0),
                danger: rgb(0xFF8A80),
                warning: rgb(0xFFB454),
                success: rgb(0x62D28B),
            },
        };
        match accent.and_then(parse_hex) {
            Some(accent) => {
                Self { accent: palette.legible(accent), accent_fill: accent, ..palette }
            }
            None => palette,
        }
    }

    /// A colour that a template names, as it should be used for text.
    pub(crate) fn ink(&self, name: Option<&str>) -> Option<Color> {
        Some(self.legible_as(template::Color::parse(name?)?))
    }

    /// A colour that a template names, as it should be used for a fill: exactly.
    pub(crate) fn fill(&self, name: Option<&str>) -> Option<Color> {
        Some(self.exact(template::Color::parse(name?)?))
    }

    pub(crate) fn legible_as(&self, color: template::Color) -> Color {
        match color {
            template::Color::Accent => self.accent,
            template::Color::Hex(_) => self.legible(self.exact(color)),
            _ => self.exact(color),
        }
    }

    pub(crate) fn exact(&self, color: template::Color) -> Color {
        match color {
            template::Color::Accent => self.accent_fill,
            template::Color::Primary => self.primary,
            template::Color::Secondary => self.secondary,
            template::Color::Hex([r, g, b, a]) => Color::from_rgba8(r, g, b, a),
        }
    }

    /// Lightens a colour for the dark card, or darkens it for the light one, as far as needed.
    fn legible(&self, color: Color) -> Color {
        let lightness = lightness(color);
        match self.theme {
            Theme::Dark if lightness < 0.55 => {
                mix(color, 1.0, (0.55 - lightness) / (1.0 - lightness))
            }
            Theme::Light if lightness > 0.45 => mix(color, 0.0, (lightness - 0.45) / lightness),
            _ => color,
        }
    }
}

/// The fill for one of the words that agents report as their status.
pub(crate) fn status_fill(status: &str) -> Option<Color> {
    let colors = [("done", 0x1E8549), ("failed", 0xD13438), ("waiting", 0xF5B73D)];
    let (_, color) = colors.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(status))?;
    Some(rgb(color))
}

/// Black or white, whichever reads better on `fill`.
pub(crate) fn text_on(fill: Color) -> Color {
    if lightness(fill) > 0.62 { Color::BLACK } else { Color::WHITE }
}

/// Moves `color` towards a grey (0 is black, 1 is white) by `amount`.
pub(crate) fn mix(color: Color, grey: f32, amount: f32) -> Color {
    let toward = |channel: f32| channel + (grey - channel) * amount;
    color.map(|r, g, b, a| [toward(r), toward(g), toward(b), a])
}

pub(crate) const fn rgb(hex: u32) -> Color {
    let [_, r, g, b] = hex.to_be_bytes();
    Color::from_rgb8(r, g, b)
}

fn lightness(color: Color) -> f32 {
    let [r, g, b, _] = color.components;
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

fn parse_hex(text: &str) -> Option<Color> {
    match template::Color::parse(text)? {
        template::Color::Hex([r, g, b, a]) => Some(Color::from_rgba8(r, g, b, a)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_colours_are_made_legible_and_fills_are_not() {
        let (light, dark) = (Palette::new(Theme::Light, None), Palette::new(Theme::Dark, None));
        let bytes = |color: Option<Color>| color.unwrap().to_rgba8().to_u8_array();
        assert_eq!(bytes(light.ink(Some("#fff"))), [115, 115, 115, 255]);
        assert_eq!(bytes(dark.ink(Some("#000"))), [140, 140, 140, 255]);
        assert_eq!(bytes(light.ink(Some("#036"))), [0, 51, 102, 255]);
        assert_eq!(bytes(dark.fill(Some("#036"))), [0, 51, 102, 255]);
    }
}
