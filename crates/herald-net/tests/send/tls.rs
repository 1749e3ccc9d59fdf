use std::sync::Arc;

use herald_net::{Incoming, SendError};
use rcgen::{CertifiedKey, KeyPair, generate_simple_self_signed};
use rustls::ServerConfig;
use rustls::pki_types::PrivateKeyDer;
use tokio::io::AsyncWriteExt;
use tokio_rustls::TlsAcceptor;

use crate::mock::{listen, ok, read_request, request, send};

fn identity() -> CertifiedKey<KeyPair> {
    generate_simple_self_signed(["localhost".to_owned()]).unwrap()
}

async fn serve(identity: &CertifiedKey<KeyPair>) -> u16 {
    let key = PrivateKeyDer::Pkcs8(identity.signing_key.serialize_der().into());
    #[expect(deprecated, reason = "the alternative, aws-lc, takes many minutes to build")]
    let config = ServerConfig::builder().with_no_client_auth();
    let config = config.with_single_cert(vec![identity.cert.der().clone()], key).unwrap();
    let acceptor = TlsAcceptor::from(Arc::new(config));
    let (listener, port) = listen().await;
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            if let Ok(mut stream) = acceptor.accept(stream).await {
                read_request(&mut stream).await;
                stream.write_all(&ok()).await.unwrap();
                stream.flush().await.unwrap();
            }
        }
    });
    port
}

#[track_caller]
fn assert_distrusted(result: Result<Incoming, SendError>) {
    let Err(SendError::Unreached(reason)) = result else { panic!("{result:?}") };
    assert!(reason.contains("certificate") && !reason.contains("hush"), "{reason}");
    assert!(reason.contains("trust store"), "{reason}");
}

#[tokio::test]
async fn an_untrusted_certificate_is_refused() {
    let port = serve(&identity()).await;
    assert_distrusted(send(&request("GET", &format!("https://localhost:{port}/hush"))).await);
}

/// The roots are read once and named by the environment, so the client is a process of its own.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_trusted_certificate_is_good_for_its_own_name_alone() {
    const NAME: &str = "tls::a_trusted_certificate_is_good_for_its_own_name_alone";
    if let Ok(port) = std::env::var("HERALD_TEST_PORT") {
        let incoming = send(&request("GET", &format!("https://localhost:{port}/"))).await;
        assert_eq!(incoming.unwrap().body, b"ok");
        assert_distrusted(send(&request("GET", &format!("https://127.0.0.1:{port}/"))).await);
        return;
    }
    let identity = identity();
    let roots = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&roots, identity.cert.pem()).unwrap();
    let mut client = std::process::Command::new(std::env::current_exe().unwrap());
    client.args(["--exact", NAME]).env("SSL_CERT_FILE", roots.path());
    client.env("HERALD_TEST_PORT", serve(&identity).await.to_string());
    let output = tokio::task::spawn_blocking(move || client.output()).await.unwrap().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains(" 1 passed"), "{report}");
}
