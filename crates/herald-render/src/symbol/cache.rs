//! Figures that have been built. Most banners show the same few, and building one means parsing
//! and measuring its outlines.

use std::num::NonZeroUsize;
use std::sync::Arc;

use herald_api::symbols::Figure;
use lru::LruCache;

use super::parts::{self, Part};

const CAPACITY: NonZeroUsize = NonZeroUsize::new(64).unwrap();

pub(crate) struct Figures(LruCache<Key, Arc<[Part]>>);

#[derive(PartialEq, Eq, Hash)]
struct Key {
    figure: Figure,
    width_bits: u64,
    is_layered: bool,
}

impl Figures {
    pub(crate) fn new() -> Self {
        Self(LruCache::new(CAPACITY))
    }

    pub(super) fn parts(&mut self, figure: Figure, width: f64, is_layered: bool) -> Arc<[Part]> {
        let key = Key { figure, width_bits: width.to_bits(), is_layered };
        Arc::clone(self.0.get_or_insert(key, || parts::of(&figure, width, is_layered).into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_variant_is_built_once() {
        let mut figures = Figures::new();
        let mut parts = |name, width, is_layered| {
            figures.parts(Figure::named(name).unwrap(), width, is_layered)
        };
        let bell = parts("bell", 2.0, false);
        let variants =
            [parts("bell.fill", 2.0, false), parts("bell", 2.4, false), parts("bell", 2.0, true)];
        assert!(variants.iter().all(|variant| !Arc::ptr_eq(variant, &bell)));
        assert!(Arc::ptr_eq(&parts("bell", 2.0, false), &bell));
    }
}
