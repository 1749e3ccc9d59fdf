//! Connections: how many, how slow, and how they end.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use herald_api::{Error, ErrorCode, limits};
use hyper::body::Body;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::{sleep, timeout};

use super::tidying::{FEW_CONNECTIONS, LARGE_REPLY, Tidier};
use super::{Listeners, response, router};
use crate::dashboard;
use crate::shared::Shared;

/// How long a request's head, and then its body, may take to arrive.
pub(super) const ARRIVAL_DEADLINE: Duration = Duration::from_secs(10);
/// The reader of a stream is dropped if it takes nothing for this long.
pub(crate) const READER_PATIENCE: Duration = Duration::from_secs(10);
const STOP_DEADLINE: Duration = Duration::from_secs(2);
const LINGER: Duration = Duration::from_secs(1);

/// What a listener serves. Each has its own seats, so that a tunnel cannot crowd out the API.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Door {
    Api,
    /// Webhooks, and nothing else.
    Inbound,
}

impl Door {
    fn seats(self) -> usize {
        match self {
            Self::Api => limits::CONNECTIONS,
            Self::Inbound => limits::INBOUND_CONNECTIONS,
        }
    }
}

/// A handler's hold on the connection that its request came by.
#[derive(Clone)]
pub(crate) struct Line {
    pub(super) door: Door,
    hang_ups: mpsc::Sender<()>,
    /// The caller's, and ours.
    addresses: Option<(SocketAddr, SocketAddr)>,
}

impl Line {
    /// Closes the connection, whatever is still waiting to be written to it.
    pub(crate) fn hang_up(&self) {
        _ = self.hang_ups.try_send(());
    }

    pub(crate) async fn closed(&self) {
        self.hang_ups.closed().await;
    }

    /// Whether the caller runs as the daemon's user, as far as the system says.
    pub(crate) fn is_from_this_user(&self) -> bool {
        self.addresses.is_some_and(|(theirs, ours)| dashboard::is_this_user(theirs, ours))
    }
}

/// The usual limit on open files, 256 or 1,024, would be reached before our own.
#[cfg(unix)]
fn make_room_for_sockets() {
    use rustix::process::{Resource, getrlimit, setrlimit};
    let mut limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(u64::MAX).min(2 * limits::CONNECTIONS as u64);
    limit.current = limit.current.map(|current| current.max(wanted));
    if let Err(error) = setrlimit(Resource::Nofile, limit) {
        tracing::warn!("could not raise the limit on open files: {error}");
    }
}

pub(crate) async fn serve(door: Door, mut listeners: Listeners, shared: Arc<Shared>) {
    #[cfg(unix)]
    make_room_for_sockets();
    let seats = Arc::new(Semaphore::new(door.seats()));
    let tidier = Tidier::start(shared.clone());
    let mut listener: Option<TcpListener> = None;
    loop {
        let accepted = tokio::select! {
            Some(accepted) = async { Some(listener.as_ref()?.accept().await) } => accepted,
            Some(next) = listeners.recv() => {
                listener = next;
                continue;
            }
            () = shared.stopped() => break,
        };
        match accepted {
            Ok((mut stream, _)) => {
                let (seat, shared) = (seats.clone().try_acquire_owned().ok(), shared.clone());
                let is_in_crowd = door.seats() - seats.available_permits() > FEW_CONNECTIONS;
                let tidier = tidier.clone();
                tokio::spawn(async move {
                    let largest_reply = converse(&mut stream, door, &shared, seat.is_some()).await;
                    drop(seat);
                    if is_in_crowd || largest_reply > LARGE_REPLY {
                        tidier.tidy_soon();
                    }
                    linger(stream).await;
                });
            }
            Err(error) => {
                // Most likely out of files; trying again at once would only spin.
                tracing::warn!("could not accept a connection: {error}");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    _ = timeout(STOP_DEADLINE, seats.acquire_many(door.seats() as u32)).await;
}

/// Gives the size of its largest reply.
async fn converse(
    stream: &mut TcpStream,
    door: Door,
    shared: &Arc<Shared>,
    is_seated: bool,
) -> u64 {
    _ = stream.set_nodelay(true);
    let (hang_ups, mut hung_up) = mpsc::channel(1);
    let addresses = stream.peer_addr().ok().zip(stream.local_addr().ok());
    let line = Line { door, hang_ups, addresses };
    let largest_reply = AtomicU64::new(0);
    let respond = |request| async {
        let response = if is_seated {
            router::respond(request, shared, &line).await
        } else {
            response::failure(&too_busy(door))
        };
        largest_reply.fetch_max(response.body().size_hint().lower(), Ordering::Relaxed);
        Ok::<_, Infallible>(response)
    };
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(if is_seated { ARRIVAL_DEADLINE } else { LINGER })
        .keep_alive(is_seated)
        .serve_connection(TokioIo::new(stream), service_fn(respond));
    let mut connection = pin!(connection);
    tokio::select! {
        biased;
        outcome = connection.as_mut() => {
            if let Err(error) = outcome {
                tracing::debug!("a connection ended badly: {error}");
            }
        }
        _ = hung_up.recv() => {}
        () = shared.stopped() => {
            connection.as_mut().graceful_shutdown();
            _ = connection.await;
        }
    }
    largest_reply.load(Ordering::Relaxed)
}

/// Closing a socket with unread data resets it, and a client still sending an oversize request
/// would never see why it was refused.
async fn linger(mut stream: TcpStream) {
    _ = stream.shutdown().await;
    _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}

fn too_busy(door: Door) -> Error {
    Error::new(ErrorCode::Unavailable, format!("too many connections (at most {})", door.seats()))
        .with_hint("Close some, or try again shortly.")
}
