use herald_net::{Outgoing, Rules, SendError};

use crate::mock::{Mock, answer, get, ok, request, rules, send, send_under};

fn redirect(status: u16, location: &str) -> Vec<u8> {
    answer(status, &[&format!("Location: {location}")], b"moved")
}

#[tokio::test]
async fn the_status_decides_whether_method_and_body_are_kept() {
    for (status, method, next) in [
        (301, "POST", "GET"),
        (302, "POST", "GET"),
        (302, "PUT", "PUT"),
        (303, "PUT", "GET"),
        (307, "POST", "POST"),
        (308, "POST", "POST"),
    ] {
        let mock = Mock::answering([redirect(status, "next?a=1"), ok()]).await;
        let first = Outgoing {
            method: method.into(),
            headers: vec![("Content-Type".into(), "text/plain".into())],
            body: Some("note".into()),
            ..get(mock.port)
        };
        assert_eq!(send(&first).await.unwrap().body, b"ok");
        let second = &mock.requests()[1];
        assert!(second.starts_with(&format!("{next} /next?a=1 ")), "{status}: {second}");
        assert_eq!([second.ends_with("note"), second.contains("content-")], [next != "GET"; 2]);
    }
}

#[tokio::test]
async fn the_redirect_beyond_the_limit_is_the_answer() {
    for most_redirects in [0, 3] {
        let mock = Mock::answering(vec![redirect(302, "/again"); 9]).await;
        let incoming = send_under(&get(mock.port), &Rules { most_redirects, ..rules() }).await;
        assert_eq!(incoming.map(|it| (it.status, it.body)), Ok((302, b"moved".into())));
        assert_eq!(mock.requests().len(), most_redirects + 1);
    }
}

#[tokio::test]
async fn a_redirect_to_another_origin_or_to_nowhere_is_the_answer() {
    let other = Mock::answering([ok()]).await;
    let elsewhere = format!("http://127.0.0.1:{}/", other.port);
    for answer in [redirect(307, &elsewhere), redirect(307, "http://["), answer(307, &[], b"")] {
        let mock = Mock::answering([answer, ok()]).await;
        assert_eq!(send(&get(mock.port)).await.unwrap().status, 307);
    }
    assert!(other.requests().is_empty());
}

#[tokio::test]
async fn a_webhook_cannot_redirect_into_heralds_own_api() {
    let mock = Mock::answering([redirect(307, "/v1/notify"), ok()]).await;
    let rules = Rules { allows_private: false, own_ports: vec![mock.port], ..rules() };
    let post = request("POST", &format!("http://127.0.0.1:{}/hook", mock.port));
    let result = send_under(&post, &rules).await;
    assert!(matches!(&result, Err(SendError::Blocked(it)) if it.contains("own API")), "{result:?}");
    assert_eq!(mock.requests().len(), 1);
}

#[tokio::test]
async fn failing_to_connect_after_a_redirect_does_not_claim_that_nothing_was_sent() {
    let mock = Mock::answering([redirect(303, "/next")]).await;
    let result = send(&get(mock.port)).await;
    assert!(matches!(&result, Err(SendError::Lost(it)) if it.contains("refused")), "{result:?}");
}
