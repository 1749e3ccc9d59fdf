//! One conversation in PulseAudio's native protocol.

use std::fs;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use herald_api::sound::Stop;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, Command, Prop, Props, ProtocolError, SetClientNameReply,
    TagStructRead, TagStructReader,
};

/// How long the server may go without the message that is awaited. It holds a second of sound,
/// and may take two more to wake a device.
const PATIENCE: Duration = Duration::from_secs(4);
/// In bytes, either way.
pub(super) const LONGEST_MESSAGE: usize = 64 << 10;
/// Only one command is ever outstanding, so one tag does for all. PipeWire never answers a drain
/// whose tag is 0.
const TAG: u32 = 1;
const COMMAND_CHANNEL: u32 = u32::MAX;

pub(super) struct Session {
    stream: UnixStream,
    version: u16,
    stop: Stop,
}

pub(super) enum Message {
    /// With the rest of its bytes.
    Command(Box<Command>, Vec<u8>),
    Sound(Vec<u8>),
}

impl Session {
    pub(super) fn open(stream: UnixStream, stop: Stop) -> Result<Self, ProtocolError> {
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let version = protocol::MAX_VERSION;
        let mut session = Self { stream, version, stop };

        // A server of the same user needs no cookie, but insists on its length.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
        let cookie = cookie.filter(|cookie| cookie.len() == 256).unwrap_or_else(|| vec![0; 256]);
        let auth = AuthParams { version, supports_shm: false, supports_memfd: false, cookie };
        session.version = session.call::<AuthReply>(Command::Auth(auth))?.version.min(version);

        let mut client = Props::new();
        client.set(Prop::ApplicationName, c"Herald");
        session.call::<SetClientNameReply>(Command::SetClientName(client))?;
        Ok(session)
    }

    pub(super) fn call<Reply: TagStructRead>(
        &mut self,
        command: Command,
    ) -> Result<Reply, ProtocolError> {
        let reply = self.exchange(command)?;
        TagStructReader::new(&mut reply.as_slice(), self.version).read()
    }

    pub(super) fn exchange(&mut self, command: Command) -> Result<Vec<u8>, ProtocolError> {
        protocol::write_command_message(&mut self.stream, TAG, &command, self.version)?;
        self.wait_for(|message| match message {
            Message::Command(command, rest) => matches!(*command, Command::Reply).then_some(rest),
            Message::Sound(_) => None,
        })
    }

    pub(super) fn send_sound(&mut self, channel: u32, bytes: &[u8]) -> Result<(), ProtocolError> {
        protocol::write_memblock(&mut self.stream, channel, bytes, 0)
    }

    /// Fails as soon as it is told to stop.
    pub(super) fn wait_for<T>(
        &mut self,
        pick: impl Fn(Message) -> Option<T>,
    ) -> Result<T, ProtocolError> {
        let deadline = Instant::now() + PATIENCE;
        let glance = PollTimeout::try_from(Stop::HEEDED_WITHIN).unwrap_or(PollTimeout::ZERO);
        while Instant::now() < deadline && !self.stop.is_raised() {
            if poll(&mut [PollFd::new(self.stream.as_fd(), PollFlags::POLLIN)], glance) == Ok(1)
                && let Some(awaited) = self.receive()?.and_then(&pick)
            {
                return Ok(awaited);
            }
        }
        Err(io::Error::from(io::ErrorKind::WouldBlock).into())
    }

    /// `None` for news that the library cannot read, which is none that sound depends on.
    fn receive(&mut self) -> Result<Option<Message>, ProtocolError> {
        let descriptor = protocol::read_descriptor(&mut self.stream)?;
        if descriptor.length as usize > LONGEST_MESSAGE {
            return Err(ProtocolError::Invalid("an oversized message".to_owned()));
        }
        let mut message = vec![0; descriptor.length as usize];
        self.stream.read_exact(&mut message)?;
        if descriptor.channel != COMMAND_CHANNEL {
            return Ok(Some(Message::Sound(message)));
        }
        let mut rest = message.as_slice();
        match Command::read_tag_prefixed(&mut rest, self.version) {
            Ok((_, Command::Error(error))) => Err(ProtocolError::ServerError(error)),
            Ok((_, Command::PlaybackStreamKilled(_) | Command::RecordStreamKilled(_))) => {
                Err(io::Error::other("it ended the sound").into())
            }
            Ok((_, command)) => Ok(Some(Message::Command(Box::new(command), rest.to_vec()))),
            Err(_) => Ok(None),
        }
    }
}
