//! The lines that pass between the daemon and the worker.

use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::whisper;

pub(crate) const DEFAULT_VOICE: &str = "af_heart";
const FULL_SCALE: f32 = 32_768.0;
const LONGEST_RECORDING_SECONDS: usize = 70;

#[derive(Debug, PartialEq)]
pub(crate) enum Line {
    Speak(Request),
    Stop,
}

impl Line {
    pub(crate) fn parse(line: &[u8]) -> Result<Self, Malformed> {
        let object: serde_json::Map<_, _> = serde_json::from_slice(line)?;
        if object.get("stop") == Some(&Value::Bool(true)) {
            return Ok(Self::Stop);
        }
        Ok(Self::Speak(serde_json::from_value(object.into())?))
    }
}

#[derive(Debug, PartialEq, Deserialize)]
pub(crate) struct Request {
    pub(crate) text: String,
    pub(crate) voice: Option<String>,
    pub(crate) speed: Option<f32>,
    pub(crate) lang: Option<String>,
}

#[derive(Debug, thiserror::Error)]
#[error(r#"Cannot read the request: {0}. Send one line such as {{"text":"Hello."}}."#)]
pub(crate) struct Malformed(#[from] serde_json::Error);

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reply {
    Samples(usize),
    Done(bool),
    Text(String),
    Error(String),
}

impl Reply {
    pub(crate) const DONE: Self = Self::Done(true);

    pub(crate) fn send(&self) -> io::Result<()> {
        self.send_with(&[])
    }

    fn send_with(&self, payload: &[u8]) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(&[&serde_json::to_vec(self)?[..], b"\n", payload].concat())?;
        stdout.flush()
    }
}

pub(crate) fn send_samples(samples: &[f32]) -> io::Result<()> {
    Reply::Samples(samples.len()).send_with(&encode_samples(samples))
}

fn encode_samples(samples: &[f32]) -> Vec<u8> {
    // The cast clips what is too loud.
    samples.iter().flat_map(|sample| ((sample * FULL_SCALE).round() as i16).to_le_bytes()).collect()
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordingError {
    #[error("The recording is too long. Send at most {LONGEST_RECORDING_SECONDS} seconds.")]
    TooLong,
    #[error("The recording ends in the middle of a sample. Send 16-bit samples.")]
    HalfSample,
    #[error("Cannot read the recording: {0}.")]
    Unreadable(#[from] io::Error),
}

pub(crate) fn read_recording(input: impl Read) -> Result<Vec<f32>, RecordingError> {
    let most_bytes = LONGEST_RECORDING_SECONDS * whisper::SAMPLE_RATE * size_of::<i16>();
    let mut bytes = Vec::new();
    if input.take(most_bytes as u64 + 1).read_to_end(&mut bytes)? > most_bytes {
        return Err(RecordingError::TooLong);
    }
    let (samples, []) = bytes.as_chunks() else { return Err(RecordingError::HalfSample) };
    Ok(samples.iter().map(|&sample| f32::from(i16::from_le_bytes(sample)) / FULL_SCALE).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_are_little_endian_and_clip() {
        let bytes = encode_samples(&[0.5, -3.0, 3.0]);
        assert_eq!(bytes, [0x00, 0x40, 0x00, 0x80, 0xff, 0x7f]);
    }

    #[test]
    fn a_recording_is_read_as_samples_are_written() {
        let samples = [0.5, -1.0, 0.0];
        assert_eq!(read_recording(&encode_samples(&samples)[..]).unwrap(), samples);
    }

    #[test]
    fn an_endless_recording_is_refused() {
        assert!(matches!(read_recording(io::repeat(0)), Err(RecordingError::TooLong)));
    }

    #[test]
    fn only_a_true_stop_is_a_stop() {
        assert_eq!(Line::parse(b"{\"stop\":true}\r").unwrap(), Line::Stop);
        for line in [&br#"{"stop":false}"#[..], b"", b"\xff", br#"["Hi",null,null,null]"#] {
            assert!(Line::parse(line).is_err(), "{line:?}");
        }
    }
}
