//! Plays chimes and senders' files. Nothing runs and nothing is connected between two sounds.

mod chimes;
mod file;
#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "silent.rs")]
mod output;
mod synthesis;

use std::time::Duration;

use herald_api::sound::{Sound, Speaker, Unplayed};

use self::output::Output;

/// The desktop's speakers. On Linux they are reached through PulseAudio or PipeWire.
pub struct Speakers(Output);

impl Speakers {
    /// Only reads the environment; the sound server may start at any time.
    pub fn from_environment() -> Self {
        Self(Output::from_environment())
    }
}

impl Speaker for Speakers {
    fn is_reachable(&self) -> bool {
        self.0.is_reachable()
    }

    fn play(&self, sound: Sound) -> Result<(), Unplayed> {
        let clip = match sound {
            Sound::Named(name) => chimes::named(name)
                .map(|chime| chime.render())
                .ok_or_else(|| format!("no sound is named {name}")),
            Sound::File(contents) => file::decode(contents),
        };
        self.0.play(&clip.map_err(Unplayed::Undecodable)?).map_err(Unplayed::NoAudio)
    }
}

/// A sound that is ready to play.
struct Clip {
    /// Frames a second; never 0.
    rate: u32,
    /// 1 or 2.
    channels: u8,
    /// Frame by frame.
    samples: Vec<i16>,
}

impl Clip {
    fn frames(&self) -> usize {
        self.samples.len() / usize::from(self.channels)
    }

    fn duration(&self) -> Duration {
        Duration::from_secs_f64(self.frames() as f64 / f64::from(self.rate))
    }

    /// Ends the clip at rest, since a wave that is cut off clicks.
    fn fade_out(&mut self) {
        let length = self.rate as usize / 20;
        let frames = self.samples.rchunks_exact_mut(self.channels.into());
        for (from_end, frame) in frames.take(length).enumerate() {
            let gain = from_end as f32 / length as f32;
            frame.iter_mut().for_each(|sample| *sample = (f32::from(*sample) * gain) as i16);
        }
    }
}

/// From the range -1 to 1; anything beyond it is clipped.
fn quantized(level: f32) -> i16 {
    (level * f32::from(i16::MAX)) as i16
}
