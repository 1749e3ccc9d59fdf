//! Finds a host's addresses, and opens a connection to one of them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::pin::{Pin, pin};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpStream, lookup_host};
use tokio::time::timeout;
use url::{Host, Url};

use super::{SendError, tls};
use crate::cause::innermost_cause;

/// How long an address has before the next is tried beside it, as in RFC 8305.
const HEAD_START: Duration = Duration::from_millis(250);

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

pub(super) async fn resolve(url: &Url) -> Result<Vec<SocketAddr>, SendError> {
    let (Some(host), Some(port), "http" | "https") =
        (url.host(), url.port_or_known_default(), url.scheme())
    else {
        return Err(SendError::Blocked("The URL must start with https:// or http://.".into()));
    };
    let at = |address: IpAddr| SocketAddr::new(address, port);
    match host {
        Host::Ipv4(address) => Ok(vec![at(address.into())]),
        Host::Ipv6(address) => Ok(vec![at(address.into())]),
        // Asking the system would cost a thread, for an answer that RFC 6761 fixes.
        Host::Domain("localhost") => {
            Ok(vec![at(Ipv4Addr::LOCALHOST.into()), at(Ipv6Addr::LOCALHOST.into())])
        }
        Host::Domain(name) => lookup_host((name, port)).await.map(Vec::from_iter).map_err(|_| {
            SendError::Unreached(format!("Could not find {name}. Check the name and the network."))
        }),
    }
}

/// The error is a sentence.
pub(super) async fn open(url: &Url, addresses: &[SocketAddr]) -> Result<Box<dyn Stream>, String> {
    let failure = |verb: &str, error: io::Error| {
        let origin = url.origin().ascii_serialization();
        format!("Could not {verb} to {origin}: {}.{}", innermost_cause(&error), tls::advice(&error))
    };
    let stream = dial(addresses).await.map_err(|error| failure("connect", error))?;
    // Without it a request is slower, and no less right.
    let _ = stream.set_nodelay(true);
    if url.scheme() == "http" {
        return Ok(Box::new(stream));
    }
    let secured = tls::secure(stream, url).await;
    Ok(Box::new(secured.map_err(|error| failure("connect securely", error))?))
}

type Dialling<'a> = Pin<Box<dyn Future<Output = io::Result<TcpStream>> + Send + 'a>>;

/// Gives the first connection to be made, or else the first address's error.
fn dial(addresses: &[SocketAddr]) -> Dialling<'_> {
    Box::pin(async move {
        let (first, others) = match addresses {
            [] => return Err(io::Error::other("it has no address")),
            [only] => return TcpStream::connect(only).await,
            [first, others @ ..] => (first, others),
        };
        let mut first = pin!(TcpStream::connect(first));
        let mut others = dial(others);
        let first_result = match timeout(HEAD_START, &mut first).await {
            Ok(result) => result,
            Err(_) => tokio::select! {
                result = &mut first => result,
                result = &mut others => return match result {
                    Ok(stream) => Ok(stream),
                    Err(_) => first.await,
                },
            },
        };
        match first_result {
            Ok(stream) => Ok(stream),
            Err(error) => others.await.or(Err(error)),
        }
    })
}

#[cfg(test)]
mod tests {
    use tokio::net::{TcpListener, TcpSocket};

    use super::*;

    fn bound() -> TcpSocket {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        socket
    }

    async fn check_passes_over(failing: SocketAddr) {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
        let addresses = [failing, listener.local_addr().unwrap()];
        assert_eq!(dial(&addresses).await.unwrap().peer_addr().unwrap(), addresses[1]);
    }

    #[tokio::test]
    async fn an_address_that_refuses_is_passed_over() {
        let deaf = bound();
        check_passes_over(deaf.local_addr().unwrap()).await;
    }

    /// Linux ignores callers while a listener's queue is full.
    #[cfg(target_os = "linux")]
    #[tokio::test]
    async fn an_address_that_is_silent_is_passed_over() {
        let full = bound().listen(0).unwrap();
        let _queued = TcpStream::connect(full.local_addr().unwrap()).await.unwrap();
        check_passes_over(full.local_addr().unwrap()).await;
    }
}
