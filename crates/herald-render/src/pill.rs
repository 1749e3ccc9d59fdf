//! The pill that stands for the banners which do not fit on screen.

use herald_api::action::ActionStyle;

use crate::layout::button;
use crate::palette::Palette;
use crate::pen::Pen;
use crate::sketch::{Sketch, Target};
use crate::text::Font;
use crate::view::Hover;
use crate::{Cursor, Drawing, Look, PointerEvent, Renderer, Size};

/// "+N more" beside a "Dismiss All" button, whose control id is `dismiss-all`.
pub struct PillView {
    hidden: usize,
    sketch: Sketch,
    /// What `sketch` was laid out for.
    laid_out: Option<(usize, Look)>,
    hover: Hover,
    needs_redraw: bool,
}

impl PillView {
    pub fn new(hidden: usize) -> Self {
        let (sketch, hover) = Default::default();
        Self { hidden, sketch, laid_out: None, hover, needs_redraw: true }
    }

    pub fn update(&mut self, hidden: usize) {
        self.needs_redraw |= hidden != self.hidden;
        self.hidden = hidden;
    }

    /// The pill's size without its shadow.
    pub fn measure(&mut self, renderer: &mut Renderer, look: &Look) -> Size {
        if self.laid_out != Some((self.hidden, *look)) {
            let palette = Palette::new(look.theme, None);
            self.sketch =
                lay_out(&mut Pen::new(&mut renderer.typesetter, palette, look), self.hidden);
            (self.laid_out, self.needs_redraw) = (Some((self.hidden, *look)), true);
        }
        Size { width: self.sketch.size.width as u32, height: self.sketch.size.height as u32 }
    }

    pub fn draw(&mut self, renderer: &mut Renderer, look: &Look) -> Drawing {
        let radius = f64::from(self.measure(renderer, look).height) / 2.0;
        self.needs_redraw = false;
        renderer.painter.paint(
            &self.sketch,
            &self.hover.highlight(&self.sketch).marks,
            radius,
            look,
        )
    }

    pub fn needs_redraw(&self) -> bool {
        self.needs_redraw
    }

    /// Returns whether this event completed a click on "Dismiss All".
    pub fn pointer(&mut self, event: PointerEvent) -> bool {
        let Some((_, look)) = &self.laid_out else { return false };
        let before = self.hover.clone();
        let clicked = self.hover.follow(event, &self.sketch, look);
        self.needs_redraw |= self.hover != before;
        clicked == Some(Target::DismissAll)
    }

    pub fn cursor(&self) -> Cursor {
        if self.hover.over == Some(Target::DismissAll) { Cursor::Hand } else { Cursor::Arrow }
    }
}

fn lay_out(pen: &mut Pen<'_>, hidden: usize) -> Sketch {
    let font = Font::semibold(11.5, pen.palette.primary);
    let widest = pen.px(200);
    let count = pen.label(&format!("+{hidden} more"), &font, widest);
    let dismiss = button(pen, Target::DismissAll, None, "Dismiss All", ActionStyle::Normal, widest);
    let row = Sketch::row([count, dismiss], pen.px(10));
    let (left, edge) = (pen.px(14), pen.px(5));
    let mut pill = Sketch::new(left + row.size.width + edge, row.size.height + 2.0 * edge);
    pill.place(row, left, edge);
    pill
}
