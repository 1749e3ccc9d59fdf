//! Follows the desktop's light or dark setting through the freedesktop settings portal.

use std::os::linux::net::SocketAddrExt;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::thread;

use herald_render::Theme;
use zbus::Address;
use zbus::address::transport::{Transport, UnixSocket};
use zbus::blocking::{Connection, MessageIterator, Proxy, connection, proxy};
use zbus::message::Type;
use zbus::proxy::{CacheProperties, MethodFlags};
use zbus::zvariant::OwnedValue;

const PORTAL: &str = "org.freedesktop.portal.Desktop";
const SETTINGS: &str = "org.freedesktop.portal.Settings";
const NAMESPACE: &str = "org.freedesktop.appearance";
const KEY: &str = "color-scheme";

/// Calls `changed` from another thread, now and whenever the setting may have changed.
pub(crate) fn watch_theme(changed: impl Fn(Option<Theme>) + Send + 'static) {
    let watcher = thread::Builder::new().name("theme".into()).spawn(move || {
        if let Err(error) = watch(changed) {
            tracing::debug!(%error, "not following the settings portal");
        }
    });
    if let Err(error) = watcher {
        tracing::warn!(%error, "not following the settings portal");
    }
}

fn watch(changed: impl Fn(Option<Theme>)) -> zbus::Result<()> {
    let bus = connect()?;
    let settings: Proxy = proxy::Builder::new(&bus)
        .destination(PORTAL)?
        .path("/org/freedesktop/portal/desktop")?
        .interface(SETTINGS)?
        .cache_properties(CacheProperties::No)
        .build()?;

    let messages = MessageIterator::from(&bus);
    let driver = zbus::blocking::fdo::DBusProxy::new(&bus)?;
    for rule in [
        format!("type='signal',interface='{SETTINGS}',arg0='{NAMESPACE}',arg1='{KEY}'"),
        // At login the portal may start after Herald.
        format!("type='signal',member='NameOwnerChanged',arg0='{PORTAL}'"),
    ] {
        driver.add_match_rule(rule.as_str().try_into()?)?;
    }

    changed(read(&settings));
    for message in messages {
        if message?.message_type() == Type::Signal {
            changed(read(&settings));
        }
    }
    Ok(())
}

/// The session bus. Left to open the socket itself, zbus would start a thread pool for it.
pub(crate) fn connect() -> zbus::Result<Connection> {
    let address = Address::session()?;
    let Transport::Unix(unix) = address.transport() else { return Err(zbus::Error::Unsupported) };
    let socket = match unix.path() {
        UnixSocket::File(path) => SocketAddr::from_pathname(path)?,
        UnixSocket::Abstract(name) => SocketAddr::from_abstract_name(name.as_bytes())?,
        _ => return Err(zbus::Error::Unsupported),
    };
    connection::Builder::async_io_unix_stream(UnixStream::connect_addr(&socket)?).build()
}

fn read(settings: &Proxy) -> Option<Theme> {
    // A theme is no reason to start a portal that the session does not run.
    let flags = MethodFlags::NoAutoStart.into();
    let scheme: OwnedValue = settings.call_with_flags("Read", flags, &(NAMESPACE, KEY)).ok()??;
    match scheme.downcast_ref::<u32>().ok()? {
        1 => Some(Theme::Dark),
        2 => Some(Theme::Light),
        _ => None,
    }
}
