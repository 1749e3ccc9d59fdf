//! Reaches a PulseAudio server, or PipeWire in its place, over one connection for each sound.

mod session;
mod streams;

use std::ops::ControlFlow;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileTypeExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, io};

use herald_api::sound::{Clip, Stop};
use pulseaudio::protocol::ProtocolError;
use socket2::{Domain, SockAddr, Socket, Type};

use self::session::Session;
use super::Purpose;

pub(super) struct Server {
    socket: Option<PathBuf>,
    /// A server that crashed leaves its socket behind.
    was_refused: AtomicBool,
}

impl Server {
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

    pub(super) fn play(
        &self,
        clips: &mut dyn Iterator<Item = Clip>,
        purpose: Purpose,
        stop: &Stop,
    ) -> Result<(), String> {
        self.in_session("play", stop, |session| streams::play(session, clips, purpose))
    }

    pub(super) fn record(
        &self,
        hear: &mut dyn FnMut(&[i16]) -> ControlFlow<()>,
    ) -> Result<(), String> {
        self.in_session("record", &Stop::default(), |session| streams::record(session, hear))
    }

    /// Hanging up ends whatever the session began, at once.
    fn in_session(
        &self,
        verb: &str,
        stop: &Stop,
        work: impl FnOnce(Session) -> Result<(), ProtocolError>,
    ) -> Result<(), String> {
        let socket = self.socket.as_deref().ok_or(
            "no local sound server is named; set XDG_RUNTIME_DIR, or PULSE_SERVER to its socket",
        )?;
        let attempt = || work(Session::open(self.connect(socket)?, stop.clone())?);
        let cause = match attempt() {
            Err(error) if !stop.is_raised() => cause_of(error),
            _ => return Ok(()),
        };
        let socket = socket.display();
        Err(format!("cannot {verb} through {socket} ({cause}); start PipeWire or PulseAudio anew"))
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

fn cause_of(error: ProtocolError) -> String {
    match error {
        ProtocolError::Io(error) => match error.kind() {
            io::ErrorKind::WouldBlock => "it does not answer".to_owned(),
            io::ErrorKind::UnexpectedEof => "it has gone".to_owned(),
            _ => error.to_string(),
        },
        other => other.to_string(),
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
