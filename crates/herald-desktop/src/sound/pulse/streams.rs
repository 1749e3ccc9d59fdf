//! Sound on its way to the server's speakers, and from its microphone.

use std::ffi::CStr;
use std::ops::ControlFlow;

use herald_api::sound::{Clip, RECORDING_RATE};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    ChannelMap, Command, CreatePlaybackStreamReply, CreateRecordStreamReply, PlaybackStreamParams,
    Prop, Props, ProtocolError, RecordStreamParams, SampleFormat, SampleSpec,
};

use super::session::{LONGEST_MESSAGE, Message, Session};
use crate::sound::Purpose;

pub(super) fn play(
    mut session: Session,
    clips: &mut dyn Iterator<Item = Clip>,
    purpose: Purpose,
) -> Result<(), ProtocolError> {
    let mut clips = clips.peekable();
    let Some(first) = clips.peek() else { return Ok(()) };
    let stream: CreatePlaybackStreamReply =
        session.call(Command::CreatePlaybackStream(playback_of(first, purpose)))?;
    let mut wanted = stream.requested_bytes as usize;
    for Clip { channels, samples, .. } in clips {
        let (mut unsent, channels) = (samples.as_slice(), usize::from(channels));
        while !unsent.is_empty() {
            let frames = wanted.min(LONGEST_MESSAGE) / (2 * channels);
            if frames == 0 {
                wanted += session.wait_for(bytes_requested)?;
                continue;
            }
            let (samples, rest) = unsent.split_at(unsent.len().min(frames * channels));
            let bytes: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
            session.send_sound(stream.channel, &bytes)?;
            (unsent, wanted) = (rest, wanted - bytes.len());
        }
    }
    session.exchange(Command::DrainPlaybackStream(stream.channel)).map(drop)
}

pub(super) fn record(
    mut session: Session,
    hear: &mut dyn FnMut(&[i16]) -> ControlFlow<()>,
) -> Result<(), ProtocolError> {
    let stream = RecordStreamParams {
        sample_spec: sample_spec(RECORDING_RATE, 1),
        channel_map: ChannelMap::mono(),
        // A twentieth of a second, so that Stop cuts off no more than that.
        buffer_attr: BufferAttr { fragment_size: RECORDING_RATE / 10, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props: named(c"Voice reply"),
        ..RecordStreamParams::default()
    };
    session.call::<CreateRecordStreamReply>(Command::CreateRecordStream(stream))?;
    loop {
        let bytes = session
            .wait_for(|it| if let Message::Sound(bytes) = it { Some(bytes) } else { None })?;
        let samples: Vec<_> =
            bytes.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)).collect();
        if hear(&samples).is_break() {
            return Ok(());
        }
    }
}

fn bytes_requested(message: Message) -> Option<usize> {
    let Message::Command(command, _) = message else { return None };
    let Command::Request(request) = *command else { return None };
    Some(request.length as usize)
}

fn playback_of(&Clip { rate, channels, .. }: &Clip, purpose: Purpose) -> PlaybackStreamParams {
    let mut props = named(c"Speech");
    if let Purpose::Alert = purpose {
        props = named(c"Notification");
        props.set(Prop::MediaRole, c"event");
    }
    let second = rate * u32::from(channels) * 2;
    PlaybackStreamParams {
        sample_spec: sample_spec(rate, channels),
        channel_map: if channels == 2 { ChannelMap::stereo() } else { ChannelMap::mono() },
        // By default it waits for two seconds of sound, which a short sentence does not make.
        buffer_attr: BufferAttr {
            target_length: second,
            pre_buffering: second / 10,
            ..BufferAttr::default()
        },
        props,
        ..PlaybackStreamParams::default()
    }
}

fn sample_spec(sample_rate: u32, channels: u8) -> SampleSpec {
    SampleSpec { format: SampleFormat::S16Le, channels, sample_rate }
}

fn named(name: &CStr) -> Props {
    let mut props = Props::new();
    props.set(Prop::MediaName, name);
    props
}
