//! TLS, verified with the platform's roots.

use std::io;
use std::sync::Arc;

use rustls::ClientConfig;
use rustls::pki_types::ServerName;
use rustls_platform_verifier::ConfigVerifierExt;
use tokio::net::TcpStream;
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use url::Url;

use crate::client::install_cryptography;

/// Built on first use: reading the system's certificates costs time and memory that most runs
/// never need.
static CONNECTOR: OnceCell<TlsConnector> = OnceCell::const_new();

pub(super) async fn secure(stream: TcpStream, url: &Url) -> io::Result<TlsStream<TcpStream>> {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
    let connector = CONNECTOR.get_or_try_init(|| async { spawn_blocking(connector).await? });
    connector.await?.connect(name, stream).await
}

/// A sentence to follow the error's own, if there is one to give.
pub(super) fn advice(error: &io::Error) -> &'static str {
    match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(_)) => {
            " The certificate must be in date, name that host and not be marked as an authority. \
             If it is your own, add it to the system's trust store and restart Herald."
        }
        _ => "",
    }
}

/// Blocks while it reads the system's certificates.
pub fn tls_config() -> io::Result<ClientConfig> {
    install_cryptography();
    ClientConfig::with_platform_verifier().map_err(io::Error::other)
}

fn connector() -> io::Result<TlsConnector> {
    let mut config = tls_config()?;
    config.alpn_protocols = vec![b"http/1.1".to_vec()];
    Ok(Arc::new(config).into())
}
