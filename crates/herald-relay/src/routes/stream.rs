//! A desktop's WebSocket. It reads what to send from the mailbox each time that it is woken.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use futures_util::{FutureExt, SinkExt, StreamExt};
use herald_api::Time;
use herald_api::relay::{
    CLOSE_REPLACED, CLOSE_UNPAIRED, Down, LARGEST_UP_FRAME, PING, PONG, Problem, ProblemCode, Up,
};
use hyper::header::{CONNECTION, SEC_WEBSOCKET_ACCEPT, UPGRADE};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use serde_json::json;
use tokio::net::TcpStream;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message};

use super::only;
use super::sent::{BATCH, Sent};
use crate::Result;
use crate::credentials::Credential;
use crate::error::is_internal;
use crate::http::response::{self, Headed};
use crate::http::{Call, Response};
use crate::mailbox::{Mailbox, SILENCE};
use crate::node::Node;
use crate::random::random_hex;
use crate::signals::Topic;

/// Reverse proxies often cut a socket that has been idle for a minute.
const PING_INTERVAL: Duration = Duration::from_secs(30);
/// How stale the stored time of the last sign of life may get. Each write costs a sync.
const SEEN_INTERVAL: Duration = Duration::from_mins(5);
const WRITE_DEADLINE: Duration = Duration::from_secs(30);
const CLOSE_DEADLINE: Duration = Duration::from_secs(1);
/// A frame up to this size is ignored, if it is too large, rather than ending the stream.
const LARGEST_MESSAGE: usize = 1 << 20;

const CLOSE_GOING_AWAY: u16 = 1001;
const CLOSE_FAILED: u16 = 1011;

pub(super) async fn open(call: &mut Call) -> Result<Response> {
    let (credential, node) = (call.desktop()?, call.node.clone());
    node.check_desktop(credential.clone()).await?;
    only(call, "GET")?;
    let is_upgrade = call.header("Upgrade").is_some_and(|it| it.eq_ignore_ascii_case("websocket"));
    let key = call.header("Sec-WebSocket-Key").filter(|_| is_upgrade).ok_or_else(|| {
        ProblemCode::UpgradeRequired
            .because("Connect by WebSocket. A proxy must pass on Upgrade and Connection.")
    })?;
    let accept = derive_accept_key(key.as_bytes());
    let (upgrade, seat) = (hyper::upgrade::on(&mut call.request), call.seat.clone());
    tokio::spawn(async move {
        if let Some(socket) = socket_of(upgrade).await {
            Stream::new(socket, credential, node).run().await;
        }
        drop(seat);
    });
    let response = response::empty(101).with(SEC_WEBSOCKET_ACCEPT, &accept);
    Ok(response.with(UPGRADE, "websocket").with(CONNECTION, "Upgrade"))
}

/// Takes the bare socket and small buffers, since a node holds thousands that are nearly all idle.
async fn socket_of(upgrade: OnUpgrade) -> Option<WebSocketStream<TcpStream>> {
    let parts = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
    let config = WebSocketConfig::default()
        .read_buffer_size(1 << 10)
        .write_buffer_size(0)
        .max_message_size(Some(LARGEST_MESSAGE))
        .max_frame_size(Some(LARGEST_MESSAGE));
    let (socket, unread) = (parts.io.into_inner(), parts.read_buf.to_vec());
    Some(WebSocketStream::from_partially_read(socket, unread, Role::Server, Some(config)).await)
}

struct Stream {
    socket: WebSocketStream<TcpStream>,
    credential: Credential,
    node: Arc<Node>,
    id: String,
    sent: Sent,
    heard_at: Time,
    stored_at: Time,
}

/// Why a stream ends: with this close code, or with nobody left to tell.
struct End(Option<u16>);

impl From<Problem> for End {
    fn from(problem: Problem) -> Self {
        Self(Some(if is_internal(&problem) { CLOSE_FAILED } else { CLOSE_UNPAIRED }))
    }
}

impl From<tungstenite::Error> for End {
    fn from(_: tungstenite::Error) -> Self {
        Self(None)
    }
}

impl Stream {
    fn new(socket: WebSocketStream<TcpStream>, credential: Credential, node: Arc<Node>) -> Self {
        let (now, id) = (node.clock.now(), random_hex(16));
        Self { socket, credential, node, id, sent: Sent::default(), heard_at: now, stored_at: now }
    }

