//! Decodes the beginning of a sender's sound file.

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::panic;

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

use super::{Clip, quantized};

const LONGEST_SECONDS: usize = 10;
/// With the length, this bounds a clip at 8 MB.
const RATES: RangeInclusive<u32> = 1000..=192_000;
/// In samples. A decoder allocates what the header asks for, and no real file asks for more.
const LARGEST_PACKET: u64 = 1 << 20;
/// Damaged and empty packets are skipped, but not a whole file of them.
const MOST_SKIPPED_PACKETS: usize = 100;

pub(super) fn decode(contents: Vec<u8>) -> Result<Clip, String> {
    // The decoders are safe code, but not all of them are free of panics on damaged files.
    panic::catch_unwind(|| first_seconds(contents)).ok().flatten().ok_or_else(|| {
        "the file is not WAV, AIFF, FLAC, MP3, M4A or Ogg Vorbis sound of up to 192 kHz".to_owned()
    })
}

fn first_seconds(contents: Vec<u8>) -> Option<Clip> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(contents)), Default::default());
    let mut container =
        get_probe().probe(&Hint::new(), source, Default::default(), Default::default()).ok()?;
    let track = container.default_track(TrackType::Audio)?;
    let (track, codec) = (track.id, track.codec_params.as_ref()?.audio()?);
    let channels = codec.channels.as_ref().map_or(1, |channels| channels.count() as u64);
    if codec.max_frames_per_packet.unwrap_or(0).saturating_mul(channels) > LARGEST_PACKET {
        return None;
    }
    let mut decoder = get_codecs().make_audio_decoder(codec, &Default::default()).ok()?;

    let mut clip: Option<Clip> = None;
    let mut levels = Vec::<f32>::new();
    let mut skipped = 0;
    // A file that is cut short plays as far as it goes.
    while skipped < MOST_SKIPPED_PACKETS
        && let Ok(Some(packet)) = container.next_packet()
    {
        if packet.track_id != track {
            continue;
        }
        let audio = match decoder.decode(&packet) {
            Ok(audio) if audio.samples_interleaved() > 0 => audio,
            Ok(_) | Err(Error::DecodeError(_)) => {
                skipped += 1;
                continue;
            }
            Err(_) => break,
        };
        let (rate, channels) = (audio.spec().rate(), audio.spec().channels().count());
        if !RATES.contains(&rate) {
            break;
        }
        let clip = clip.get_or_insert_with(|| Clip {
            rate,
            channels: if channels == 2 { 2 } else { 1 },
            samples: Vec::new(),
        });
        audio.copy_to_vec_interleaved(&mut levels);
        let room = LONGEST_SECONDS * clip.rate as usize - clip.frames();
        levels.chunks_exact(channels).take(room).for_each(|frame| push(clip, frame));
        if audio.frames() > room {
            clip.fade_out();
            break;
        }
    }
    clip
}

/// Anything but stereo is mixed down to mono.
fn push(clip: &mut Clip, frame: &[f32]) {
    match (clip.channels, frame) {
        (2, &[left, right]) => clip.samples.extend([left, right].map(quantized)),
        _ => {
            let mean = quantized(frame.iter().sum::<f32>() / frame.len() as f32);
            clip.samples.extend(std::iter::repeat_n(mean, clip.channels.into()));
        }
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
            let clip = decode(fs::read(&file).unwrap()).unwrap_or_else(|_| panic!("{file:?}"));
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
        let clip = decode(wav(8000, 6, 6 * 8000 * 12)).unwrap();
        assert_eq!((clip.channels, clip.frames()), (1, 80_000));
        assert_eq!((clip.samples[70_000], clip.samples[79_999]), (7999, 0));
    }

    #[test]
    fn junk_is_refused() {
        let text = b"<!doctype html>".repeat(1000);
        let unplayable = [wav(8000, 1, 0), wav(0, 1, 9), wav(u32::MAX, 1, 9), wav(8000, 0, 9)];
        for junk in [vec![], vec![0xff; 50_000], text].into_iter().chain(unplayable) {
            assert!(decode(junk).is_err());
        }
    }

    #[test]
    fn a_damaged_file_is_played_or_refused() {
        for file in tones() {
            let whole = fs::read(file).unwrap();
            for place in (0..200).step_by(7).chain((200..whole.len()).step_by(499)) {
                let mut damaged = whole.clone();
                damaged[place] ^= 0xff;
                for clip in [damaged, whole[..place].to_vec()].map(decode).into_iter().flatten() {
                    assert!(clip.frames() > 0 && clip.duration().as_secs() <= 10);
                }
            }
        }
    }
}
