//! One drawing of the icon set.

use super::table::{LUCIDE, SF_NAMES};

/// The Lucide icons whose strokes stand for a level, from the shortest to the longest.
const VARIABLE: [&str; 12] = [
    "audio-lines",
    "battery-full",
    "chart-no-axes-column",
    "chart-no-axes-column-increasing",
    "ellipsis",
    "loader",
    "radio",
    "rss",
    "signal",
    "volume-1",
    "volume-2",
    "wifi",
];

/// A colour as RGB, and the first words of the Lucide names that have it by nature.
const HUES: [(u32, &[&str]); 5] = [
    (0xE5484D, &["ban", "bookmark", "bug", "heart", "minus", "pin", "siren", "trash", "x"]),
    (0xF27B1C, &["flag", "flame", "sunrise", "sunset"]),
    (0xF0B000, &["bell", "crown", "lightbulb", "sparkles", "star", "sun", "trophy", "zap"]),
    (0x2FA457, &["battery", "check", "leaf", "phone", "plus", "sprout", "tree"]),
    (0x2F8CF0, &["cloud", "droplet", "folder", "globe", "link", "mail", "snowflake", "wifi"]),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Glyph {
    /// Lucide's, or that of SF Symbols for the few that Herald draws itself.
    pub name: &'static str,
    outline: &'static str,
    pub(super) tags: &'static str,
}

impl Glyph {
    pub fn lucide(name: &str) -> Option<Self> {
        let (name, rest) = LUCIDE.find(name)?;
        let (outline, tags) = rest.split_once('\t')?;
        Some(Self { name, outline, tags })
    }

    /// By a name without suffixes. Where both sets have it, it means what SF Symbols means.
    pub(super) fn named(name: &str) -> Option<Self> {
        match SF_NAMES.find(name) {
            Some((name, outline)) if outline.starts_with('M') => {
                Some(Self { name, outline, tags: "" })
            }
            Some((_, stand_in)) => Self::lucide(stand_in),
            None => Self::lucide(name.strip_prefix("lucide.").unwrap_or(name)),
        }
    }

    /// SVG paths on a square of 24 units, to be stroked with round caps and joins.
    pub fn strokes(self) -> impl Iterator<Item = &'static str> {
        self.outline.split_terminator('|')
    }

    /// Whether it can show a `variableValue`.
    pub fn is_variable(self) -> bool {
        VARIABLE.contains(&self.name)
    }

    /// Its own colour as RGB, if it has one.
    pub fn hue(self) -> Option<u32> {
        let subject = self.name.split('-').next()?;
        HUES.iter().find(|(_, subjects)| subjects.contains(&subject)).map(|(hue, _)| *hue)
    }
}
