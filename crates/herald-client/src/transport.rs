//! One HTTP exchange on loopback.

use std::net::Ipv4Addr;

use herald_api::operation::{Encoded, Spec};
use herald_api::support::{AGENT_HEADER, SESSION_HEADER};
use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::client::conn::http1;
use hyper::header::{AUTHORIZATION, CONTENT_TYPE, HOST, HeaderValue};
use hyper::{Request, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

use crate::{Client, Error};

pub(crate) async fn exchange(
    Client { location, name, session }: &Client,
    spec: &Spec,
    encoded: Encoded,
) -> Result<(StatusCode, Bytes), Error> {
    let port = location.running_port()?;
    let mut request = Request::builder()
        .method(spec.method.as_str())
        .uri(encoded.target)
        .header(HOST, format!("127.0.0.1:{port}"))
        .header(CONTENT_TYPE, "application/json");
    if let Some(credential) = location.credential(spec.access) {
        let bearer = HeaderValue::try_from(format!("Bearer {credential}"))
            .map_err(|_| Error::misconfigured("the token must be one line of text"))?;
        request = request.header(AUTHORIZATION, bearer);
    }
    for (header, value) in [(AGENT_HEADER, name), (SESSION_HEADER, session)] {
        request = value.iter().fold(request, |request, value| request.header(header, value));
    }
    let request = request
        .body(Full::new(Bytes::from(encoded.body)))
        .map_err(|error| Error::misconfigured(format!("the request cannot be sent: {error}")))?;

    let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))
        .await
        .map_err(|_| location.not_running())?;
    let (mut sender, connection) =
        http1::handshake(TokioIo::new(stream)).await.map_err(Error::interrupted)?;
    let reply = async move {
        let response = sender.send_request(request).await?;
        Ok::<_, hyper::Error>((response.status(), response.into_body().collect().await?.to_bytes()))
    };
    // Driven here rather than spawned, so that dropping the call closes the socket at once.
    let (reply, _) = tokio::join!(reply, connection);
    reply.map_err(Error::interrupted)
}
