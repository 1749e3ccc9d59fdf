//! Decodes a sender's sound file, a packet at a time.

use std::io::Cursor;
use std::iter;
use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use herald_api::sound::{Clip, Decoded};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

use super::quantized;

const LONGEST_ALERT_SECONDS: usize = 10;
/// With the length, this bounds an alert at 8 MB.
const RATES: RangeInclusive<u32> = 1000..=192_000;
/// In samples. A decoder allocates what the header asks for, and no real file asks for more.
const LARGEST_PACKET: u64 = 1 << 20;
/// Damaged and empty packets are skipped, but not a whole file of them.
const MOST_SKIPPED_PACKETS: usize = 100;

struct Packets {
    container: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    skipped: usize,
}

/// A file that is cut short, or that changes its rate, plays as far as it goes.
pub(super) fn decode(contents: Vec<u8>) -> Result<Decoded, String> {
    let begin = || {
        let (mut packets, frames) = Packets::of(contents)?;
        let first = packets.next_clip()?;
        Some((packets, frames, first))
    };
    let (mut packets, frames, first) = guarded(begin).ok_or(
        "the file is not WAV, AIFF, CAF, FLAC, MP3, M4A or Ogg Vorbis sound of up to 192 kHz",
    )?;
    let extension = match packets.container.format_info().short_name {
        "wave" => "wav",
        "isomp4" => "m4a",
        name => name,
    };
    let shape = (first.rate, first.channels);
    let length =
        frames.and_then(|it| Duration::try_from_secs_f64(it as f64 / f64::from(shape.0)).ok());
    let rest = iter::from_fn(move || guarded(|| packets.next_clip()));
    let rest = rest.take_while(move |clip| (clip.rate, clip.channels) == shape);
    Ok(Decoded { extension, length, clips: Box::new(iter::once(first).chain(rest)) })
}

/// The beginning of the file.
pub(super) fn alert(contents: Vec<u8>) -> Result<Clip, String> {
    let mut alert = Clip { rate: 1, channels: 1, samples: Vec::new() };
    for Clip { rate, channels, samples } in decode(contents)?.clips {
        (alert.rate, alert.channels) = (rate, channels);
        alert.samples.extend(samples);
        let most = LONGEST_ALERT_SECONDS * rate as usize * usize::from(channels);
        if alert.samples.len() > most {
            alert.samples.truncate(most);
            fade_out(&mut alert);
            break;
        }
    }
    Ok(alert)
}

/// The decoders are safe code, but not all of them are free of panics on damaged files.
fn guarded<T>(decode: impl FnOnce() -> Option<T>) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(decode)).ok().flatten()
}

impl Packets {
    /// With how many frames the header claims.
    fn of(contents: Vec<u8>) -> Option<(Self, Option<u64>)> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(contents)), Default::default());
        let container =
            get_probe().probe(&Hint::new(), source, Default::default(), Default::default()).ok()?;
        let track = container.default_track(TrackType::Audio)?;
        let (frames, codec, track) =
            (track.num_frames, track.codec_params.as_ref()?.audio()?, track.id);
        let channels = codec.channels.as_ref().map_or(1, |channels| channels.count() as u64);
        if codec.max_frames_per_packet.unwrap_or(0).saturating_mul(channels) > LARGEST_PACKET {
            return None;
        }
        let decoder = get_codecs().make_audio_decoder(codec, &Default::default()).ok()?;
        Some((Self { container, decoder, track, skipped: 0 }, frames))
    }

    fn next_clip(&mut self) -> Option<Clip> {
        while self.skipped < MOST_SKIPPED_PACKETS {
            let packet = self.container.next_packet().ok()??;
            if packet.track_id != self.track {
                continue;
            }
            match self.decoder.decode(&packet) {
                Ok(audio) if audio.samples_interleaved() > 0 => {
                    let (rate, mut levels) = (audio.spec().rate(), Vec::new());
                    audio.copy_to_vec_interleaved(&mut levels);
                    let channels = audio.spec().channels().count();
                    return RATES.contains(&rate).then(|| clip_of(&levels, rate, channels));
                }
                Ok(_) | Err(Error::DecodeError(_)) => self.skipped += 1,
                Err(_) => break,
            }
        }
        None
    }
}

