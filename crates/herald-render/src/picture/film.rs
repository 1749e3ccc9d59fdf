//! An animated GIF, WebP or APNG. Frames are decoded as they fall due, so neither memory nor the
//! wait for the first one grows with their number.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use herald_api::template::Fit;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, Frame, Frames, ImageDecoder, ImageFormat, ImageReader, Limits};
use vello_cpu::Pixmap;

use super::fitting::{fitted, premultiplied};

/// A frame of more pixels takes too long to decode, so such a picture stands still.
const MOST_PIXELS: u64 = 1280 * 960;
const MOST_DECODER_BYTES: u64 = 32 << 20;
/// Files that ask for no more than the first get the second, as in a browser.
const HASTY_DELAY: Duration = Duration::from_millis(10);
const USUAL_DELAY: Duration = Duration::from_millis(100);
/// A film that is further behind than this many frames slows down rather than catch up.
const MOST_FRAMES_AT_ONCE: usize = 3;

pub(crate) struct Film {
    path: PathBuf,
    frames: Frames<'static>,
    /// `None` for ever.
    replays: Option<u32>,
    /// When the next frame is due.
    due: Instant,
}

impl Film {
    pub(crate) fn open(path: &Path, now: Instant) -> Option<Self> {
        let (frames, replays) = frames_of(BufReader::new(File::open(path).ok()?))?;
        Some(Self { path: path.to_owned(), frames, replays, due: now })
    }

    /// The frame for `now` and when it ends. `None` once the film is over.
    pub(crate) fn frame(
        &mut self,
        now: Instant,
        size: (u32, u32),
        fit: Fit,
    ) -> Option<(Pixmap, Instant)> {
        let mut latest = None;
        for _ in 0..MOST_FRAMES_AT_ONCE {
            let Some(frame) = next_of(&mut self.frames).or_else(|| self.replay()) else { break };
            let delay = Duration::from(frame.delay());
            self.due += if delay <= HASTY_DELAY { USUAL_DELAY } else { delay };
            latest = Some(frame);
            if self.due > now {
                break;
            }
        }
        self.due = self.due.max(now);
        Some((fitted(&premultiplied(latest?.into_buffer()), size, fit), self.due))
    }

    fn replay(&mut self) -> Option<Frame> {
        if let Some(replays) = &mut self.replays {
            *replays = replays.checked_sub(1)?;
        }
        self.frames = Self::open(&self.path, self.due)?.frames;
        next_of(&mut self.frames)
    }
}

/// Whether a picture has a second frame, and is small enough to play.
pub(super) fn is_playable(bytes: &[u8]) -> bool {
    let frames = frames_of(std::io::Cursor::new(bytes));
    frames.is_some_and(|(mut frames, _)| next_of(&mut frames).and(next_of(&mut frames)).is_some())
}

/// A decoder that fails or panics ends the film there.
fn next_of(frames: &mut Frames<'_>) -> Option<Frame> {
    catch_unwind(AssertUnwindSafe(|| frames.next()?.ok())).ok()?
}

/// Also says how often they are to be played again.
fn frames_of<'a>(file: impl BufRead + Seek + 'a) -> Option<(Frames<'a>, Option<u32>)> {
    let reader = ImageReader::new(file).with_guessed_format().ok()?;
    match reader.format()? {
        ImageFormat::Gif => {
            let mut file = reader.into_inner();
            // `image` takes a GIF that says nothing of looping for one that loops for ever.
            let plays_once = gif::Decoder::new(&mut file).ok()?.repeat() == gif::Repeat::Finite(0);
            file.rewind().ok()?;
            let (frames, replays) = unreel(bounded(GifDecoder::new(file).ok()?)?);
            Some((frames, if plays_once { Some(0) } else { replays }))
        }
        ImageFormat::Png => {
            let decoder = bounded(PngDecoder::with_limits(reader.into_inner(), limits()).ok()?)?;
            decoder.is_apng().ok()?.then(|| decoder.apng().ok())?.map(unreel)
        }
        ImageFormat::WebP => {
            let decoder = bounded(WebPDecoder::new(reader.into_inner()).ok()?)?;
            decoder.has_animation().then(|| unreel(decoder))
        }
        _ => None,
    }
}

fn unreel<'a>(decoder: impl AnimationDecoder<'a>) -> (Frames<'a>, Option<u32>) {
    let replays = match decoder.loop_count() {
        LoopCount::Infinite => None,
        LoopCount::Finite(plays) => Some(plays.get() - 1),
    };
    (decoder.into_frames(), replays)
}

fn bounded<D: ImageDecoder>(mut decoder: D) -> Option<D> {
    let (width, height) = decoder.dimensions();
    decoder.set_limits(limits()).ok()?;
    (1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))).then_some(decoder)
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_DECODER_BYTES);
    limits
}
