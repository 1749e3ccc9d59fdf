//! The fonts and caches that all banners share.

use std::num::NonZeroUsize;
use std::time::Instant;

use crate::Look;
use crate::lottie::Lotties;
use crate::paint::{Ground, Painter};
use crate::palette::Palette;
use crate::pen::Pen;
use crate::picture::Pictures;
use crate::symbol::Figures;
use crate::text::{Flow, Font, Markup, Typesetter};

const KEPT_PICTURES: NonZeroUsize = NonZeroUsize::new(16).unwrap();
/// Icons are small, and every banner on screen may have its own.
const KEPT_ICONS: NonZeroUsize = NonZeroUsize::new(48).unwrap();

/// Holds the fonts, and bounded caches of glyphs, icons, backdrops and pictures. Reuse it.
pub struct Renderer {
    pub(crate) typesetter: Typesetter,
    pub(crate) figures: Figures,
    pub(crate) painter: Painter,
    pub(crate) pictures: Pictures,
    pub(crate) icons: Pictures,
    pub(crate) lotties: Lotties,
    pub(crate) moment: Option<Instant>,
}

impl Renderer {
    /// A renderer with the embedded font alone, which draws the same on every machine.
    pub fn new() -> Self {
        Self::with(Typesetter::new(false))
    }

    /// A renderer that turns to the system's fonts for emoji and other scripts, if it finds any.
    ///
    /// Finding them takes a moment, so create it before the first banner is due.
    pub fn with_system_fonts() -> Self {
        let mut renderer = Self::with(Typesetter::new(true));
        renderer.warm_up();
        renderer
    }

    /// Says for when moving things are drawn from here on. Until it is said, they are at rest.
    pub fn set_moment(&mut self, now: Instant) {
        self.moment = Some(now);
    }

    /// `accent` is a card's own colour, if that is to show.
    pub(crate) fn pen(&mut self, look: &Look, accent: Option<&str>) -> Pen<'_> {
        Pen::new(&mut self.typesetter, &mut self.figures, Palette::new(look.theme, accent), look)
    }

    fn with(typesetter: Typesetter) -> Self {
        let (pictures, icons) = (Pictures::new(KEPT_PICTURES), Pictures::new(KEPT_ICONS));
        Self {
            typesetter,
            figures: Figures::new(),
            painter: Painter::new(),
            pictures,
            icons,
            lotties: Lotties::new(),
            moment: None,
        }
    }

    /// Loads the fonts that everyday banners use, which otherwise the first banner would wait for.
    fn warm_up(&mut self) {
        let look = Look::default();
        let mut pen = self.pen(&look, None);
        let flow = Flow { markup: Markup::Inline, ..Flow::line(300.0) };
        let font = Font::new(12.0, pen.palette.primary);
        let sample = pen.text("Herald **is** `ready` ✅", &font, &flow);
        self.painter.paint(&sample, &[], Ground::Card, &look);
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

/// The daemon draws previews on threads of its own.
const _: fn(Renderer) -> Box<dyn Send> = |renderer| Box::new(renderer);
