//! Icons, from the set that banners use.

use herald_api::symbols::Glyph;
use maud::{Markup, html};

/// By its Lucide name. It takes the colour and size of the text around it.
pub(crate) fn icon(name: &'static str) -> Markup {
    let glyph = Glyph::lucide(name);
    debug_assert!(glyph.is_some(), "there is no icon {name}");
    drawn(glyph.unwrap_or_default())
}

pub(crate) fn drawn(glyph: Glyph) -> Markup {
    html! {
        svg.icon viewBox="0 0 24 24" aria-hidden="true" {
            @for stroke in glyph.strokes() { path d=(stroke) {} }
        }
    }
}
