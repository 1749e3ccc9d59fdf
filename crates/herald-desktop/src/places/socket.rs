//! Checks a socket that a caller of the API named, before any program is pointed at it.

use std::io;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
#[cfg(target_os = "linux")]
use std::os::unix::net::{SocketAddr, UnixStream};
use std::path::Path;

use nix::unistd::geteuid;

/// Only an absolute path will do, as that cannot be read as an option.
pub(super) fn is_own_file(socket: &str) -> bool {
    let path = Path::new(socket);
    path.is_absolute()
        && path
            .metadata()
            .is_ok_and(|file| file.file_type().is_socket() && file.uid() == geteuid().as_raw())
}

/// Whether the terminal at this socket is among `pids`, as far as can be told. An editor that
/// was started from a terminal hands that terminal's variables on to all that runs in it.
pub(super) fn is_served_by(socket: &str, pids: &[u32]) -> io::Result<bool> {
    Ok(own_server(socket)?.is_none_or(|server| pids.is_empty() || pids.contains(&server)))
}

#[cfg(target_os = "linux")]
fn own_server(socket: &str) -> io::Result<Option<u32>> {
    use std::os::linux::net::SocketAddrExt;

    let address = match socket.strip_prefix('@') {
        Some(name) => SocketAddr::from_abstract_name(name)?,
        None if is_own_file(socket) => SocketAddr::from_pathname(socket)?,
        None => return Err(io::ErrorKind::NotFound.into()),
    };
    let (user, pid) = listener_of(&UnixStream::connect_addr(&address)?)?;
    if user == geteuid().as_raw() { Ok(Some(pid)) } else { Err(io::ErrorKind::NotFound.into()) }
}

#[cfg(not(target_os = "linux"))]
fn own_server(socket: &str) -> io::Result<Option<u32>> {
    if is_own_file(socket) { Ok(None) } else { Err(io::ErrorKind::NotFound.into()) }
}

/// The user and the process at the other end.
#[cfg(target_os = "linux")]
pub(crate) fn listener_of(stream: &UnixStream) -> io::Result<(u32, u32)> {
    let peer = nix::sys::socket::getsockopt(stream, nix::sys::socket::sockopt::PeerCredentials)?;
    Ok((peer.uid(), peer.pid().unsigned_abs()))
}
