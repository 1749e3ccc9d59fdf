//! Choosing fonts and shaping text with them.

use std::sync::Arc;

use fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, GenericFamily, SourceCache};
use herald_api::template::Weight;
use lucide_icons::Icon;
use parley::{
    FontContext, FontFamily, FontFamilyName, FontStyle, FontWeight, LayoutContext, OverflowWrap,
    StyleProperty,
};

use super::{Font, GlyphRun, Paragraph, glyph_runs};
use crate::palette::Color;

/// Shaped text, in points. A run's brush is 0 if it is plain, else its span's index plus one.
pub(crate) type Layout = parley::Layout<usize>;

/// Names of our own, so that an installed copy of either font is never picked instead.
const TEXT_FAMILY: &str = "Herald Text";
const ICON_FAMILY: &str = "Herald Icons";

const EMBEDDED_FONTS: [(&str, &[u8]); 3] = [
    (TEXT_FAMILY, include_bytes!("../../fonts/Inter-Regular.otf")),
    (TEXT_FAMILY, include_bytes!("../../fonts/Inter-SemiBold.otf")),
    (ICON_FAMILY, lucide_icons::LUCIDE_FONT_BYTES),
];

/// Tried in order before the system's choice for a script, where installed. Emoji come first, as
/// text fonts have monochrome ones; DejaVu supplies symbols, which belong to no script.
const PREFERRED_FALLBACKS: [&str; 6] = [
    "Noto Color Emoji",
    "Apple Color Emoji",
    "Segoe UI Emoji",
    "Noto Sans Arabic",
    "Noto Sans Hebrew",
    "DejaVu Sans",
];

pub(crate) struct Typesetter {
    fonts: FontContext,
    shaper: LayoutContext<usize>,
    text_families: Vec<FontFamilyName<'static>>,
    mono_families: Vec<FontFamilyName<'static>>,
}

impl Typesetter {
    pub(crate) fn new(system_fonts: bool) -> Self {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts });
        for (family, data) in EMBEDDED_FONTS {
            let rename = FontInfoOverride { family_name: Some(family), ..Default::default() };
            collection.register_fonts(Blob::new(Arc::new(data)), Some(rename));
        }
        let text_families: Vec<_> = [TEXT_FAMILY]
            .into_iter()
            .chain(PREFERRED_FALLBACKS)
            .map(FontFamilyName::named)
            .collect();
        let mono_families =
            system_monospace(&mut collection).into_iter().chain(text_families.clone());
        Self {
            mono_families: mono_families.collect(),
            text_families,
            fonts: FontContext { collection, source_cache: SourceCache::default() },
            shaper: LayoutContext::new(),
        }
    }

    /// Shapes a paragraph. Its lines are still to be broken.
    pub(crate) fn shape(&mut self, paragraph: &Paragraph, font: &Font) -> Layout {
        let mono = FontFamily::List(self.mono_families.as_slice().into());
        let text = FontFamily::List(self.text_families.as_slice().into());
        let mut builder = self.shaper.ranged_builder(&mut self.fonts, &paragraph.text, 1.0, false);
        builder.push_default(if font.monospaced { mono.clone() } else { text });
        builder.push_default(StyleProperty::FontSize(font.size as f32));
        builder.push_default(StyleProperty::FontWeight(font_weight(font.weight)));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
        if font.tabular {
            builder.push_default(StyleProperty::FontFeatures(r#""tnum""#.into()));
        }
        for (index, (range, emphasis)) in paragraph.spans.iter().enumerate() {
            builder.push(StyleProperty::Brush(index + 1), range.clone());
            if emphasis.bold {
                builder.push(StyleProperty::FontWeight(FontWeight::SEMI_BOLD), range.clone());
            }
            if emphasis.italic {
                builder.push(StyleProperty::FontStyle(FontStyle::Italic), range.clone());
            }
            if emphasis.code {
                builder.push(mono.clone(), range.clone());
                // Monospaced letters look larger than proportional ones of the same size.
                builder.push(StyleProperty::FontSize(font.size as f32 * 0.92), range.clone());
            }
        }
        builder.build(&paragraph.text)
    }

    /// An icon `size` pixels square, standing on the baseline.
    pub(crate) fn icon(&mut self, icon: Icon, size: f64, color: Color) -> Option<GlyphRun> {
        let text = char::from(icon).to_string();
        let mut builder = self.shaper.ranged_builder(&mut self.fonts, &text, 1.0, false);
        builder.push_default(FontFamily::named(ICON_FAMILY));
        builder.push_default(StyleProperty::FontSize(size as f32));
        let mut layout = builder.build(&text);
        layout.break_all_lines(None);
        let run = glyph_runs(&layout.get(0)?).next()?;
        Some(GlyphRun::new(&run, 1.0, color))
    }
}

/// One family by name: the generic family stands for every font installed, each slow to load.
fn system_monospace(collection: &mut Collection) -> Option<FontFamilyName<'static>> {
    let family = collection.generic_families(GenericFamily::Monospace).next()?;
    Some(FontFamilyName::Named(collection.family_name(family)?.to_owned().into()))
}

fn font_weight(weight: Weight) -> FontWeight {
    match weight {
        Weight::Regular => FontWeight::NORMAL,
        Weight::Medium => FontWeight::MEDIUM,
        Weight::Semibold => FontWeight::SEMI_BOLD,
        Weight::Bold => FontWeight::BOLD,
    }
}
