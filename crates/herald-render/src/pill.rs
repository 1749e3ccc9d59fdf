//! The pill that stands for the banners which do not fit on screen.

use herald_api::action::ActionStyle;
use herald_api::person::Page;
use herald_api::scene::Report;
use vello_cpu::kurbo::Vec2;

use crate::layout::{BUTTON_HEIGHT, button};
use crate::paint::{self, Ground};
use crate::pen::Pen;
use crate::sketch::Sketch;
use crate::target::Target;
use crate::text::Font;
use crate::view::Hover;
use crate::{Cursor, Drawing, Handle, Look, PointerEvent, Renderer, Size};

/// In points, around the buttons.
const RIM: f64 = 5.0;
/// In points, for any one label.
const WIDEST: f64 = 200.0;

/// "+N more", which opens History, beside "Dismiss All", and "Show" if some of them are only being
/// held back.
#[derive(Default)]
pub struct PillView {
    hidden: usize,
    has_held: bool,
    sketch: Sketch,
    /// What `sketch` was laid out for; `None` once it is out of date.
    look: Option<Look>,
    hover: Hover,
    needs_redraw: bool,
}

impl PillView {
    pub fn update(&mut self, hidden: usize, has_held: bool) {
        if (hidden, has_held) != (self.hidden, self.has_held) {
            (self.hidden, self.has_held) = (hidden, has_held);
            (self.look, self.needs_redraw) = (None, true);
        }
    }

    /// How many pixels tall every pill is.
    pub fn height(look: &Look) -> u32 {
        let px = |points: f64| (points * look.pixels_per_point()).round();
        (px(BUTTON_HEIGHT) + 2.0 * px(RIM)) as u32
    }

    /// The pill's size without its shadow.
    pub fn measure(&mut self, renderer: &mut Renderer, look: &Look) -> Size {
        if self.look != Some(*look) {
            self.sketch = self.lay_out(&mut renderer.pen(look, None));
            (self.look, self.needs_redraw) = (Some(*look), true);
        }
        Size { width: self.sketch.size.width as u32, height: self.sketch.size.height as u32 }
    }

    pub fn draw(&mut self, renderer: &mut Renderer, look: &Look) -> Drawing {
        self.measure(renderer, look);
        self.needs_redraw = false;
        let overlay = self.hover.highlight(&self.sketch);
        renderer.painter.paint(&self.sketch, &overlay.marks, Ground::Capsule, look)
    }

    pub fn needs_redraw(&self) -> bool {
        self.needs_redraw
    }

    pub fn pointer(&mut self, event: PointerEvent) -> Option<Report> {
        let before = self.hover.clone();
        let clicked = self.hover.follow(event, &self.sketch, self.look.as_ref()?);
        self.needs_redraw |= self.hover != before;
        report_for(&clicked?)
    }

    /// Presses a button for a screen reader.
    pub fn press(&self, handle: &Handle) -> Option<Report> {
        report_for(&self.sketch.region(&handle.target)?.target)
    }

    pub fn cursor(&self) -> Cursor {
        self.hover.over.as_ref().and_then(report_for).map_or(Cursor::Arrow, |_| Cursor::Hand)
    }

    pub(crate) fn caption(&self) -> String {
        format!("+{} more", self.hidden)
    }

    /// The latest layout, and where it lies in its drawing.
    pub(crate) fn sketch(&self) -> (&Sketch, Vec2) {
        (&self.sketch, Vec2::splat(self.look.as_ref().map_or(0.0, paint::margin)))
    }

    fn lay_out(&self, pen: &mut Pen<'_>) -> Sketch {
        let (count, widest) = (self.count(pen), pen.px(WIDEST));
        let show = self.has_held.then_some((Target::ShowHeld, "Show"));
        let buttons: Vec<_> = (show.into_iter().chain([(Target::DismissAll, "Dismiss All")]))
            .map(|(target, label)| button(pen, target, None, label, ActionStyle::Normal, widest))
            .collect();
        let row = Sketch::row([count].into_iter().chain(buttons), pen.px(6));
        let rim = pen.px(RIM);
        let mut pill = Sketch::new(row.size.width + 2.0 * rim, row.size.height + 2.0 * rim);
        pill.place(row, rim, rim);
        pill
    }

    /// A button with no ground of its own.
    fn count(&self, pen: &mut Pen<'_>) -> Sketch {
        let (caption, ink, height) = (self.caption(), pen.palette.primary, pen.px(BUTTON_HEIGHT));
        let words = pen.label(&caption, &Font::semibold(11.5, ink), pen.px(WIDEST));
        let mut count = Sketch::new(words.size.width + 2.0 * pen.px(9), height);
        count.center(words);
        count.control(Target::OpenHistory, &format!("{caption}, in History"), height / 2.0, ink)
    }
}

fn report_for(target: &Target) -> Option<Report> {
    match target {
        Target::DismissAll => Some(Report::DismissAll),
        Target::ShowHeld => Some(Report::ShowHeld),
        Target::OpenHistory => Some(Report::Open(Page::History)),
        _ => None,
    }
}
