//! What the daemon asks of the machine's speakers and microphone.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Of the microphone, in samples a second.
pub const RECORDING_RATE: u32 = 16_000;

/// Stands for silence wherever a sound is named.
pub const NONE: &str = "none";
/// Of an app that has chosen none, and the last resort when a chosen one cannot be played.
pub const DEFAULT: &str = "Glass";

/// The sounds that go by name on every platform.
pub const NAMES: [&str; 14] = [
    "Basso",
    "Blow",
    "Bottle",
    "Frog",
    "Funk",
    "Glass",
    "Hero",
    "Morse",
    "Ping",
    "Pop",
    "Purr",
    "Sosumi",
    "Submarine",
    "Tink",
];

/// A bare word is a sound's name.
pub fn is_file(sound: &str) -> bool {
    sound.contains(['/', '\\', '.'])
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sound {
    /// One of [`NAMES`].
    Named(&'static str),
    /// The contents of a file that a sender named.
    File(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unplayed {
    /// The file is at fault, and another sound may do.
    Undecodable(String),
    /// No sound would do.
    NoAudio(String),
}

/// A sound, or a piece of one, that is ready to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// Frames a second; never 0.
    pub rate: u32,
    /// 1 or 2.
    pub channels: u8,
    /// Frame by frame.
    pub samples: Vec<i16>,
}

impl Clip {
    pub fn frames(&self) -> usize {
        self.samples.len() / usize::from(self.channels)
    }

    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64(self.frames() as f64 / f64::from(self.rate))
    }
}

/// A sound file whose beginning has been decoded.
pub struct Decoded {
    /// The usual one for its format.
    pub extension: &'static str,
    /// If its header says.
    pub length: Option<Duration>,
    /// At least one, and all alike in rate and channels. They are decoded as they are taken.
    pub clips: Box<dyn Iterator<Item = Clip>>,
}

/// Tells whoever holds a clone of it to stop.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// How long anything that waits may go without looking.
    pub const HEEDED_WITHIN: Duration = Duration::from_millis(40);

    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Its errors are sentences for the person.
pub trait Audio: Send + Sync {
    /// Whether there is anything to play through. Never waits.
    fn is_reachable(&self) -> bool;

    /// Plays an alert, and returns once it has ended.
    fn play(&self, sound: Sound) -> Result<(), Unplayed>;

    fn decode(&self, file: Vec<u8>) -> Result<Decoded, String>;

    /// Plays clips of one rate without a gap, each as soon as it comes, to their end or `stop`.
    fn speak(&self, clips: &mut dyn Iterator<Item = Clip>, stop: &Stop) -> Result<(), String>;

    /// Hands `hear` the microphone's sound, in mono at [`RECORDING_RATE`], until it breaks off.
    fn record(&self, hear: &mut dyn FnMut(&[i16]) -> ControlFlow<()>) -> Result<(), String>;
}
