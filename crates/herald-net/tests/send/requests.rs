use herald_net::{Outgoing, SendError};

use crate::mock::{Mock, get, ok, request, send};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn with_headers(request: Outgoing, headers: &[(&str, &str)]) -> Outgoing {
    let headers = headers.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Outgoing { headers, ..request }
}

#[tokio::test]
async fn a_request_is_sent_as_written() {
    let mock = Mock::answering([ok()]).await;
    let port = mock.port;
    let post = request("POST", &format!("http://ann:p%40ss@localhost:{port}/a%2Fb?q=é#part"));
    let post = Outgoing { body: Some("né".into()), ..post };
    send(&with_headers(post, &[("X-Note", "café"), ("X-Note", "two")])).await.unwrap();
    let expected = format!(
        "POST /a%2Fb?q=%C3%A9 HTTP/1.1\r\nhost: localhost:{port}\r\nx-note: café\r\nx-note: two\r\n\
         authorization: Basic YW5uOnBAc3M=\r\nuser-agent: Herald/{VERSION}\r\n\
         content-length: 3\r\n\r\nné"
    );
    assert_eq!(mock.requests(), [expected]);
}

#[tokio::test]
async fn given_headers_replace_defaults_but_not_the_framing() {
    let mock = Mock::answering([ok()]).await;
    let port = mock.port;
    let headers = [
        ("Authorization", "Bearer t"),
        ("User-Agent", "Kiln"),
        ("Host", "other.test"),
        ("Content-Length", "9"),
        ("Transfer-Encoding", "chunked"),
    ];
    let get = request("GET", &format!("http://ann:pass@127.0.0.1:{port}"));
    send(&with_headers(get, &headers)).await.unwrap();
    let expected = format!(
        "GET / HTTP/1.1\r\nhost: 127.0.0.1:{port}\r\nauthorization: Bearer t\r\n\
         user-agent: Kiln\r\n\r\n"
    );
    assert_eq!(mock.requests(), [expected]);
}

#[tokio::test]
async fn methods_that_expect_a_body_say_when_it_is_empty() {
    for (method, says) in [("POST", true), ("PUT", true), ("PATCH", true), ("DELETE", false)] {
        let mock = Mock::answering([ok()]).await;
        send(&Outgoing { method: method.into(), ..get(mock.port) }).await.unwrap();
        assert_eq!(mock.requests()[0].contains("content-length: 0\r\n"), says, "{method}");
    }
}

#[tokio::test]
async fn what_is_not_http_is_not_sent() {
    let mock = Mock::answering([ok()]).await;
    for bad in [
        with_headers(get(mock.port), &[("X-Key", "hush\r\nX-Other: 1")]),
        with_headers(get(mock.port), &[("X Key", "hush")]),
        Outgoing { method: "GET /".into(), ..get(mock.port) },
        request("GET", &format!("ftp://127.0.0.1:{}/hush", mock.port)),
        request("GET", "data:,hush"),
    ] {
        let result = send(&bad).await;
        assert!(
            matches!(&result, Err(SendError::Blocked(it)) if !it.contains("hush")),
            "{result:?}"
        );
    }
    assert!(mock.requests().is_empty());
}
