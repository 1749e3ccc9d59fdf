//! The colours that a template can name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Color {
    /// The template's accent, else Herald's.
    Accent,
    /// The theme's main text colour.
    Primary,
    /// The theme's quieter text colour.
    Secondary,
    /// Red, green, blue and alpha.
    Hex([u8; 4]),
}

impl Color {
    /// Reads a keyword, `#RGB`, `#RGBA`, `#RRGGBB` or `#RRGGBBAA`.
    pub fn parse(text: &str) -> Option<Self> {
        match text.trim() {
            "accent" => Some(Self::Accent),
            "primary" => Some(Self::Primary),
            "secondary" => Some(Self::Secondary),
            other => parse_hex(other.strip_prefix('#')?).map(Self::Hex),
        }
    }

    pub(crate) fn is_hex(text: &str) -> bool {
        matches!(Self::parse(text), Some(Self::Hex(_)))
    }
}

impl std::fmt::Display for Color {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Accent => formatter.write_str("accent"),
            Self::Primary => formatter.write_str("primary"),
            Self::Secondary => formatter.write_str("secondary"),
            Self::Hex([r, g, b, u8::MAX]) => write!(formatter, "#{r:02X}{g:02X}{b:02X}"),
            Self::Hex(channels) => write!(formatter, "#{:08X}", u32::from_be_bytes(channels)),
        }
    }
}

fn parse_hex(digits: &str) -> Option<[u8; 4]> {
    let digits: Option<Vec<u8>> = digits.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
    let digits = digits?;
    let digits_per_channel = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let mut channels = [u8::MAX; 4];
    for (channel, digits) in channels.iter_mut().zip(digits.chunks(digits_per_channel)) {
        *channel = digits[0] * 16 + digits[digits_per_channel - 1];
    }
    Some(channels)
}

#[cfg(test)]
mod tests {
    use super::Color;

    #[test]
    fn hex_colours_come_in_four_lengths() {
        assert_eq!(Color::parse("#f80"), Some(Color::Hex([255, 136, 0, 255])));
        assert_eq!(Color::parse("#F804"), Some(Color::Hex([255, 136, 0, 68])));
        assert_eq!(Color::parse("#0A7EA4"), Some(Color::Hex([10, 126, 164, 255])));
        assert_eq!(Color::parse("#0A7EA480"), Some(Color::Hex([10, 126, 164, 128])));
        for other in ["red", "#12345", "#ggg", "#+12", "#éé"] {
            assert_eq!(Color::parse(other), None, "{other}");
        }
    }
}
