//! Which id is which banner, and the signals that tell programs what became of theirs.
//!
//! Calls about one id keep their order, and the rest go side by side. Signals follow the stored events, so they
//! too say only what is on disk.

use std::collections::HashMap;
use std::sync::Arc;

use herald_api::{AppId, Ending, Error, Event, EventKind, FieldValue, Record};
use herald_core::{Delivery, Erasure, Input, Key};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::{Mutex, oneshot};
use tokio::task::JoinSet;
use zbus::Connection;
use zbus::object_server::SignalEmitter;

use super::apps::{self, Apps};
use super::interface::Notifications;
use super::notice::{Notice, STACK_TAG, TRANSIENT};
use super::{PATH, pictures};
use crate::handlers;
use crate::shared::Shared;

/// Some programs keep an id in a signed integer.
const LAST_ID: u32 = i32::MAX as u32;

/// To be told the id once the call is on disk.
pub(super) type Caller = oneshot::Sender<Result<u32, Error>>;

pub(super) enum Call {
    Notify(Box<Notice>, Caller),
    Close(u32, Caller),
    Stop,
}

/// Of `NotificationClosed`.
#[derive(Clone, Copy)]
enum Reason {
    Expired = 1,
    Dismissed = 2,
    Withdrawn = 3,
    Other = 4,
}

pub(super) struct Ledger {
    shared: Arc<Shared>,
    signals: SignalEmitter<'static>,
    apps: Apps,
    open: HashMap<u32, Open>,
    last_id: u32,
    last_event: i64,
    /// Each ends with its id.
    deliveries: JoinSet<u32>,
}

/// A notification whose program has not been told that it is closed.
#[derive(Default)]
struct Open {
    app: AppId,
    tag: Option<String>,
    is_transient: bool,
    is_withdrawn: bool,
    /// While there are any, a banner that has closed may be about to return.
    deliveries: usize,
    /// Tasks get it in the order in which they were spawned.
    turn: Arc<Mutex<()>>,
    /// Set while it has no banner.
    closed: Option<Reason>,
}

impl Ledger {
    /// Takes over the banners of an earlier run, whose programs may still be waiting.
    pub(super) async fn load(shared: Arc<Shared>, bus: &Connection) -> Result<Self, Error> {
        let apps = shared.engine.inspect(|center, _| apps::all(center)).await?;
        let reading = shared.readers.read_bulky(move |database| {
            let (last_event, mut open) = (database.latest_event()?, HashMap::new());
            // Each id made an event, so this also passes those that History has dropped.
            let mut last_id = (last_event % i64::from(LAST_ID)) as u32;
            for app in &apps {
                database.records(Some(app), i64::MAX, |records| {
                    for (_, record) in records.flatten() {
                        let Some(id) = number_of(record.id.as_str()) else { continue };
                        last_id = last_id.max(id);
                        open.extend(Open::of(record).map(|it| (id, it)));
                    }
                })?;
            }
            Ok((last_event, last_id, open))
        });
        let (last_event, last_id, open) = reading.await?;
        let signals = SignalEmitter::from_parts(bus.clone(), PATH);
        let (apps, deliveries) = Default::default();
        Ok(Self { shared, signals, apps, open, last_id, last_event, deliveries })
    }

    pub(super) async fn keep(mut self, mut calls: UnboundedReceiver<Call>) {
        let (mut new_events, bus) =
            (self.shared.new_events.subscribe(), self.signals.connection().clone());
        self.catch_up(self.open.keys().copied().collect()).await;
        loop {
            tokio::select! {
                call = calls.recv() => match call {
                    Some(Call::Notify(notice, caller)) => self.notify(*notice, caller).await,
                    Some(Call::Close(id, caller)) => self.withdraw(id, caller),
                    Some(Call::Stop) | None => break,
                },
                Some(Ok(id)) = self.deliveries.join_next() => {
                    self.open.entry(id).and_modify(|open| open.deliveries -= 1);
                    self.catch_up(vec![id]).await;
                }
                Ok(()) = new_events.changed() => self.catch_up(Vec::new()).await,
                () = bus.closed() => {
                    tracing::warn!("programs' notifications stop until the session bus is back");
                    return self.shared.desktop_notifications.wants_retry.notify_one();
                }
            }
        }
        // Nothing more will be said of these, and their programs must not wait for ever.
        while self.deliveries.join_next().await.is_some() {}
        for (&id, open) in &self.open {
            self.shared.engine.tell(Input::Dismiss(open.key(id)));
            _ = Notifications::notification_closed(&self.signals, id, Reason::Other as u32).await;
        }
    }

