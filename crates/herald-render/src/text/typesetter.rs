//! Choosing fonts and shaping text with them.

use std::sync::Arc;

use fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, GenericFamily, SourceCache};
use herald_api::template::{self, Weight};
use parley::{
    FontContext, FontFamily, FontFamilyName, FontStyle, FontWeight, LayoutContext, OverflowWrap,
    StyleProperty,
};

use super::{Font, Paragraph};

/// Shaped text, in points. A run's brush is 0 if it is plain, else its span's index plus one.
pub(crate) type Layout = parley::Layout<usize>;

/// Names of our own, so that an installed copy of either font is never picked instead.
const TEXT_FAMILY: &str = "Herald Text";
const MONO_FAMILY: &str = "Herald Mono";

/// The embedded fonts by the names of their files. The dashboard is set in them too.
pub static FONTS: [(&str, &[u8]); 5] = [
    ("Inter-Regular.otf", include_bytes!("../../fonts/Inter-Regular.otf")),
    ("Inter-Medium.otf", include_bytes!("../../fonts/Inter-Medium.otf")),
    ("Inter-SemiBold.otf", include_bytes!("../../fonts/Inter-SemiBold.otf")),
    ("Inter-Bold.otf", include_bytes!("../../fonts/Inter-Bold.otf")),
    ("JetBrainsMono-Regular.ttf", include_bytes!("../../fonts/JetBrainsMono-Regular.ttf")),
];

const EFFORT_OF_A_PARAGRAPH: usize = 16;

/// No system has a generic name for these.
const ROUNDED_FAMILIES: [&str; 5] =
    ["SF Pro Rounded", "Nunito", "Varela Round", "Quicksand", "Arial Rounded MT Bold"];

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
    /// Counts up, in bytes shaped or their equal, for a layout to bound its work by.
    pub(crate) effort: usize,
    /// By [`template::FontFamily`].
    families: [Vec<FontFamilyName<'static>>; 4],
}

impl Typesetter {
    pub(crate) fn new(system_fonts: bool) -> Self {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts });
        for (file, data) in FONTS {
            let family = if file.contains("Mono") { MONO_FAMILY } else { TEXT_FAMILY };
            let rename = FontInfoOverride { family_name: Some(family), ..Default::default() };
            collection.register_fonts(Blob::new(Arc::new(data)), Some(rename));
        }
        let text = [TEXT_FAMILY].into_iter().chain(PREFERRED_FALLBACKS).map(FontFamilyName::named);
        let before_text = |first: Vec<_>| first.into_iter().chain(text.clone()).collect();
        let families = [
            Vec::new(),
            vec![FontFamilyName::named(MONO_FAMILY)],
            system_serif(&mut collection).into_iter().collect(),
            ROUNDED_FAMILIES.map(FontFamilyName::named).into(),
        ];
        Self {
            families: families.map(before_text),
            fonts: FontContext { collection, source_cache: SourceCache::default() },
            shaper: LayoutContext::new(),
            effort: 0,
        }
    }

    /// Shapes a paragraph. Its lines are still to be broken.
    pub(crate) fn shape(&mut self, paragraph: &Paragraph, font: &Font) -> Layout {
        self.effort += EFFORT_OF_A_PARAGRAPH + paragraph.text.len();
        let family =
            |it: template::FontFamily| FontFamily::List(self.families[it as usize][..].into());
        let (mono, sans) = (template::FontFamily::Mono, template::FontFamily::Sans);
        let mut builder = self.shaper.ranged_builder(&mut self.fonts, &paragraph.text, 1.0, false);
        builder.push_default(family(if font.monospaced { mono } else { sans }));
        builder.push_default(StyleProperty::FontSize(font.size as f32));
        builder.push_default(StyleProperty::FontWeight(font_weight(font.weight)));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
        if font.tabular {
            builder.push_default(StyleProperty::FontFeatures(r#""tnum""#.into()));
        }
        for (index, (range, emphasis)) in paragraph.spans.iter().enumerate() {
            let style = emphasis.style;
            // Monospaced letters look larger than proportional ones of the same size.
            let is_code = style.font == Some(mono) && !font.monospaced;
            let size = style.size.or(is_code.then_some(font.size as f32 * 0.92));
            let properties = [
                Some(StyleProperty::Brush(index + 1)),
                style.weight.map(|weight| StyleProperty::FontWeight(font_weight(weight))),
                style.italic.then_some(StyleProperty::FontStyle(FontStyle::Italic)),
                style.font.map(|it| family(it).into()),
                size.map(StyleProperty::FontSize),
            ];
            properties.into_iter().flatten().for_each(|it| builder.push(it, range.clone()));
        }
        builder.build(&paragraph.text)
    }
}

/// One family by name: the generic family stands for every font installed, each slow to load.
fn system_serif(collection: &mut Collection) -> Option<FontFamilyName<'static>> {
    let family = collection.generic_families(GenericFamily::Serif).next()?;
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