/// Anything but stereo is mixed down to mono.
fn clip_of(levels: &[f32], rate: u32, channels: usize) -> Clip {
    let mixed = if channels == 2 { 1 } else { channels };
    let mean = |frame: &[f32]| quantized(frame.iter().sum::<f32>() / mixed as f32);
    Clip {
        rate,
        channels: (channels / mixed) as u8,
        samples: levels.chunks_exact(mixed).map(mean).collect(),
    }
}

/// Ends the clip at rest, since a wave that is cut off clicks.
fn fade_out(clip: &mut Clip) {
    let length = clip.rate as usize / 20;
    let frames = clip.samples.rchunks_exact_mut(clip.channels.into());
    for (from_end, frame) in frames.take(length).enumerate() {
        let gain = from_end as f32 / length as f32;
        frame.iter_mut().for_each(|sample| *sample = (f32::from(*sample) * gain) as i16);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use super::*;

    /// Each is a quarter of a second of 440 Hz, at an eighth of full scale or a little less.
    fn tones() -> Vec<PathBuf> {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/sound/tones");
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    fn wav(rate: u32, channels: u16, samples: usize) -> Vec<u8> {
        let data = 8000_i16.to_le_bytes().repeat(samples);
        let size = |extra: u32| (data.len() as u32 + extra).to_le_bytes();
        let frame = channels * 2;
        [
            &b"RIFF"[..],
            &size(36),
            b"WAVEfmt \x10\0\0\0\x01\0",
            &channels.to_le_bytes(),
            &rate.to_le_bytes(),
            &rate.wrapping_mul(frame.into()).to_le_bytes(),
            &frame.to_le_bytes(),
            b"\x10\0data",
            &size(0),
            &data,
        ]
        .concat()
    }

    #[test]
    fn every_format_gives_its_tone() {
        for file in tones() {
            let clip = alert(fs::read(&file).unwrap()).unwrap_or_else(|_| panic!("{file:?}"));
            let left = clip.samples.iter().step_by(clip.channels.into());
            let mut swings: Vec<_> =
                left.filter(|level| level.abs() > 1500).map(|level| level.signum()).collect();
            swings.dedup();
            assert!((215..=225).contains(&swings.len()), "{file:?} swings {}", swings.len());
            assert!((0.24..0.4).contains(&clip.duration().as_secs_f32()), "{file:?}");
        }
    }

    #[test]
    fn a_long_file_fades_out_at_ten_seconds() {
        let clip = alert(wav(8000, 6, 6 * 8000 * 12)).unwrap();
        assert_eq!((clip.channels, clip.frames()), (1, 80_000));
        assert_eq!((clip.samples[70_000], clip.samples[79_999]), (7999, 0));
    }

    #[test]
    fn a_recording_is_decoded_whole() {
        let Decoded { extension, length, clips } = decode(wav(8000, 1, 8000 * 12)).unwrap();
        assert_eq!((extension, length), ("wav", Some(Duration::from_secs(12))));
        assert_eq!(clips.map(|clip| clip.frames()).sum::<usize>(), 8000 * 12);
        for file in tones() {
            let extension = decode(fs::read(&file).unwrap()).unwrap().extension;
            assert_eq!(extension, file.extension().unwrap());
        }
    }

    #[test]
    fn junk_is_refused() {
        let text = b"<!doctype html>".repeat(1000);
        let unplayable = [wav(8000, 1, 0), wav(0, 1, 9), wav(u32::MAX, 1, 9), wav(8000, 0, 9)];
        for junk in [vec![], vec![0xff; 50_000], text].into_iter().chain(unplayable) {
            assert!(alert(junk).is_err());
        }
    }

    #[test]
    fn a_damaged_file_is_played_or_refused() {
        for file in tones() {
            let whole = fs::read(file).unwrap();
            for place in (0..200).step_by(7).chain((200..whole.len()).step_by(499)) {
                let mut damaged = whole.clone();
                damaged[place] ^= 0xff;
                for clip in [damaged, whole[..place].to_vec()].map(alert).into_iter().flatten() {
                    assert!(clip.frames() > 0 && clip.duration().as_secs() <= 10);
                }
            }
        }
    }
}
