//! One HTTP exchange on loopback.

use std::net::Ipv4Addr;

use herald_api::operation::{Encoded, Spec};
use herald_api::support::{AGENT_HEADER, SESSION_HEADER};
use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::client::conn::http1::{self, Connection, SendRequest};
use hyper::header::{AUTHORIZATION, CONTENT_TYPE, HOST, HeaderValue};
use hyper::{HeaderMap, Request, Response};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

use crate::{Client, Error};

type Body = Full<Bytes>;

pub(crate) async fn exchange(
    client: &Client,
    spec: &Spec,
    encoded: Encoded,
) -> Result<Bytes, Error> {
    let (port, request) = prepare(client, spec, encoded)?;
    let (mut sender, connection) = connect(client, port).await?;
    let reply = async move {
        let response = sender.send_request(request).await.map_err(Error::interrupted)?;
        read_whole(accepted(response).await?.into_body()).await
    };
    // Driven here rather than spawned, so that dropping the call closes the socket at once.
    tokio::join!(reply, connection).0
}

/// A reply that goes on arriving. Dropping it hangs up.
pub(crate) async fn stream(
    client: &Client,
    spec: &Spec,
    encoded: Encoded,
    headers: HeaderMap,
) -> Result<Response<Incoming>, Error> {
    let (port, mut request) = prepare(client, spec, encoded)?;
    request.headers_mut().extend(headers);
    let (mut sender, connection) = connect(client, port).await?;
    tokio::spawn(connection);
    accepted(sender.send_request(request).await.map_err(Error::interrupted)?).await
}

fn prepare(
    Client { location, name, session }: &Client,
    spec: &Spec,
    encoded: Encoded,
) -> Result<(u16, Request<Body>), Error> {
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
    Ok((port, request))
}

async fn connect(
    client: &Client,
    port: u16,
) -> Result<(SendRequest<Body>, Connection<TokioIo<TcpStream>, Body>), Error> {
    let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))
        .await
        .map_err(|_| client.location.not_running())?;
    http1::handshake(TokioIo::new(stream)).await.map_err(Error::interrupted)
}

/// A success as it is, or else the refusal that its body holds.
async fn accepted(response: Response<Incoming>) -> Result<Response<Incoming>, Error> {
    let status = response.status();
    if status.is_success() {
        return Ok(response);
    }
    let error = serde_json::from_slice(&read_whole(response.into_body()).await?)
        .map_err(|_| Error::malformed(format!("HTTP {status}")))?;
    Err(Error::Refused { status: status.as_u16(), error: Box::new(error) })
}

async fn read_whole(body: Incoming) -> Result<Bytes, Error> {
    Ok(body.collect().await.map_err(Error::interrupted)?.to_bytes())
}