    async fn notify(&mut self, mut notice: Notice, caller: Caller) {
        let app = match self.apps.of(&notice, &self.shared).await {
            Ok(app) => app,
            Err(error) => return drop(caller.send(Err(error))),
        };
        let (id, tag) = self.place(&notice, &app);
        let mut notification = notice.to_notification(app.clone(), tag.as_deref());
        let unshown = || Open { app, closed: Some(Reason::Other), ..Open::default() };
        let open = self.open.entry(id).or_insert_with(unshown);
        (open.tag, open.is_transient) = (tag, notice.is_transient());
        open.deliveries += 1;

        let (shared, turn) = (self.shared.clone(), open.turn.clone());
        self.deliveries.spawn(async move {
            let _turn = turn.lock().await;
            let copies = pictures::choose(&mut notice, &mut notification).await;
            let delivery = Delivery::new(id.to_string().into(), notification);
            _ = caller.send(handlers::deliver(delivery, copies, &shared).await.map(|_| id));
            id
        });
    }

    /// Its id and its tag.
    ///
    /// Scripts make up an id to replace, and send it each time. Taking it might overwrite a record,
    /// so one that names no banner of the app's serves as a tag.
    fn place(&mut self, notice: &Notice, app: &AppId) -> (u32, Option<String>) {
        let is_replaceable = |open: &Open| open.app == *app && !open.is_withdrawn;
        let (named, tag) = (notice.replaces_id, notice.stack_tag());
        if let Some(open) = self.open.get(&named).filter(|it| is_replaceable(it)) {
            return (named, tag.or(open.tag.clone()));
        }
        let tag = tag.or((named != 0).then(|| format!("#{named}")));
        let tagged = tag.as_ref().and_then(|tag| {
            self.open.iter().find(|(_, it)| it.tag.as_ref() == Some(tag) && is_replaceable(it))
        });
        if let Some((&id, _)) = tagged {
            return (id, tag);
        }
        loop {
            self.last_id = self.last_id % LAST_ID + 1;
            if !self.open.contains_key(&self.last_id) {
                return (self.last_id, tag);
            }
        }
    }

    fn withdraw(&mut self, id: u32, caller: Caller) {
        let Some(open) = self.open.get_mut(&id) else { return drop(caller.send(Ok(id))) };
        open.is_withdrawn = true;
        let (input, engine) = (Input::Dismiss(open.key(id)), self.shared.engine.clone());
        let turn = open.turn.clone();
        tokio::spawn(async move {
            let _turn = turn.lock().await;
            _ = caller.send(engine.apply(input).await.map(|_| id));
        });
    }

    /// Reads every new event, and only then tells of the closing of `ids` and of those it names.
    async fn catch_up(&mut self, mut ids: Vec<u32>) {
        loop {
            let last = self.last_event;
            let reading = self.shared.readers.read(move |database| database.events_after(last));
            let Ok(events) = reading.await else { return };
            let Some(newest) = events.last() else { break };
            self.last_event = newest.number;
            for event in events.iter().filter(|it| apps::is_a_programs(&it.app)) {
                if let Ok(event) = serde_json::from_str(&event.json) {
                    ids.extend(self.note(event).await);
                }
            }
        }
        for id in ids {
            self.settle(id).await;
        }
    }

    /// Gives the id that it closes.
    async fn note(&mut self, event: Event) -> Option<u32> {
        if event.kind == EventKind::Settings {
            self.apps.doubt(&event.app);
        }
        let id = number_of(event.id.as_str())?;
        let open = self.open.get_mut(&id).filter(|open| open.app == event.app)?;
        match event.kind {
            EventKind::Delivered => open.closed = None,
            EventKind::Action => {
                _ = Notifications::action_invoked(&self.signals, id, &event.action_key?).await
            }
            EventKind::Replied => {
                _ = Notifications::notification_replied(&self.signals, id, &event.text?).await
            }
            EventKind::Closed => {
                open.closed = Some(match event.ended? {
                    Ending::Timeout => Reason::Expired,
                    Ending::Dismissed if open.is_withdrawn => Reason::Withdrawn,
                    Ending::Dismissed | Ending::Action => Reason::Dismissed,
                    _ => Reason::Other,
                });
                return Some(id);
            }
            _ => {}
        }
        None
    }

    async fn settle(&mut self, id: u32) {
        let Some(open @ &Open { closed: Some(reason), deliveries: 0, .. }) = self.open.get(&id)
        else {
            return;
        };
        if open.is_transient {
            self.shared.engine.tell(Input::Erase(Erasure::One(open.key(id))));
        }
        self.open.remove(&id);
        _ = Notifications::notification_closed(&self.signals, id, reason as u32).await;
    }
}

impl Open {
    /// `None` if there is nothing left to do about it.
    fn of(Record { app, fields, dismissed_at, .. }: Record) -> Option<Self> {
        let is_transient = fields.get(TRANSIENT) == Some(&FieldValue::Bool(true));
        let (tag, closed) =
            (fields.get(STACK_TAG).map(ToString::to_string), dismissed_at.map(|_| Reason::Other));
        (is_transient || closed.is_none()).then(|| Self {
            app,
            tag,
            is_transient,
            closed,
            ..Self::default()
        })
    }

    fn key(&self, id: u32) -> Key {
        Key { app: self.app.clone(), id: id.to_string().into() }
    }
}

fn number_of(id: &str) -> Option<u32> {
    id.parse().ok().filter(|number| (1..=LAST_ID).contains(number))
}