    async fn run(mut self) {
        let _counted = self.node.metrics.streams.hold();
        let Err(End(code)) = self.converse().await;
        let (id, heard_at) = (self.id.clone(), self.heard_at);
        let detach = move |mailbox: &mut Mailbox| {
            mailbox.detach_stream(&id, heard_at);
            Ok(())
        };
        _ = self.in_mailbox(detach).await;
        let frame = code.map(|code| CloseFrame { code: code.into(), reason: "".into() });
        let closing = async {
            _ = self.socket.close(frame).await;
            while let Some(Ok(_)) = self.socket.next().await {}
        };
        _ = timeout(CLOSE_DEADLINE, closing).await;
    }

    async fn converse(&mut self) -> Result<Infallible, End> {
        let node = self.node.clone();
        let mut news = node.signals.listen(Topic::desk(&self.credential.device));
        let id = self.id.clone();
        let attach = move |mailbox: &mut Mailbox| {
            mailbox.attach_stream(&id);
            Ok(())
        };
        self.in_mailbox(attach).await?;
        let welcome = Down::Welcome { ttl_seconds: node.limits().queue_ttl().as_secs() };
        self.send(json!(welcome).to_string().into()).await?;
        let mut is_behind = self.catch_up().await?;
        let mut pings = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let lapse =
                OptionFuture::from(self.sent.next_lapse.map(|it| node.clock.sleep_until(it)));
            tokio::select! {
                () = async {}, if is_behind => is_behind = self.catch_up().await?,
                Some(()) = lapse, if !is_behind => is_behind = true,
                () = news.raised() => is_behind = true,
                message = self.socket.next() => self.take(message.ok_or(End(None))??).await?,
                _ = pings.tick() => {
                    if node.clock.now().since(self.heard_at) >= SILENCE {
                        return Err(End(None));
                    }
                    self.send(Message::Ping(Default::default())).await?;
                }
                () = node.stopped() => return Err(End(Some(CLOSE_GOING_AWAY))),
            }
        }
    }

    async fn in_mailbox<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Mailbox) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let credential = self.credential.clone();
        self.node.transact(move |tx| Mailbox::unlock(tx, &credential, work)).await
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        Ok(timeout(WRITE_DEADLINE, self.socket.send(message)).await.or(Err(End(None)))??)
    }

    /// Sends some of what is new. True if there may be more.
    async fn catch_up(&mut self) -> Result<bool, End> {
        let (id, mut sent) = (self.id.clone(), self.sent.clone());
        let read = move |mailbox: &mut Mailbox| {
            mailbox.has_stream(&id).then(|| Ok((sent.advance(mailbox)?, sent))).transpose()
        };
        let frames;
        (frames, self.sent) = self.in_mailbox(read).await?.ok_or(End(Some(CLOSE_REPLACED)))?;
        let may_be_more = frames.len() >= BATCH;
        for frame in frames {
            self.send(frame.into()).await?;
        }
        Ok(may_be_more)
    }

    /// Stores a frame, together with any others that have arrived.
    async fn take(&mut self, first: Message) -> Result<(), End> {
        let arrived = std::iter::from_fn(|| self.socket.next().now_or_never()??.ok());
        let messages = [first].into_iter().chain(arrived.take(BATCH));
        let texts = Vec::from_iter(messages.filter_map(|message| match message {
            Message::Text(text) => Some(text),
            _ => None,
        }));
        self.heard_at = self.node.clock.now();
        if texts.is_empty() && self.heard_at.since(self.stored_at) < SEEN_INTERVAL {
            return Ok(());
        }
        let (count, pings) = (texts.len() as u64, texts.iter().filter(|it| **it == PING).count());
        let texts = texts.iter().filter(|text| text.len() <= LARGEST_UP_FRAME);
        let frames = Vec::from_iter(texts.filter_map(|text| serde_json::from_str(text).ok()));
        let store = move |mailbox: &mut Mailbox| {
            mailbox.note_seen();
            mailbox.count_frames(count);
            frames.into_iter().try_for_each(|frame| store(frame, mailbox))
        };
        self.in_mailbox(store).await?;
        self.stored_at = self.heard_at;
        for _ in 0..pings {
            self.send(PONG.into()).await?;
        }
        Ok(())
    }
}

/// A frame that is refused has nobody to be told, and is dropped.
fn store(frame: Up, mailbox: &mut Mailbox) -> Result<()> {
    let outcome = match frame {
        Up::Hello(mood) | Up::Status(mood) => mailbox.set_mood(mood),
        Up::Ack { id } => mailbox.acknowledge(&id),
        Up::Receipt(report) => mailbox.report(report),
        Up::Verdict(verdict) => mailbox.record_verdict(verdict),
    };
    outcome.or_else(|problem| if is_internal(&problem) { Err(problem) } else { Ok(()) })
}
