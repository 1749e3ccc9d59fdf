//! Plays Lottie files and animated pictures, a frame at a time.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use herald_api::template::Fit;
use vello_cpu::Pixmap;

use crate::lottie::Lottie;
use crate::picture::Film;

/// Something to play, at a size in pixels.
#[derive(Clone)]
pub(crate) enum Reel {
    Lottie { lottie: Arc<Lottie>, size: (u16, u16), loops: bool },
    Film { path: PathBuf, size: (u32, u32), fit: Fit },
}

pub(super) struct Projector {
    reel: Reel,
    start: Instant,
    film: Option<Film>,
    frame: Option<Arc<Pixmap>>,
    /// `None` once it has ended, or failed.
    next: Option<Instant>,
}

impl Projector {
    pub(super) fn new(reel: Reel, now: Instant) -> Self {
        let film = if let Reel::Film { path, .. } = &reel { Film::open(path, now) } else { None };
        Self { reel, start: now, film, frame: None, next: Some(now) }
    }

    pub(super) fn plays(&self, reel: &Reel) -> bool {
        match (&self.reel, reel) {
            (
                Reel::Lottie { lottie, size, loops },
                Reel::Lottie { lottie: a, size: b, loops: c },
            ) => lottie.is_same_as(a) && (size, loops) == (b, c),
            (Reel::Film { path, size, fit }, Reel::Film { path: a, size: b, fit: c }) => {
                (path, size, fit) == (a, b, c)
            }
            _ => false,
        }
    }

    /// The frame for `now`, and when the next is due.
    pub(super) fn show(&mut self, now: Instant) -> (Option<Arc<Pixmap>>, Option<Instant>) {
        if self.next.take_if(|next| *next <= now).is_some()
            && let Some((frame, next)) = self.advance(now)
        {
            (self.frame, self.next) = (Some(Arc::new(frame)), next);
        }
        (self.frame.clone(), self.next)
    }

    fn advance(&mut self, now: Instant) -> Option<(Pixmap, Option<Instant>)> {
        match &self.reel {
            Reel::Lottie { lottie, size, loops } => {
                let runs = (now - self.start).as_secs_f64() / lottie.seconds();
                let is_over = !loops && runs >= 1.0;
                let frame = lottie.frame(if is_over { 1.0 } else { runs.fract() }, *size)?;
                Some((frame, (!is_over).then_some(now)))
            }
            Reel::Film { size, fit, .. } => {
                let (frame, until) = self.film.as_mut()?.frame(now, *size, *fit)?;
                Some((frame, Some(until)))
            }
        }
    }
}
