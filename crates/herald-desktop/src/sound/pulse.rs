//! Plays through a PulseAudio server, or PipeWire in its place, over one connection for each sound.

use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileTypeExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs};

use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CreatePlaybackStreamReply,
    PlaybackStreamParams, Prop, Props, ProtocolError, SampleFormat, SampleSpec, SetClientNameReply,
    TagStructRead, TagStructReader,
};
use socket2::{Domain, SockAddr, Socket, Type};

use super::Clip;

/// How long the server may say nothing. It asks for more sound every two seconds at the latest.
const PATIENCE: Duration = Duration::from_secs(3);
/// In bytes, either way.
const LONGEST_MESSAGE: usize = 64 << 10;
/// Only one command is ever outstanding, so one tag does for all. PipeWire never answers a drain
/// whose tag is 0.
const TAG: u32 = 1;

pub(super) struct Output {
    socket: Option<PathBuf>,
    /// A server that crashed leaves its socket behind.
    was_refused: AtomicBool,
}

impl Output {
    pub(super) fn from_environment() -> Self {
        let socket = socket_named_by(|name| env::var(name).ok().filter(|it| !it.is_empty()));
        Self { socket, was_refused: AtomicBool::new(false) }
    }

    pub(super) fn is_reachable(&self) -> bool {
        let Some(socket) = &self.socket else { return false };
        if self.was_refused.load(Ordering::Relaxed) {
            return self.connect(socket).is_ok();
        }
        // Connecting would wake the server, or start it.
        socket.metadata().is_ok_and(|file| file.file_type().is_socket())
    }

    pub(super) fn play(&self, clip: &Clip) -> Result<(), String> {
        let socket = self.socket.as_deref().ok_or(
            "no local sound server is named; set XDG_RUNTIME_DIR, or PULSE_SERVER to its socket",
        )?;
        let play = || Session::open(self.connect(socket)?, clip.duration())?.play(clip);
        play().map_err(|error| {
            let cause = match error {
                ProtocolError::Io(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    "it does not answer".to_owned()
                }
                ProtocolError::Io(error) => error.to_string(),
                other => other.to_string(),
            };
            let socket = socket.display();
            format!("cannot play through {socket} ({cause}); start PipeWire or PulseAudio anew")
        })
    }

    /// Never waits, as a plain `connect` does once a frozen server's queue is full.
    fn connect(&self, path: &Path) -> io::Result<UnixStream> {
        let socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
        socket.set_nonblocking(true)?;
        let connected = socket.connect(&SockAddr::unix(path)?);
        self.was_refused.store(connected.is_err(), Ordering::Relaxed);
        connected?;
        socket.set_nonblocking(false)?;
        Ok(OwnedFd::from(socket).into())
    }
}

/// As libpulse reads these variables, but for servers on other machines.
fn socket_named_by(variable: impl Fn(&str) -> Option<String>) -> Option<PathBuf> {
    let Some(servers) = variable("PULSE_SERVER") else {
        let own = variable("PULSE_RUNTIME_PATH").map(PathBuf::from);
        let folder = own.or_else(|| Some(Path::new(&variable("XDG_RUNTIME_DIR")?).join("pulse")));
        return Some(folder?.join("native"));
    };
    servers.split_whitespace().find_map(|server| {
        let address = server.split_once('}').map_or(server, |(_machine, address)| address);
        let path = address.strip_prefix("unix:").unwrap_or(address);
        path.starts_with('/').then(|| path.into())
    })
}

struct Session {
    stream: UnixStream,
    version: u16,
    /// Ends a session in which the server talks but does not play.
    deadline: Instant,
}

impl Session {
    fn open(stream: UnixStream, length: Duration) -> Result<Self, ProtocolError> {
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let version = protocol::MAX_VERSION;
        let mut session =
            Self { stream, version, deadline: Instant::now() + length + PATIENCE * 2 };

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

    fn play(mut self, clip: &Clip) -> Result<(), ProtocolError> {
        let stream: CreatePlaybackStreamReply =
            self.call(Command::CreatePlaybackStream(stream_for(clip)))?;
        let mut unsent = clip.samples.as_slice();
        let mut wanted = stream.requested_bytes as usize;
        while !unsent.is_empty() {
            let frames = wanted.min(LONGEST_MESSAGE) / (2 * usize::from(clip.channels));
            if frames == 0 {
                if let (Command::Request(request), _) = self.receive()? {
                    wanted += request.length as usize;
                }
                continue;
            }
            let (samples, rest) =
                unsent.split_at(unsent.len().min(frames * usize::from(clip.channels)));
            let bytes: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
            protocol::write_memblock(&mut self.stream, stream.channel, &bytes, 0)?;
            (unsent, wanted) = (rest, wanted - bytes.len());
        }
        self.exchange(Command::DrainPlaybackStream(stream.channel)).map(drop)
    }

    fn call<Reply: TagStructRead>(&mut self, command: Command) -> Result<Reply, ProtocolError> {
        let reply = self.exchange(command)?;
        TagStructReader::new(&mut reply.as_slice(), self.version).read()
    }

    fn exchange(&mut self, command: Command) -> Result<Vec<u8>, ProtocolError> {
        protocol::write_command_message(&mut self.stream, TAG, &command, self.version)?;
        loop {
            if let (Command::Reply, reply) = self.receive()? {
                return Ok(reply);
            }
        }
    }

    /// The next message, and the rest of its bytes.
    fn receive(&mut self) -> Result<(Command, Vec<u8>), ProtocolError> {
        while Instant::now() < self.deadline {
            let length = protocol::read_descriptor(&mut self.stream)?.length as usize;
            if length > LONGEST_MESSAGE {
                return Err(ProtocolError::Invalid("an oversized message".to_owned()));
            }
            let mut message = vec![0; length];
            self.stream.read_exact(&mut message)?;
            let mut rest = message.as_slice();
            match Command::read_tag_prefixed(&mut rest, self.version) {
                Ok((_, Command::Error(error))) => return Err(ProtocolError::ServerError(error)),
                Ok((_, Command::PlaybackStreamKilled(_))) => {
                    return Err(io::Error::other("it ended the sound").into());
                }
                Ok((_, command)) => return Ok((command, rest.to_vec())),
                // News that the library cannot read is none that playing depends on.
                Err(_) => {}
            }
        }
        Err(ProtocolError::Timeout)
    }
}

fn stream_for(clip: &Clip) -> PlaybackStreamParams {
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Notification");
    // The desktop's volume for alerts then applies.
    props.set(Prop::MediaRole, c"event");
    let (channels, sample_rate) = (clip.channels, clip.rate);
    PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::S16Le, channels, sample_rate },
        channel_map: if channels == 2 { ChannelMap::stereo() } else { ChannelMap::mono() },
        props,
        ..PlaybackStreamParams::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_socket_is_the_one_that_libpulse_would_use() {
        let socket = |name: &str, value: &str| {
            socket_named_by(|asked| match asked {
                _ if asked == name => Some(value.to_owned()),
                "XDG_RUNTIME_DIR" => Some("/run/me".to_owned()),
                _ => None,
            })
        };
        assert_eq!(socket("", "").unwrap(), Path::new("/run/me/pulse/native"));
        assert_eq!(socket("PULSE_RUNTIME_PATH", "/own").unwrap(), Path::new("/own/native"));
        for server in ["/sock", "unix:/sock", "tcp:den:4713 {4f2a}unix:/sock"] {
            assert_eq!(socket("PULSE_SERVER", server).unwrap(), Path::new("/sock"));
        }
        assert_eq!(socket("PULSE_SERVER", "tcp:den"), None);
    }
}
