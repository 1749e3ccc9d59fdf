//! Reaches D-Bus, and asks the services that are already running there.

use std::os::linux::net::SocketAddrExt;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::thread;

use async_io::Timer;
use futures_lite::FutureExt;
use zbus::Address;
use zbus::address::transport::{Transport, UnixSocket};
use zbus::blocking::fdo::DBusProxy;
use zbus::blocking::{Connection, Proxy, connection, proxy};
use zbus::export::serde::Serialize;
use zbus::proxy::{CacheProperties, MethodFlags};
use zbus::zvariant::{DynamicDeserialize, DynamicType};

use crate::back_off::pause_after;

pub(super) const PROPERTIES: &str = "org.freedesktop.DBus.Properties";

/// Left to open the socket itself, zbus would start a thread pool for it.
pub(super) fn dial(address: &Address) -> zbus::Result<connection::Builder<'static>> {
    let Transport::Unix(unix) = address.transport() else { return Err(zbus::Error::Unsupported) };
    let socket = match unix.path() {
        UnixSocket::File(path) => SocketAddr::from_pathname(path)?,
        UnixSocket::Abstract(name) => SocketAddr::from_abstract_name(name.as_bytes())?,
        _ => return Err(zbus::Error::Unsupported),
    };
    Ok(connection::Builder::async_io_unix_stream(UnixStream::connect_addr(&socket)?))
}

pub(crate) fn session() -> zbus::Result<Connection> {
    dial(&Address::session()?)?.build()
}

/// Does `work` on a bus, and again whenever that bus has gone and come back. One that was never
/// there is not waited for, since many machines have none.
pub(crate) fn stay_on(
    connect: impl Fn() -> zbus::Result<Connection>,
    mut work: impl FnMut(&Connection) -> zbus::Result<()>,
) -> zbus::Result<()> {
    let mut bus = connect()?;
    loop {
        let outcome = work(&bus);
        if DBusProxy::new(&bus).is_ok_and(|driver| driver.get_id().is_ok()) {
            return outcome;
        }
        let mut failures = 0;
        bus = loop {
            thread::sleep(pause_after(failures));
            match connect() {
                Ok(bus) => break bus,
                Err(_) => failures += 1,
            }
        };
    }
}

pub(super) fn proxy_for(
    bus: &Connection,
    service: &'static str,
    path: &'static str,
    interface: &'static str,
) -> zbus::Result<Proxy<'static>> {
    let builder = proxy::Builder::new(bus).cache_properties(CacheProperties::No);
    builder.destination(service)?.path(path)?.interface(interface)?.build()
}

/// A question is no reason to start a service that the session does not run.
pub(super) fn ask<B, R>(service: &Proxy, method: &str, body: &B) -> Option<R>
where
    B: Serialize + DynamicType,
    R: for<'de> DynamicDeserialize<'de>,
{
    let call = service.inner().call_with_flags(method, MethodFlags::NoAutoStart.into(), body);
    // zbus applies the connection's time limit only to calls without flags.
    let limit = service.connection().method_timeout().map_or_else(Timer::never, Timer::after);
    let give_up = async {
        limit.await;
        Ok(None)
    };
    async_io::block_on(call.or(give_up)).ok()?
}
