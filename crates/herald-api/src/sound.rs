//! What the daemon asks of whatever makes its sounds.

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

pub trait Speaker: Send + Sync {
    /// Whether there is anything to play through. Never waits.
    fn is_reachable(&self) -> bool;

    /// Returns once the sound has ended.
    fn play(&self, sound: Sound) -> Result<(), Unplayed>;
}
