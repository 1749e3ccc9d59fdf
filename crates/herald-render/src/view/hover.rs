//! Following the pointer over a sketch's regions.

use vello_cpu::kurbo::{Point, Rect};

use crate::sketch::Sketch;
use crate::target::Target;
use crate::{Look, PointerEvent, paint};

const HOVERED_TINT: f32 = 0.09;
const HELD_TINT: f32 = 0.18;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Hover {
    /// What is under the pointer.
    pub(crate) over: Option<Target>,
    /// Where the button went down, while it stays down.
    pub(crate) held: Option<Target>,
    /// Tells apart two controls that do the same.
    frame: Option<Rect>,
}

impl Hover {
    /// Returns the target that was clicked: pressed, and now released with the pointer over it.
    pub(crate) fn follow(
        &mut self,
        event: PointerEvent,
        sketch: &Sketch,
        look: &Look,
    ) -> Option<Target> {
        let point = position(event, look);
        self.over = point.and_then(|point| sketch.target_at(point));
        let mut frames = sketch.regions.iter().map(|region| region.frame);
        self.frame = point.and_then(|point| frames.find(|frame| frame.contains(point)));
        match event {
            PointerEvent::Pressed { .. } => self.held = self.over.clone(),
            PointerEvent::Released { .. } => {
                return self.held.take().filter(|held| self.over.as_ref() == Some(held));
            }
            PointerEvent::Moved { .. } | PointerEvent::Left => {}
        }
        None
    }

    /// The tint on the control under the pointer.
    pub(crate) fn highlight(&self, sketch: &Sketch) -> Sketch {
        let mut highlight = Sketch::default();
        let regions = sketch.regions.iter().filter(|it| self.over.as_ref() == Some(&it.target));
        if let Some(region) = regions.min_by_key(|region| self.frame != Some(region.frame)) {
            let strength = if self.held == self.over { HELD_TINT } else { HOVERED_TINT };
            highlight.fill(region.frame, region.radius, region.tint.multiply_alpha(strength));
        }
        highlight
    }
}

/// Where an event happened, relative to the card.
pub(crate) fn position(event: PointerEvent, look: &Look) -> Option<Point> {
    let (PointerEvent::Moved { x, y }
    | PointerEvent::Pressed { x, y, .. }
    | PointerEvent::Released { x, y }) = event
    else {
        return None;
    };
    let margin = paint::margin(look);
    Some(Point::new(f64::from(x) - margin, f64::from(y) - margin))
}
