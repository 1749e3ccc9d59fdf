//! The lock as logind knows it, from the lockers that tell it.

use herald_api::scene::Attention;
use zbus::blocking::Connection;
use zbus::zvariant::OwnedValue;

use super::{Shared, comings_and_goings, signals};
use crate::platform::bus::{PROPERTIES, ask, proxy_for};

const LOGIND: &str = "org.freedesktop.login1";
const SESSION: &str = "org.freedesktop.login1.Session";
/// The caller's own session or, for a service that is in none, its user's graphical one.
const OWN_SESSION: &str = "/org/freedesktop/login1/session/auto";

pub(super) fn follow(bus: &Connection, _: &Shared, tell: &dyn Fn(Attention)) -> zbus::Result<()> {
    // Signals come from a session's real path, and which that is changes with each login.
    let rules = [
        format!("sender='{LOGIND}',member='PropertiesChanged',arg0='{SESSION}'"),
        format!("sender='{LOGIND}',member='SessionRemoved'"),
        comings_and_goings(LOGIND),
    ];
    let mut signals = signals(bus, rules)?;
    let session = proxy_for(bus, LOGIND, OWN_SESSION, PROPERTIES)?;
    loop {
        let hint: Option<OwnedValue> = ask(&session, "Get", &(SESSION, "LockedHint"));
        let is_locked = hint.is_some_and(|it| it.downcast_ref() == Ok(true));
        tell(Attention { is_locked, ..Attention::default() });
        if signals.next().is_none() {
            return Ok(());
        }
    }
}
