//! Checks a socket that a caller of the API named, before any program is pointed at it.

use std::io;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
#[cfg(target_os = "linux")]
use std::os::unix::net::{SocketAddr, UnixStream};
use std::path::Path;

use nix::unistd::geteuid;

use super::desk::Desk;

/// Only an absolute path will do, as that cannot be read as an option.
pub(super) fn is_own_file(socket: &str) -> bool {
    let path = Path::new(socket);
    path.is_absolute()
        && path
            .metadata()
            .is_ok_and(|file| file.file_type().is_socket() && file.uid() == geteuid().as_raw())
}

/// Whether the first of `pids` is in a pane of the terminal at this socket, as far as can be told.
pub(super) fn is_served_by(socket: &str, pids: &[u32], desk: &Desk) -> io::Result<bool> {
    let server = match own_server(socket) {
        Ok(Some(server)) => server,
        Ok(None) => return Ok(true),
        // An editor outlives the terminal that it was started from.
        Err(_) if desk.has_window_of(pids) => return Ok(false),
        Err(error) => return Err(error),
    };
    let server = pids.iter().position(|&pid| pid == server);
    Ok(server.map_or(pids.is_empty(), |server| !desk.has_left_pane(&pids[..server])))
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
