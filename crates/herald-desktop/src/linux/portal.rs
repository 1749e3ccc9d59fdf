//! Follows the session's preferences: light or dark and reduced motion through the freedesktop
//! settings portal, and whether assistive technology is on.

use std::collections::HashMap;
use std::thread;

use herald_render::Theme;
use zbus::blocking::{Connection, MessageIterator, Proxy};
use zbus::message::Type;
use zbus::zvariant::OwnedValue;

use super::bus::{self, PROPERTIES, ask, proxy_for};
use crate::appearance::Preferences;

const PORTAL: &str = "org.freedesktop.portal.Desktop";
const SETTINGS: &str = "org.freedesktop.portal.Settings";
const COLOR_SCHEME: (&str, &str) = ("org.freedesktop.appearance", "color-scheme");
const REDUCED_MOTION: (&str, &str) = ("org.freedesktop.appearance", "reduced-motion");
/// What GNOME had before the portal had a key of its own.
const ANIMATIONS: (&str, &str) = ("org.gnome.desktop.interface", "enable-animations");
const ACCESSIBILITY: &str = "org.a11y.Bus";
const STATUS: &str = "org.a11y.Status";

/// Calls `changed` from another thread, now and whenever they may have changed.
pub(crate) fn watch_session(changed: impl Fn(Preferences) + Send + 'static) {
    let watcher = thread::Builder::new().name("preferences".into()).spawn(move || {
        if let Err(error) = bus::stay_on(bus::session, |bus| watch(bus, &changed)) {
            tracing::debug!(%error, "not following the desktop's preferences");
        }
    });
    if let Err(error) = watcher {
        tracing::warn!(%error, "not following the desktop's preferences");
    }
}

fn watch(bus: &Connection, changed: impl Fn(Preferences)) -> zbus::Result<()> {
    let settings = proxy_for(bus, PORTAL, "/org/freedesktop/portal/desktop", SETTINGS)?;
    let status = proxy_for(bus, ACCESSIBILITY, "/org/a11y/bus", PROPERTIES)?;
    let read = || Preferences {
        theme: theme(&settings),
        is_still: is_still(&settings),
        is_assisted: is_assisted(&status),
    };

    let messages = MessageIterator::from(bus);
    let driver = zbus::blocking::fdo::DBusProxy::new(bus)?;
    let settings_rules = [COLOR_SCHEME, REDUCED_MOTION, ANIMATIONS].map(|(namespace, key)| {
        format!("type='signal',interface='{SETTINGS}',arg0='{namespace}',arg1='{key}'")
    });
    let other_rules = [
        format!("type='signal',interface='{PROPERTIES}',arg0='{STATUS}'"),
        // At login either may start after Herald.
        format!("type='signal',member='NameOwnerChanged',arg0='{ACCESSIBILITY}'"),
        format!("type='signal',member='NameOwnerChanged',arg0='{PORTAL}'"),
    ];
    for rule in settings_rules.iter().chain(&other_rules) {
        driver.add_match_rule(rule.as_str().try_into()?)?;
    }

    changed(read());
    for message in messages {
        if message?.message_type() == Type::Signal {
            changed(read());
        }
    }
    Ok(())
}

fn theme(settings: &Proxy) -> Option<Theme> {
    let scheme: OwnedValue = ask(settings, "Read", &COLOR_SCHEME)?;
    match scheme.downcast_ref::<u32>().ok()? {
        1 => Some(Theme::Dark),
        2 => Some(Theme::Light),
        _ => None,
    }
}

fn is_still(settings: &Proxy) -> bool {
    type Namespaces = HashMap<String, HashMap<String, OwnedValue>>;
    let wanted = &[REDUCED_MOTION.0, ANIMATIONS.0][..];
    let all: Namespaces = ask(settings, "ReadAll", &(wanted,)).unwrap_or_default();
    let value = |(namespace, key)| all.get::<str>(namespace)?.get::<str>(key);
    value(REDUCED_MOTION).is_some_and(|it| it.downcast_ref() == Ok(1_u32))
        || value(ANIMATIONS).is_some_and(|it| it.downcast_ref() == Ok(false))
}

fn is_assisted(status: &Proxy) -> bool {
    let is_enabled: Option<OwnedValue> = ask(status, "Get", &(STATUS, "IsEnabled"));
    is_enabled.is_some_and(|it| it.downcast_ref() == Ok(true))
}
