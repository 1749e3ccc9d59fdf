//! What layout produces: marks to paint and regions to press, positioned in pixels.

mod mark;

use std::sync::Arc;

use herald_api::{Control, Frame};
use vello_cpu::kurbo::{Point, Rect, Size, Vec2};
use vello_cpu::{PaintType, Pixmap};

pub(crate) use self::mark::{Ink, Mark, Region, picture_paint};
use crate::motion::Act;
use crate::palette::Color;
use crate::target::Target;

/// A laid-out part of a banner, with its origin at the top left. Larger ones are made by placing
/// smaller ones.
#[derive(Clone, Default)]
pub(crate) struct Sketch {
    pub(crate) size: Size,
    pub(crate) marks: Vec<Mark>,
    /// Painted over all of `marks`, their text included.
    pub(crate) floating: Vec<Mark>,
    pub(crate) regions: Vec<Region>,
    pub(crate) tips: Vec<Tip>,
    /// Whether some text was left out.
    pub(crate) is_cut: bool,
}

/// An area that has a tooltip.
#[derive(Clone, PartialEq)]
pub(crate) struct Tip {
    pub(crate) frame: Rect,
    pub(crate) text: String,
}

impl Sketch {
    pub(crate) fn new(width: f64, height: f64) -> Self {
        Self { size: Size::new(width, height), ..Self::default() }
    }

    /// Pixels as they are, with rounded corners. `act` is how they move.
    pub(crate) fn picture(pixels: Arc<Pixmap>, radius: f64, act: Option<Act>) -> Self {
        let mut sketch = Self::new(pixels.width().into(), pixels.height().into());
        let ink = Ink::Fill { radius, paint: picture_paint(pixels) };
        sketch.marks.push(Mark { cue: act.map(Into::into), ..Mark::new(sketch.bounds(), ink) });
        sketch
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.size.to_rect()
    }

    /// Copies `part` in, on the nearest whole pixel so that its edges stay sharp.
    pub(crate) fn place(&mut self, part: Sketch, x: f64, y: f64) {
        let offset = Vec2::new(x, y).round();
        let moved =
            |mark: Mark| Mark { frame: mark.frame + offset, clip: mark.clip + offset, ..mark };
        self.marks.extend(part.marks.into_iter().map(moved));
        self.floating.extend(part.floating.into_iter().map(moved));
        self.tips.extend(part.tips.into_iter().map(|tip| Tip { frame: tip.frame + offset, ..tip }));
        let moved = |region: Region| Region { frame: region.frame + offset, ..region };
        self.regions.extend(part.regions.into_iter().map(moved));
        self.is_cut |= part.is_cut;
    }

    /// Places `part` in `frame`; `across` and `down` are the shares of spare room that precede it.
    pub(crate) fn align(&mut self, part: Sketch, frame: Rect, across: f64, down: f64) {
        let spare = (frame.size() - part.size).max(Size::ZERO);
        self.place(part, frame.x0 + spare.width * across, frame.y0 + (spare.height * down).floor());
    }

    pub(crate) fn center(&mut self, part: Sketch) {
        self.align(part, self.bounds(), 0.5, 0.5);
    }

    /// Adds `part` underneath, `gap` below whatever is there already.
    pub(crate) fn stack(&mut self, part: Sketch, gap: f64) {
        let y = if self.size.height > 0.0 { self.size.height + gap } else { 0.0 };
        self.size = Size::new(self.size.width.max(part.size.width), y + part.size.height);
        self.place(part, 0.0, y);
    }

    /// Parts side by side, each centred on the tallest.
    pub(crate) fn row(parts: impl IntoIterator<Item = Sketch>, gap: f64) -> Self {
        let parts: Vec<_> = parts.into_iter().collect();
        let height = parts.iter().map(|part| part.size.height).fold(0.0, f64::max);
        let (mut row, mut x) = (Self::new(0.0, height), 0.0);
        for part in parts {
            row.size.width = x + part.size.width;
            row.align(part, Rect::new(x, 0.0, row.size.width, height), 0.0, 0.5);
            x = row.size.width + gap;
        }
        row
    }

