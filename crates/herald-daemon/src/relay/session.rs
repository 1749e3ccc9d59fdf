//! One connection to the relay.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use herald_api::Error;
use herald_api::relay::{Down, PING, PONG, Up};
use serde_json::json;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{self, Message};

use super::arrivals::Arrivals;
use super::consents::Prompts;
use super::link::{State, set_state};
use super::surroundings::Surroundings;
use super::{Config, phones};
use crate::shared::Shared;
use crate::store::Unsent;

/// The relay pings every 30 seconds, so a longer silence is worth a question.
const SUSPICIOUS_SILENCE: Duration = Duration::from_secs(70);
const PATIENCE: Duration = Duration::from_secs(15);

pub(super) type Socket = WebSocketStream<Box<dyn herald_net::Stream>>;

pub(super) enum End {
    /// With the relay's close code, if it gave one.
    Closed(Option<u16>),
    Silent,
    /// The relay keeps what it has not had an ack for, and sends it again.
    Unsaved(Error),
}

impl From<tungstenite::Error> for End {
    fn from(_: tungstenite::Error) -> Self {
        Self::Closed(None)
    }
}

struct Session<'a> {
    socket: Socket,
    shared: &'a Arc<Shared>,
    prompts: Prompts,
    /// The serial of the last receipt that was written to this socket.
    written_through: i64,
    /// For each ping that awaits its pong, the receipts that the pong will confirm.
    unconfirmed: VecDeque<Vec<i64>>,
    pinged_at: Instant,
    heard_at: Instant,
}

pub(super) async fn run(
    socket: Socket,
    arrivals: &mut Arrivals,
    surroundings: &mut Surroundings,
    shared: &Arc<Shared>,
) -> End {
    let (now, (prompts, unconfirmed)) = (Instant::now(), Default::default());
    let mut session = Session {
        socket,
        shared,
        prompts,
        written_through: 0,
        unconfirmed,
        pinged_at: now,
        heard_at: now,
    };
    let Err(end) = session.converse(arrivals, surroundings).await;
    end
}

impl Session<'_> {
    async fn converse(
        &mut self,
        arrivals: &mut Arrivals,
        surroundings: &mut Surroundings,
    ) -> Result<Infallible, End> {
        let relay = &self.shared.relay;
        let (mut moods, mut receipts) = (relay.mood.subscribe(), relay.receipts.subscribe());
        let mood = moods.borrow_and_update().clone();
        self.send(&Up::Hello(mood)).await?;
        receipts.mark_changed();
        loop {
            let (is_pinging, deadline) = (!self.unconfirmed.is_empty(), self.deadline());
            tokio::select! {
                message = self.socket.next(), if arrivals.has_room() => {
                    self.take(message.ok_or(End::Closed(None))??, arrivals).await?;
                }
                Some(arrived) = arrivals.next() => {
                    // The socket may have gone unread meanwhile, which is no fault of the relay's.
                    self.heard_at = Instant::now();
                    self.send(&Up::Ack { id: arrived.map_err(End::Unsaved)? }).await?;
                }
                _ = receipts.changed() => self.flush().await?,
                _ = moods.changed() => {
                    let mood = moods.borrow_and_update().clone();
                    self.send(&Up::Status(mood)).await?;
                }
                () = surroundings.changed(), if !is_pinging => self.ping(Vec::new()).await?,
                () = relay.impatience.notified(), if !is_pinging => self.ping(Vec::new()).await?,
                () = sleep_until(deadline) => match is_pinging {
                    true => return Err(End::Silent),
                    false => self.ping(Vec::new()).await?,
                },
            }
        }
    }

    /// When to ping next or, if a ping is out, when to give up on it.
    fn deadline(&self) -> Instant {
        if !self.unconfirmed.is_empty() {
            return self.pinged_at.max(self.heard_at) + PATIENCE;
        }
        let seconds =
            self.shared.relay.config().ping_seconds.unwrap_or(Config::DEFAULT_PING_SECONDS);
        (self.pinged_at + Duration::from_secs(seconds)).min(self.heard_at + SUSPICIOUS_SILENCE)
    }

    async fn take(&mut self, message: Message, arrivals: &mut Arrivals) -> Result<(), End> {
        self.heard_at = Instant::now();
        match message {
            Message::Close(frame) => return Err(End::Closed(frame.map(|it| it.code.into()))),
            Message::Text(text) if text == PONG => self.confirm(),
            Message::Text(text) => match serde_json::from_str(&text) {
                Ok(Down::Welcome { .. }) => set_state(self.shared, State::Online),
                Ok(Down::Notify(parcel)) => arrivals.take_in(parcel, self.shared),
                Ok(Down::Consent(request)) => self.prompts.show(request, self.shared),
                Ok(Down::ConsentResolved { id, status }) => {
                    self.prompts.close(&id, &status, self.shared)
                }
                Ok(Down::Phones { phones }) => phones::note_listed(Some(phones), self.shared),
                Ok(Down::Answer(answer)) => {
                    let verdict = phones::answers::judge(answer, self.shared).await;
                    self.send(&Up::Verdict(verdict.map_err(End::Unsaved)?)).await?;
                }
                Err(error) => tracing::debug!("a frame from the relay was ignored: {error}"),
            },
            _ => {}
        }
        Ok(())
    }

    /// Sends the outbox but for its replies, which can be too long for a frame.
    async fn flush(&mut self) -> Result<(), End> {
        let after = self.written_through;
        let unsent =
            self.shared.readers.read(move |database| database.unsent_receipts(after, false));
        let unsent = unsent.await.map_err(End::Unsaved)?;
        let serials = Vec::from_iter(unsent.iter().map(|it| it.serial));
        let Some(&last) = serials.last() else { return Ok(()) };
        for Unsent { report, .. } in unsent.into_iter().filter(|it| !it.is_orphaned) {
            let frame = json!(Up::Receipt(report)).to_string();
            timeout(PATIENCE, self.socket.feed(frame.into())).await.or(Err(End::Silent))??;
        }
        self.written_through = last;
        self.ping(serials).await
    }

    async fn ping(&mut self, receipts: Vec<i64>) -> Result<(), End> {
        if self.unconfirmed.is_empty() {
            self.pinged_at = Instant::now();
        }
        self.unconfirmed.push_back(receipts);
        self.write(PING.to_owned()).await
    }

    /// Should this not be saved, those receipts are only sent once more.
    fn confirm(&mut self) {
        if let Some(serials) = self.unconfirmed.pop_front().filter(|it| !it.is_empty()) {
            let engine = self.shared.engine.clone();
            tokio::spawn(async move {
                engine.write(move |database| database.mark_sent(&serials)).await
            });
        }
    }

    async fn send(&mut self, frame: &Up) -> Result<(), End> {
        self.write(json!(frame).to_string()).await
    }

    async fn write(&mut self, text: String) -> Result<(), End> {
        Ok(timeout(PATIENCE, self.socket.send(text.into())).await.or(Err(End::Silent))??)
    }
}
