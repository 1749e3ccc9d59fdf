use std::io::Read;
use std::time::Duration;

use flate2::Compression;
use flate2::read::{DeflateEncoder, GzEncoder, ZlibEncoder};
use herald_net::{Incoming, SendError};
use tokio::io::AsyncWriteExt;

use crate::mock::{MOST_BYTES, Mock, accept_request, answer, get, listen, send};

async fn receive(answer: Vec<u8>) -> Result<Incoming, SendError> {
    send(&get(Mock::answering([answer]).await.port)).await
}

async fn receive_encoded(encoding: &str, body: &[u8]) -> Result<(Vec<u8>, bool), SendError> {
    let incoming = receive(answer(200, &[&format!("Content-Encoding: {encoding}")], body)).await?;
    Ok((incoming.body, incoming.is_cut))
}

/// Sends `start`, and then `repeated` until the client hangs up.
async fn receive_endless(start: &[u8], repeated: &[u8]) -> Incoming {
    let (listener, port) = listen().await;
    let serve = async {
        let mut stream = accept_request(&listener).await;
        stream.write_all(start).await.unwrap();
        while stream.write_all(repeated).await.is_ok() {}
    };
    let request = get(port);
    tokio::join!(send(&request), serve).0.unwrap()
}

fn drain(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    drain(GzEncoder::new(bytes, Compression::default()))
}

#[tokio::test]
async fn any_status_is_an_answer() {
    let headers = ["Content-Type: text/plain", "Retry-After: 1.5"];
    let expected = Incoming {
        status: 429,
        content_type: Some("text/plain".into()),
        retry_after: Some(Duration::from_millis(1500)),
        body: b"slow down".into(),
        is_cut: false,
    };
    assert_eq!(receive(answer(429, &headers, b"slow down")).await, Ok(expected));
}

#[tokio::test]
async fn a_body_may_come_in_chunks_or_end_with_the_connection() {
    for answer in [
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\no\r\n1\r\nk\r\n0\r\nA: b\r\n\r\n",
        "HTTP/1.0 200 OK\r\n\r\nok",
        "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok",
    ] {
        assert_eq!(receive(answer.into()).await.unwrap().body, b"ok", "{answer}");
    }
}

#[tokio::test]
async fn a_body_is_cut_only_beyond_the_limit() {
    for (length, is_cut) in [(MOST_BYTES, false), (MOST_BYTES + 1, true)] {
        let (body, expected) = (vec![b'x'; length], Ok((vec![b'x'; MOST_BYTES], is_cut)));
        assert!(receive_encoded("identity", &body).await == expected);
        assert!(receive_encoded("gzip", &gzip(&body)).await == expected);
    }
}

#[tokio::test]
async fn compression_is_undone() {
    let text = b"kiln cooled".as_slice();
    for (encoding, body) in [
        ("GZIP", gzip(text)),
        ("gzip", [gzip(b"kiln "), gzip(b"cooled")].concat()),
        ("deflate", drain(ZlibEncoder::new(text, Compression::default()))),
        ("deflate", drain(DeflateEncoder::new(text, Compression::default()))),
        ("utf-8", text.into()),
    ] {
        assert_eq!(receive_encoded(encoding, &body).await, Ok((text.into(), false)), "{encoding}");
    }
    assert_eq!(receive_encoded("gzip", b"").await, Ok((Vec::new(), false)));
}

#[tokio::test]
async fn what_cannot_be_decompressed_is_not_passed_on() {
    assert_eq!(receive_encoded("br", b"opaque").await, Ok((Vec::new(), true)));
    for damaged in [b"this is not gzip".as_slice(), &gzip(b"kiln cooled")[..15]] {
        assert!(matches!(receive_encoded("gzip", damaged).await, Err(SendError::Lost(_))));
    }
}

#[tokio::test]
async fn an_endless_body_is_cut() {
    let incoming = receive_endless(b"HTTP/1.1 200 OK\r\n\r\n", &[b'x'; 4096]).await;
    assert_eq!((incoming.body.len(), incoming.is_cut), (MOST_BYTES, true));
}

#[tokio::test]
async fn endless_compression_is_cut_whether_it_yields_much_or_nothing() {
    let head = b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n";
    let bomb = receive_endless(head, &gzip(&vec![0; 4 << 20]).repeat(100)).await;
    assert_eq!((bomb.body.len(), bomb.is_cut), (MOST_BYTES, true));
    let hollow = receive_endless(head, &gzip(b"").repeat(100)).await;
    assert_eq!((hollow.body.len(), hollow.is_cut), (0, true));
}
