//! The ports that Herald listens on, and moving to others while it runs.

use std::io;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU16, Ordering};

use herald_api::{limits, support};
use herald_system::files::{self, ReadableBy};
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::mpsc;

pub(crate) struct Port {
    number: AtomicU16,
    /// Given at start-up, by a flag or variable that clients may share.
    is_pinned: bool,
    file: PathBuf,
    moves: mpsc::UnboundedSender<Option<TcpListener>>,
}

/// The one for webhooks alone, which is closed unless it is asked for.
pub(crate) struct InboundPort {
    number: AtomicU16,
    moves: mpsc::UnboundedSender<Option<TcpListener>>,
}

/// A port that has been taken, and that nobody has been told of yet.
pub(crate) struct Listening {
    listener: TcpListener,
    number: u16,
}

/// Each listener that the server is to use, in place of the one before.
pub(crate) type Listeners = mpsc::UnboundedReceiver<Option<TcpListener>>;

impl Port {
    pub(crate) fn new(support: &Path, is_pinned: bool) -> (Self, Listeners) {
        let (moves, listeners) = mpsc::unbounded_channel();
        let file = support.join(support::PORT_FILE);
        (Self { number: AtomicU16::default(), is_pinned, file, moves }, listeners)
    }

    pub(crate) fn number(&self) -> u16 {
        self.number.load(Ordering::Relaxed)
    }

    pub(crate) fn is_pinned(&self) -> bool {
        self.is_pinned
    }

    pub(crate) fn file(&self) -> &Path {
        &self.file
    }

    /// Calls that came by the old port, long waits included, run to their end.
    pub(crate) fn move_to(&self, Listening { listener, number }: Listening) -> io::Result<()> {
        files::write_whole(&self.file, number.to_string().as_bytes(), ReadableBy::Anyone)?;
        self.number.store(number, Ordering::Relaxed);
        _ = self.moves.send(Some(listener));
        Ok(())
    }
}

impl InboundPort {
    pub(crate) fn new() -> (Self, Listeners) {
        let (moves, listeners) = mpsc::unbounded_channel();
        (Self { number: AtomicU16::default(), moves }, listeners)
    }

    pub(crate) fn number(&self) -> Option<u16> {
        Some(self.number.load(Ordering::Relaxed)).filter(|&number| number != 0)
    }

    pub(crate) fn move_to(&self, listening: Option<Listening>) {
        self.number.store(listening.as_ref().map_or(0, |it| it.number), Ordering::Relaxed);
        _ = self.moves.send(listening.map(|it| it.listener));
    }
}

/// Port 0 takes any free port.
pub(crate) fn listen(port: u16) -> io::Result<Listening> {
    let socket = TcpSocket::new_v4()?;
    // Lets a restart have the port at once. On Windows it would let others share it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind((Ipv4Addr::LOCALHOST, port).into())?;
    let number = socket.local_addr()?.port();
    Ok(Listening { listener: socket.listen(limits::CONNECTIONS as u32)?, number })
}
