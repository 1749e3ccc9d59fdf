//! The event stream. Each reader follows the stored events at its own pace, so none holds up the
//! daemon or another reader.

use std::fmt::Write;
use std::sync::Arc;

use herald_api::{AppId, Error, WatchEvents};
use http_body_util::channel::{Channel, Sender};
use hyper::body::Bytes;
use tokio::time::timeout;

use super::{Call, Serve};
use crate::http::{self, READER_PATIENCE, Response};
use crate::shared::Shared;
use crate::store::StoredEvent;

const RESUME_HEADER: &str = "Last-Event-ID";
/// Lets a reader resume that has had no event yet. An `id:` with no data would do the same, but some
/// libraries hand that to their caller as an empty event.
const START_HEADER: &str = "herald-events-after";

impl Serve for WatchEvents {
    async fn serve(self, call: Call<'_>) -> Result<Response, Error> {
        let place = call.shared.waiters.take_place()?;
        let latest = call.shared.readers.read(|database| database.latest_event()).await?;
        let seen = match call.head.headers.get(RESUME_HEADER).filter(|value| !value.is_empty()) {
            Some(value) => (value.to_str().ok().and_then(|text| text.parse::<i64>().ok()))
                .ok_or_else(|| Error::invalid(RESUME_HEADER, "give the id of an event"))?,
            None => latest,
        };
        let seen = seen.clamp(0, latest);
        let (sender, body) = Channel::new(1);
        let feed = Feed { shared: call.shared.clone(), app: self.app, sender };
        let (shared, line) = (call.shared.clone(), call.line.clone());
        tokio::spawn(async move {
            let _place = place;
            tokio::select! {
                _ = feed.run(seen) => line.hang_up(),
                () = line.closed() => {}
                () = shared.stopped() => {}
            }
        });
        let mut response = http::event_stream(body);
        response.headers_mut().insert(START_HEADER, seen.into());
        Ok(response)
    }
}

struct Feed {
    shared: Arc<Shared>,
    app: Option<AppId>,
    sender: Sender<Bytes>,
}

impl Feed {
    /// Ends only when the reader cannot be kept up to date.
    async fn run(mut self, mut seen: i64) -> Option<()> {
        let mut new_events = self.shared.new_events.subscribe();
        // Some clients show nothing, not even the head, until the body has begun.
        self.send(": connected\n\n".to_owned()).await?;
        let mut is_resuming = true;
        loop {
            let events =
                self.shared.readers.read(move |database| database.events_after(seen)).await.ok()?;
            match events.first().map_or(0, |first| first.number - seen - 1) {
                0 => {}
                missed if is_resuming => {
                    self.send(format!("event: gap\ndata: {{\"missed\":{missed}}}\n\n")).await?
                }
                _ => return None,
            }
            match events.last() {
                Some(last) => seen = last.number,
                None => new_events.changed().await.ok()?,
            }
            is_resuming = false;
            self.send(self.as_text(&events)).await?;
        }
    }

    fn as_text(&self, events: &[StoredEvent]) -> String {
        let mut text = String::new();
        for StoredEvent { number, app, kind, json } in events {
            if self.app.as_ref().is_none_or(|wanted| wanted == app) {
                _ = write!(text, "id: {number}\nevent: {kind}\ndata: {json}\n\n");
            }
        }
        text
    }

    async fn send(&mut self, text: String) -> Option<()> {
        if text.is_empty() {
            return Some(());
        }
        timeout(READER_PATIENCE, self.sender.send_data(text.into())).await.ok()?.ok()
    }
}
