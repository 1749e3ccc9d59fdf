//! What a symbol's name asks for: a glyph, and whatever its suffixes add to it.

use super::Glyph;

/// Far longer than any real name. It bounds the search for one that a field supplies.
const LONGEST_NAME: usize = 128;

/// Suffixes that put a glyph inside another.
const ENCLOSURES: [&str; 13] = [
    "app",
    "bubble",
    "circle",
    "diamond",
    "hexagon",
    "icloud",
    "message",
    "octagon",
    "rectangle",
    "seal",
    "shield",
    "square",
    "triangle",
];
/// Suffixes for variants that the icon set does not tell apart.
const VARIANTS: [&str; 7] = ["dashed", "dotted", "inverse", "left", "portrait", "right", "rtl"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Figure {
    pub glyph: Glyph,
    pub enclosure: Option<Glyph>,
    pub badge: Option<Badge>,
    /// Whether the enclosure, or without one the glyph, is solid.
    pub is_filled: bool,
    pub is_slashed: bool,
}

/// A small mark at a figure's corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Badge {
    Dot,
    Glyph(Glyph),
}

impl Figure {
    pub fn named(name: &str) -> Option<Self> {
        let name = Some(name.trim()).filter(|name| name.len() <= LONGEST_NAME)?;
        let words: Vec<_> = name.split('.').filter(|word| *word != "fill").collect();
        let is_filled = words.len() < name.split('.').count();
        (1..=words.len()).rev().find_map(|length| {
            let (base, suffixes) = words.split_at(length);
            let glyph = Glyph::named(&base.join("."))?;
            Self { glyph, is_filled, ..Self::default() }.with(suffixes)
        })
    }

    fn with(mut self, suffixes: &[&str]) -> Option<Self> {
        let Some((&suffix, rest)) = suffixes.split_first() else { return Some(self) };
        match suffix {
            "slash" => self.is_slashed = true,
            "badge" if rest.is_empty() => self.badge = Some(Badge::Dot),
            "badge" | "trianglebadge" => {
                let badge = Self::named(&rest.join("."))?.glyph;
                return Some(Self { badge: Some(Badge::Glyph(badge)), ..self });
            }
            _ if ENCLOSURES.contains(&suffix) => {
                self.enclosure = Glyph::named(suffix);
            }
            _ if VARIANTS.contains(&suffix) => {}
            _ => return None,
        }
        self.with(rest)
    }

    /// Its own colour as RGB, if it has one.
    pub fn hue(&self) -> Option<u32> {
        let kin = match (self.glyph.name, self.enclosure.map(|it| it.name)) {
            ("exclamationmark", Some("triangle")) => "zap",
            ("exclamationmark", _) => "x",
            ("info" | "question-mark", _) => "link",
            _ => return self.glyph.hue(),
        };
        Glyph::lucide(kin)?.hue()
    }
}

#[cfg(test)]
mod tests {
    use super::super::table::SF_NAMES;
    use super::*;

    #[test]
    fn every_base_name_has_a_glyph() {
        let names: Vec<_> = SF_NAMES.rows().map(|(name, _)| name).collect();
        assert!(names.len() > 600);
        assert_eq!(names.into_iter().find(|name| Figure::named(name).is_none()), None);
    }

    #[test]
    fn suffixes_add_to_the_longest_base() {
        let figure = Figure::named("person.crop.circle.fill.badge.plus").unwrap();
        assert_eq!((figure.glyph.name, figure.enclosure.unwrap().name), ("user-round", "circle"));
        assert_eq!(figure.badge, Glyph::lucide("plus").map(Badge::Glyph));
        assert!(figure.is_filled && Figure::named("bell.slash").unwrap().is_slashed);
        assert_eq!(Figure::named("arrow.triangle.branch").unwrap().enclosure, None);
    }

    #[test]
    fn lucide_names_work_and_yield_where_the_sets_disagree() {
        let glyph = |name| Figure::named(name).map(|figure| figure.glyph.name);
        let names = ["git-merge", "rocket.fill", "bolt", "lucide.bolt"];
        assert_eq!(names.map(glyph), ["git-merge", "rocket", "zap", "bolt"].map(Some));
        for unknown in ["", "fill", "bell.nonsense", "bell..fill", "Bell", "bell.badge.nonsense"] {
            assert_eq!(glyph(unknown), None, "{unknown}");
        }
    }
}