    /// Parts in order, as many to a line as fit in `width`.
    pub(crate) fn lines(parts: Vec<Sketch>, width: f64, gap: f64) -> Vec<Vec<Sketch>> {
        let mut lines: Vec<Vec<Sketch>> = Vec::new();
        for part in parts {
            match lines.last_mut() {
                Some(line) if length(line.iter().chain([&part]), gap) <= width => line.push(part),
                _ => lines.push(vec![part]),
            }
        }
        lines
    }

    /// Hides what lies outside `area`, and makes it impossible to press.
    pub(crate) fn clip(&mut self, area: Rect) {
        for mark in self.marks.iter_mut().chain(&mut self.floating) {
            mark.clip = mark.clip.intersect(area);
        }
        self.tips.iter_mut().for_each(|tip| tip.frame = tip.frame.intersect(area));
        self.clip_controls(area);
    }

    pub(crate) fn clip_controls(&mut self, area: Rect) {
        self.regions.retain_mut(|region| {
            region.frame = region.frame.intersect(area);
            !region.frame.is_zero_area()
        });
    }

    pub(crate) fn fill(&mut self, frame: Rect, radius: f64, paint: impl Into<PaintType>) {
        self.marks.push(Mark::new(frame, Ink::Fill { radius, paint: paint.into() }));
    }

    pub(crate) fn outline(&mut self, frame: Rect, radius: f64, width: f64, color: Color) {
        self.marks.push(Mark::new(frame, Ink::Outline { radius, width, color, is_dashed: false }));
    }

    pub(crate) fn dashes(&mut self, frame: Rect, radius: f64, width: f64, color: Color) {
        self.marks.push(Mark::new(frame, Ink::Outline { radius, width, color, is_dashed: true }));
    }

    /// Makes a control faint, and keeps it from lighting up under the pointer.
    pub(crate) fn fade(&mut self, opacity: f32) {
        for mark in &mut self.marks {
            match &mut mark.ink {
                Ink::Fill { paint: PaintType::Solid(color), .. } | Ink::Outline { color, .. } => {
                    *color = color.multiply_alpha(opacity)
                }
                // What lies on a faded fill has lost some of its contrast already.
                Ink::Glyphs(run) => run.color = run.color.multiply_alpha(opacity.sqrt()),
                Ink::Emblem(emblem) => emblem.opacity *= opacity.sqrt(),
                Ink::Fill { .. } => {}
            }
        }
        self.regions.iter_mut().for_each(|region| region.tint = Color::TRANSPARENT);
    }

    /// Makes the whole sketch a control. `tint` is laid over it while it is hovered or held.
    pub(crate) fn control(mut self, target: Target, label: &str, radius: f64, tint: Color) -> Self {
        let (frame, label) = (self.bounds(), label.to_owned());
        self.regions.push(Region { target, label, frame, radius, tint });
        // Only the card's own text can be expanded, so a cut label does not count.
        Self { is_cut: false, ..self }
    }

    pub(crate) fn with_tip(mut self, text: &str) -> Self {
        let tip = Tip { frame: self.bounds(), text: text.to_owned() };
        self.tips.extend((!text.trim().is_empty()).then_some(tip));
        self
    }

    pub(crate) fn region(&self, target: &Target) -> Option<&Region> {
        self.regions.iter().find(|region| region.target == *target)
    }

    /// Its controls in an image, in which it lies at `offset`.
    pub(crate) fn controls(&self, offset: Vec2) -> Vec<Control> {
        let control = |region: &Region| {
            let frame = to_frame(region.frame + offset);
            Some(Control::new(region.target.control_id()?, &region.label, frame))
        };
        self.regions.iter().filter_map(control).collect()
    }

    /// What a press at `point` would land on.
    pub(crate) fn target_at(&self, point: Point) -> Option<Target> {
        let region = self.regions.iter().find(|region| region.frame.contains(point));
        let body = self.bounds().contains(point).then_some(Target::Body);
        region.map(|region| region.target.clone()).or(body)
    }
}

/// Of parts side by side.
pub(crate) fn length<'a>(line: impl IntoIterator<Item = &'a Sketch>, gap: f64) -> f64 {
    line.into_iter().map(|part| part.size.width + gap).sum::<f64>() - gap
}

pub(crate) fn to_frame(rect: Rect) -> Frame {
    let rect = rect.round();
    Frame::new(rect.x0 as i32, rect.y0 as i32, rect.width() as u32, rect.height() as u32)
}
