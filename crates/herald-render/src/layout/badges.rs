//! Capsules around a word or a number.

use herald_api::scene::StackPress;
use herald_api::template::{Badge, StackBadge, SymbolWeight};

use super::{Composer, Stacking, controls};
use crate::palette::{self, Color};
use crate::sketch::Sketch;
use crate::symbol::Icon;
use crate::target::Target;
use crate::text::Font;

// In points.
const HEIGHT: f64 = 17.0;
const PADDING: f64 = 6.0;

impl Composer<'_> {
    pub(super) fn badge(&mut self, badge: &Badge, text: &str, width: f64) -> Sketch {
        let colors = self.pen.palette;
        let by_status = palette::status_fill(text).filter(|_| badge.binding.as_str() == "{status}");
        let fill = colors.fill(badge.color.as_deref()).or(by_status).unwrap_or(colors.accent_fill);
        let symbol = self.symbol(badge.symbol.as_ref(), SymbolWeight::Regular);
        let face = self.badge_face(symbol, text, fill, badge.text_color.as_deref(), width);
        self.capsule(face, fill)
    }

    pub(super) fn stack_badge(&mut self, badge: &StackBadge, count: &str, width: f64) -> Sketch {
        let colors = self.pen.palette;
        let fill = colors.fill(badge.color.as_deref()).unwrap_or(colors.accent_fill);
        // Herald's own badge may sit beside a template's badges, and must not pass for one.
        let symbol = (!self.card.template.has_stack_badge()).then(|| Icon::named("layers"));
        let face = self.badge_face(symbol, count, fill, badge.text_color.as_deref(), width);
        let (press, label) = match self.state.stacking {
            Stacking::Row { .. } => (StackPress::Collapse, "Collapse".to_owned()),
            _ => (StackPress::Open, format!("Show all {count}")),
        };
        let capsule = self.capsule(face, fill);
        let radius = capsule.size.height / 2.0;
        capsule.control(Target::Stack(press), &label, radius, Color::BLACK).with_tip(&label)
    }

    fn badge_face(
        &mut self,
        symbol: Option<Icon>,
        text: &str,
        fill: Color,
        ink: Option<&str>,
        width: f64,
    ) -> Sketch {
        let ink = self.pen.palette.fill(ink).unwrap_or(palette::text_on(fill));
        let font = Font { tabular: true, ..Font::semibold(10.5, ink) };
        let room = width - 2.0 * self.pen.px(PADDING);
        let symbol = symbol.map(Icon::on_fill);
        controls::symbol_and_label(&mut self.pen, symbol, text, &font, room)
    }

    fn capsule(&self, face: Sketch, fill: Color) -> Sketch {
        let (width, height) = (face.size.width + 2.0 * self.pen.px(PADDING), self.pen.px(HEIGHT));
        let mut capsule = Sketch::new(width.max(height), height);
        capsule.fill(capsule.bounds(), height / 2.0, fill);
        capsule.center(face);
        Sketch { is_cut: false, ..capsule }
    }
}
