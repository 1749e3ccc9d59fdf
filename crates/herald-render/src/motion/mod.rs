//! What moves on a card.
//!
//! Layout draws everything at rest, and leaves a [`Cue`] on each mark that can move. Just before
//! painting, a card's [`Motion`] poses those marks for the moment, so a frame needs no layout and
//! a card that is not painted costs nothing.

mod effect;
mod reel;

use std::borrow::Cow;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use vello_cpu::kurbo::Point;

pub(crate) use self::effect::Effect;
use self::effect::Performance;
use self::reel::Projector;
pub(crate) use self::reel::Reel;
use crate::sketch::{Ink, Mark, Sketch, picture_paint};

/// The least time between frames.
const FRAME: Duration = Duration::from_micros(33_334);
/// Each holds a decoder, so any more on one card stand still.
const MOST_REELS: usize = 4;

#[derive(Clone)]
pub(crate) struct Cue {
    /// Stays the same from one layout to the next.
    pub(crate) name: String,
    pub(crate) act: Act,
}

#[derive(Clone)]
pub(crate) enum Act {
    Effect(Effect),
    Reel(Reel),
}

impl From<Act> for Box<Cue> {
    fn from(act: Act) -> Self {
        Self::new(Cue { name: String::new(), act })
    }
}

#[derive(Default)]
pub(crate) struct Motion {
    performances: HashMap<String, Performance>,
    projectors: HashMap<String, Projector>,
    next_frame: Option<Instant>,
}

impl Motion {
    /// `sketch` as it looks at `now`; without that, at rest.
    pub(crate) fn pose<'a>(&mut self, sketch: &'a Sketch, now: Option<Instant>) -> Cow<'a, Sketch> {
        let mut before = std::mem::take(self);
        let Some(now) = now.filter(|_| sketch.marks.iter().any(is_moving)) else {
            return Cow::Borrowed(sketch);
        };
        let mut posed = sketch.clone();
        for mark in posed.marks.iter_mut().filter(|mark| is_moving(mark)) {
            let Some(Cue { name, act }) = mark.cue.take().map(|cue| *cue) else { continue };
            let next = match (act, &mut mark.ink) {
                (Act::Effect(effect), Ink::Emblem(emblem)) => {
                    let known = before.performances.remove(&name);
                    let performance = Performance::of(effect, known, now);
                    self.performances.entry(name).or_insert(performance).pose(emblem, now)
                }
                (Act::Reel(reel), Ink::Fill { paint, .. })
                    if self.projectors.len() < MOST_REELS =>
                {
                    let known = before.projectors.remove(&name).filter(|it| it.plays(&reel));
                    let projector = known.unwrap_or_else(|| Projector::new(reel, now));
                    let (frame, next) = self.projectors.entry(name).or_insert(projector).show(now);
                    if let Some(frame) = frame {
                        *paint = picture_paint(frame);
                    }
                    next
                }
                _ => None,
            };
            let next = next.map(|next| next.max(now + FRAME));
            self.next_frame = self.next_frame.into_iter().chain(next).min();
        }
        Cow::Owned(posed)
    }

    /// When the latest pose is out of date. `None` once nothing moves.
    pub(crate) fn next_frame(&self) -> Option<Instant> {
        self.next_frame
    }

    /// Tells effects where the pointer is. Returns whether that sets one off.
    pub(crate) fn point_at(&mut self, pointer: Option<Point>, sketch: &Sketch) -> bool {
        let mut is_set_off = false;
        for mark in &sketch.marks {
            let performance = mark.cue.as_ref().and_then(|it| self.performances.get_mut(&it.name));
            let Some(performance) = performance else { continue };
            let control = sketch.regions.iter().find(|it| it.frame.contains(mark.frame.center()));
            let area = control.map_or(mark.frame, |region| region.frame);
            is_set_off |= performance.hover(pointer.is_some_and(|point| area.contains(point)));
        }
        is_set_off
    }
}

fn is_moving(mark: &Mark) -> bool {
    mark.cue.is_some() && !mark.clip.intersect(mark.frame).is_zero_area()
}
