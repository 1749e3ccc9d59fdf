//! What the services on D-Bus tell of the person: the lock, and on GNOME idleness too.
//!
//! Each bus is followed by a thread that sleeps on its signals, so a service that hangs never
//! holds up a banner.

mod logind;
mod mutter;
mod savers;

use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{mem, thread};

use herald_api::scene::Attention;
use herald_system::locking::lock;
use zbus::blocking::fdo::DBusProxy;
use zbus::blocking::{Connection, MessageIterator};
use zbus::message::Type;
use zbus::{Address, Message};

use self::mutter::Mutter;
use self::savers::Savers;
use super::bus;
use crate::mailbox::Waker;

/// How long a service may take to answer.
const PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct SessionAttention(Arc<Shared>);

struct Shared {
    idle_after: Mutex<Option<Duration>>,
    session_bus: Mutex<Option<Connection>>,
    from_session: Mutex<Attention>,
    from_system: Mutex<Attention>,
    wake: Waker,
}

impl SessionAttention {
    /// Calls `wake` from another thread on each change.
    pub(crate) fn watch(wake: Waker) -> Self {
        Self::on(Address::session(), Address::system(), wake)
    }

    pub(super) fn on(
        session: zbus::Result<Address>,
        system: zbus::Result<Address>,
        wake: Waker,
    ) -> Self {
        let shared = Arc::new(Shared {
            idle_after: Mutex::default(),
            session_bus: Mutex::default(),
            from_session: Mutex::default(),
            from_system: Mutex::default(),
            wake,
        });
        shared.follow("session bus", session, follow_session, |it| &it.from_session);
        shared.follow("system bus", system, logind::follow, |it| &it.from_system);
        Self(shared)
    }

    pub(crate) fn watch_idleness(&self, after: Option<Duration>) {
        let has_changed = mem::replace(&mut *lock(&self.0.idle_after), after) != after;
        if let Some(bus) = lock(&self.0.session_bus).as_ref().filter(|_| has_changed) {
            // Its thread wakes for nothing but a signal, so it is sent one.
            _ = bus.emit_signal(bus.unique_name(), "/", "herald.Attention", "Changed", &());
        }
    }

    pub(crate) fn attention(&self) -> Attention {
        let (session, system) = (*lock(&self.0.from_session), *lock(&self.0.from_system));
        Attention { is_locked: session.is_locked || system.is_locked, ..session }
    }
}

type Follower = fn(&Connection, &Shared, &dyn Fn(Attention)) -> zbus::Result<()>;

impl Shared {
    fn follow(
        self: &Arc<Self>,
        name: &'static str,
        address: zbus::Result<Address>,
        follower: Follower,
        slot: fn(&Self) -> &Mutex<Attention>,
    ) {
        let shared = Arc::clone(self);
        let thread = thread::Builder::new().name(name.into()).spawn(move || {
            let tell = |attention| {
                if mem::replace(&mut *lock(slot(&shared)), attention) != attention {
                    (shared.wake)();
                }
            };
            let connect = || bus::dial(&address.clone()?)?.method_timeout(PATIENCE).build();
            let follow = |bus: &Connection| {
                let outcome = follower(bus, &shared, &tell);
                // Nobody is left to say that the person is back.
                tell(Attention::default());
                outcome
            };
            if let Err(error) = bus::stay_on(connect, follow) {
                tracing::debug!(%error, "not following the {name}");
            }
        });
        if let Err(error) = thread {
            tracing::warn!(%error, "not following the {name}");
        }
    }
}

fn follow_session(bus: &Connection, shared: &Shared, tell: &dyn Fn(Attention)) -> zbus::Result<()> {
    let mut signals = signals(bus, Savers::rules().chain(Mutter::rules()))?;
    *lock(&shared.session_bus) = Some(bus.clone());
    let (mut savers, mut mutter) = (Savers::ask(bus), Mutter::new(bus)?);
    loop {
        let after = *lock(&shared.idle_after);
        mutter.watch_idleness(after);
        tell(Attention { is_idle: mutter.is_idle(), is_locked: savers.is_any_active() });
        let Some(signal) = signals.next() else { return Ok(()) };
        savers.hear(&signal);
        mutter.hear(&signal);
    }
}

/// Ends when the bus does.
fn signals(
    bus: &Connection,
    rules: impl IntoIterator<Item = String>,
) -> zbus::Result<impl Iterator<Item = Message>> {
    let messages = MessageIterator::from(bus);
    let driver = DBusProxy::new(bus)?;
    for rule in rules {
        driver.add_match_rule(format!("type='signal',{rule}").as_str().try_into()?)?;
    }
    Ok(messages.map_while(Result::ok).filter(|message| message.message_type() == Type::Signal))
}

/// The rule for hearing that a service has started or stopped.
fn comings_and_goings(service: &str) -> String {
    format!("sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='{service}'")
}

fn has_come_or_gone(service: &str, signal: &Message) -> bool {
    is_named("NameOwnerChanged", signal)
        && signal.body().deserialize::<(&str, &str, &str)>().is_ok_and(|it| it.0 == service)
}

fn is_named(name: &str, signal: &Message) -> bool {
    signal.header().member().is_some_and(|member| member == name)
}
