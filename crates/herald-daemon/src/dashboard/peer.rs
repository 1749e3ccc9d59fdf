//! Which user is at the other end of a loopback connection. Only Linux says.

use std::net::SocketAddr;

/// Root counts too: it could read the owner key, and under WSL it relays the browser.
#[cfg(target_os = "linux")]
pub(crate) fn is_this_user(theirs: SocketAddr, ours: SocketAddr) -> bool {
    let tables = ["/proc/net/tcp", "/proc/net/tcp6"].map(std::fs::read_to_string);
    let tables: String = tables.into_iter().flatten().collect();
    // Some sandboxes list no socket at all.
    sockets(&tables).next().is_none()
        || user_at(theirs, ours, &tables)
            .is_some_and(|user| user == 0 || user == rustix::process::geteuid().as_raw())
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn is_this_user(_theirs: SocketAddr, _ours: SocketAddr) -> bool {
    true
}

#[cfg(target_os = "linux")]
fn user_at(theirs: SocketAddr, ours: SocketAddr, tables: &str) -> Option<u32> {
    // An IPv6 socket lists a mapped address, which ends as the plain one does.
    let listed = |address: SocketAddr| {
        let SocketAddr::V4(address) = address else { return None };
        Some(format!("{:08X}:{:04X}", u32::from_ne_bytes(address.ip().octets()), address.port()))
    };
    let (theirs, ours) = (listed(theirs)?, listed(ours)?);
    sockets(tables).find_map(|(local, remote, user)| {
        (local.ends_with(&theirs) && remote.ends_with(&ours)).then_some(user)
    })
}

/// The local address, the remote one and the user of each established connection.
#[cfg(target_os = "linux")]
fn sockets(tables: &str) -> impl Iterator<Item = (&str, &str, u32)> {
    tables.lines().filter_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [_, local, remote, "01", _, _, _, user, ..] => Some((local, remote, user.parse().ok()?)),
        _ => None,
    })
}

#[cfg(all(test, target_os = "linux", target_endian = "little"))]
mod tests {
    use std::net::{TcpListener, TcpStream};

    use super::*;

    #[test]
    fn the_user_is_that_of_the_far_socket() {
        let tables =
            "  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid
            0: 0100007F:BDE9 0100007F:9C40 01 00000000:00000000 00:00000000 00000000  1000 0 7
            1: 0100007F:9C40 0100007F:BDE9 01 00000000:00000000 00:00000000 00000000  1001 0 8
            2: 0100007F:9C41 0100007F:BDE9 06 00000000:00000000 03:00000000 00000000     0 0 0
            0: 0000000000000000FFFF00000100007F:9C42 0000000000000000FFFF00000100007F:BDE9 01 \
               00000000:00000000 00:00000000 00000000  1002 0 9";
        let at = |port| SocketAddr::from(([127, 0, 0, 1], port));
        let users = [40_000, 40_001, 40_002].map(|port| user_at(at(port), at(48_617), tables));
        assert_eq!(users, [Some(1001), None, Some(1002)]);
    }

    #[test]
    fn our_own_connection_is_ours() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let ours = listener.local_addr().unwrap();
        let stream = TcpStream::connect(ours).unwrap();
        assert!(is_this_user(stream.local_addr().unwrap(), ours));
        assert!(!is_this_user(ours, ours));
    }
}
