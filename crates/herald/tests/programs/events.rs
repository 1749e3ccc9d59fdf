//! The event stream.

use serde_json::{Value, json};

use crate::support::Herald;
use crate::wire::Wire;

struct Stream(Wire);

impl Stream {
    fn open(herald: &Herald, query: &str, headers: &str) -> Self {
        // HTTP/1.0 has no chunks to undo.
        let mut wire = Wire::authorized(
            herald,
            &format!("GET /v1/events{query} HTTP/1.0"),
            &format!("{headers}\r\n"),
        );
        assert!(wire.paragraph().contains(&"content-type: text/event-stream".to_owned()));
        assert_eq!(wire.paragraph(), [": connected"]);
        Self(wire)
    }

    /// The event's id, name and data.
    fn next(&mut self) -> (String, String, Value) {
        let lines = self.0.paragraph();
        let field =
            |name| lines.iter().find_map(|line| line.strip_prefix(name)).unwrap().to_owned();
        (field("id: "), field("event: "), field("data: ").parse().unwrap())
    }
}

#[test]
fn a_stream_carries_its_apps_new_events() {
    let herald = Herald::started();
    herald.post("/v1/notify", json!({"app": "ci", "id": "before", "title": "t"}));
    let mut stream = Stream::open(&herald, "?app=ci", "");
    herald.post("/v1/notify", json!({"app": "other", "id": "a", "title": "t"}));
    herald.post(
        "/v1/notify",
        json!({"app": "ci", "id": "b", "title": "two\n\nevent: lines", "timeout": 0.01}),
    );

    let (_, name, data) = stream.next();
    assert_eq!(
        (name.as_str(), &data["id"], &data["title"]),
        ("delivered", &json!("b"), &json!("two\n\nevent: lines"))
    );
    let (_, name, data) = stream.next();
    assert_eq!((name.as_str(), &data["ended"]), ("closed", &json!("timeout")));
}

#[test]
fn a_stream_resumes_across_a_crash() {
    let mut herald = Herald::started();
    let mut stream = Stream::open(&herald, "", "");
    let question = herald.post("/v1/questions", json!({"app": "ci", "title": "t"}));
    let (seen, ..) = stream.next();
    herald.kill();
    herald.start();
    let (_, name, data) = Stream::open(&herald, "", &format!("Last-Event-ID: {seen}\r\n")).next();
    assert_eq!((name.as_str(), &data["question"]["id"]), ("question", &question["id"]));
}

#[test]
fn a_huge_commit_is_streamed_whole_and_a_late_resume_is_told_what_it_missed() {
    let herald = Herald::started();
    let api = herald.api();
    // Each question is two events when it is asked, and two more when it is dismissed.
    std::thread::scope(|scope| {
        for _ in 0..30 {
            scope.spawn(|| {
                (0..200).for_each(|_| {
                    _ = api.post("/v1/questions", json!({"app": "ci", "title": "t"})).ok()
                })
            });
        }
    });
    let mut stream = Stream::open(&herald, "", "");
    herald.post("/v1/dismissAll", json!({}));
    for number in 12_001..=24_000 {
        assert_eq!(stream.next().0, number.to_string());
    }
    let gap = Stream::open(&herald, "", "Last-Event-ID: 1\r\n").0.paragraph();
    assert!(gap[0] == "event: gap" && gap[1].starts_with(r#"data: {"missed":"#), "{gap:?}");
}
