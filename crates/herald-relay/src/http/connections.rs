//! Connections: how slow they may be, and how they end.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};

use super::Call;
use super::seats::{Seat, Seats};
use crate::node::Node;
use crate::routes;

/// How long a request's head, and then its body, may take to arrive.
pub(super) const ARRIVAL_DEADLINE: Duration = Duration::from_secs(10);
/// A connection is closed after this, so that none can stay by never reading its responses.
const LIFETIME: Duration = Duration::from_mins(10);
/// Longer than any request takes.
const LAST_REQUEST: Duration = Duration::from_secs(90);
const STOP_DEADLINE: Duration = Duration::from_secs(5);
const LARGEST_HEAD: usize = 32 << 10;
/// For the database and for calls to subscribers.
const SPARE_FILES: u64 = 192;

const BUSY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\n\
    Retry-After: 5\r\nConnection: close\r\n\r\n\
    {\"error\":\"unavailable\",\"message\":\"Too many connections.\",\"retryAfterSeconds\":5}";

pub(crate) fn listen(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    let bound = socket.local_addr()?;
    // After a restart, every desktop comes back at once.
    Ok((socket.listen(4096)?, bound))
}

/// Raises the limit as far as it goes, since each desktop is an open file.
#[cfg(unix)]
fn most_open_files() -> u64 {
    use rustix::process::{Resource, getrlimit, setrlimit};
    let mut limit = getrlimit(Resource::Nofile);
    // macOS refuses more than the second, whatever it gives as the maximum.
    for wanted in [limit.maximum, Some(10_240).max(limit.current)] {
        limit.current = wanted;
        if setrlimit(Resource::Nofile, limit).is_ok() {
            break;
        }
    }
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

#[cfg(not(unix))]
fn most_open_files() -> u64 {
    u64::MAX
}

pub(crate) async fn serve(listener: TcpListener, node: &Arc<Node>) {
    let most = most_open_files().saturating_sub(SPARE_FILES).max(16);
    let seats = Seats::new(most, node.limits().connections_per_address);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = node.stopped() => break,
        };
        let Ok((stream, peer)) = accepted else {
            // Most likely out of files; trying again at once would only spin.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let peer = peer.ip().to_canonical();
        match seats.take(Some(peer).filter(|it| !it.is_loopback() && !node.trusts(*it))) {
            Some(seat) => _ = tokio::spawn(converse(stream, peer, seat, node.clone())),
            None => {
                node.metrics.refused_connections.add();
                _ = stream.into_std().and_then(|mut it| io::Write::write(&mut it, BUSY));
            }
        }
    }
    drop(listener);
    _ = timeout(STOP_DEADLINE, seats.emptied()).await;
}

async fn converse(stream: TcpStream, peer: IpAddr, seat: Arc<Seat>, node: Arc<Node>) {
    _ = stream.set_nodelay(true);
    let _counted = node.metrics.connections.hold();
    let respond = |request| {
        let call = Call::new(request, peer, seat.clone(), node.clone());
        Box::pin(async { Ok::<_, Infallible>(routes::respond(call).await) })
    };
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(ARRIVAL_DEADLINE)
        .max_buf_size(LARGEST_HEAD)
        .serve_connection(TokioIo::new(stream), service_fn(respond))
        .with_upgrades();
    let mut connection = pin!(connection);
    tokio::select! {
        _ = connection.as_mut() => {}
        _ = timeout(LIFETIME, node.stopped()) => {
            connection.as_mut().graceful_shutdown();
            _ = timeout(LAST_REQUEST, connection).await;
        }
    }
}
