//! The icons that a template can name: Lucide's, under their own names and those of SF Symbols.

mod catalogue;
mod figure;
mod glyph;
mod table;

pub use catalogue::{Category, Entry, categories, search};
pub use figure::{Badge, Figure};
pub use glyph::Glyph;

pub fn is_known(name: &str) -> bool {
    Figure::named(name).is_some()
}
