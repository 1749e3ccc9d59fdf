//! Lottie animations, and the box that stands in for one of Rive's.

use std::path::Path;
use std::sync::Arc;

use herald_api::action::Action;
use herald_api::template::{Animation, AnimationFormat, Source};
use vello_cpu::kurbo::Size;

use super::Composer;
use crate::motion::{Act, Reel};
use crate::palette::Color;
use crate::sketch::Sketch;
use crate::symbol::Icon;
use crate::target::Target;
use crate::text::{Flow, Font};

/// Of a file whose own is not known.
const USUAL_RATIO: f64 = 4.0;
// In points.
const LONGEST_SIDE: f64 = 2000.0;
/// Every frame is drawn anew, so a taller box does not make the picture in it any larger.
const TALLEST_PICTURE: f64 = 800.0;
/// Of one that has no height, in a column that is as wide as its content.
const IDEAL_WIDTH: f64 = 48.0;
const FAILURE_HEIGHT: f64 = 44.0;
const RADIUS: f64 = 8.0;

impl<'a> Composer<'a> {
    pub(super) fn lottie(&mut self, animation: &Animation, width: f64, hugs: bool) -> Sketch {
        let played = self.play(animation, width, hugs);
        played.unwrap_or_else(|reason| self.failure_box(&reason, width))
    }

    pub(super) fn rive(
        &mut self,
        animation: &Animation,
        action: Option<&Action>,
        width: f64,
        hugs: bool,
    ) -> Sketch {
        let palette = self.pen.palette;
        let sketch = match self.file_of(animation, AnimationFormat::Rive) {
            Ok((name, _)) => {
                let size = self.box_of(animation, USUAL_RATIO, width, hugs);
                self.dashed_box(size, "play.rectangle", &name, palette.secondary)
            }
            Err(reason) => self.failure_box(&reason, width),
        };
        let Some(action) = action else { return sketch };
        let target = Target::Action(action.id.clone());
        let control = sketch.control(target, &action.label, self.pen.px(RADIUS), palette.primary);
        self.dimmed_while_waiting(control, Some(action))
    }

    fn play(&mut self, animation: &Animation, width: f64, hugs: bool) -> Result<Sketch, String> {
        let (name, path) = self.file_of(animation, AnimationFormat::Lottie)?;
        let unplayable = |reason| format!("cannot play “{name}”: {reason}");
        let lottie = self.lotties.open(path).map_err(unplayable)?;
        let (ratio, loops) = (lottie.aspect_ratio(), animation.loops.unwrap_or(true));
        let Size { width, height } = self.box_of(animation, ratio, width, hugs);
        let mut sketch = Sketch::new(width, height);
        if hugs {
            return Ok(sketch);
        }
        let height = height.min(width / ratio).min(self.pen.px(TALLEST_PICTURE));
        let size = [height * ratio, height].map(|side| side.round().max(1.0) as u16).into();
        let still = self.lotties.still(&lottie, size, loops).map_err(unplayable)?;
        let reel = Reel::Lottie { lottie: Arc::clone(&lottie), size, loops };
        sketch.center(Sketch::picture(still, 0.0, Some(Act::Reel(reel))));
        Ok(sketch)
    }

    /// What the author calls it and where it is, or why it is not to be had.
    fn file_of(
        &self,
        animation: &Animation,
        format: AnimationFormat,
    ) -> Result<(String, &'a Path), String> {
        let kind = if format == AnimationFormat::Rive { "Rive" } else { "Lottie" };
        let source = animation.source(format);
        let source = source.ok_or_else(|| format!("the {kind} component has no asset or path"))?;
        let (Source::Asset(_, name) | Source::Path(_, name) | Source::Picture(name)) = &source;
        let file = self.card.media.get(&source).ok_or_else(|| format!("file not found: {name}"))?;
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        Ok((name.to_owned(), file.as_deref().map_err(String::clone)?))
    }

    fn box_of(&self, animation: &Animation, own_ratio: f64, room: f64, hugs: bool) -> Size {
        let ratio = animation.aspect_ratio.map_or(own_ratio, f64::from).clamp(1e-3, 1e3);
        let side = |pixels: f64| pixels.round().clamp(1.0, self.pen.px(LONGEST_SIDE));
        match animation.height.map(|height| side(self.pen.px(height))) {
            Some(height) => Size::new(side((height * ratio).min(room)), height),
            None if hugs => Size::new(self.pen.px(IDEAL_WIDTH * ratio.clamp(1.0, 4.0)), 1.0),
            None => Size::new(side(room), side(room / ratio)),
        }
    }

    fn failure_box(&mut self, reason: &str, width: f64) -> Sketch {
        let size = Size::new(width, self.pen.px(FAILURE_HEIGHT));
        self.dashed_box(size, "exclamationmark.triangle", reason, self.pen.palette.warning)
            .with_tip(reason)
    }

    fn dashed_box(&mut self, size: Size, icon: &'static str, words: &str, color: Color) -> Sketch {
        let (pen, font) = (&mut self.pen, Font::new(10.0, color));
        let (side, gap, radius) = (pen.px(14), pen.px(5), pen.px(RADIUS));
        let mut sketch = Sketch::new(size.width, size.height);
        sketch.fill(sketch.bounds(), radius, color.with_alpha(0.05));
        sketch.dashes(sketch.bounds(), radius, pen.hairline(), color.with_alpha(0.55));

        let room = size.width - side - gap - 2.0 * pen.px(6);
        let lines = (size.height / font.line_height(pen.scale)).clamp(1.0, 3.0) as usize;
        let words =
            (room > 2.0 * side).then(|| pen.text(words, &font, &Flow::wrapped(room, lines)));
        let icon = pen.icon(&Icon::named(icon), 14.0, side, color);
        sketch.center(Sketch::row([icon].into_iter().chain(words), gap));
        sketch.clip(sketch.bounds());
        Sketch { is_cut: false, ..sketch }
    }
}
