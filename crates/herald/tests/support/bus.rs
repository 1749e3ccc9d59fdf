//! A session bus that only the test and its Herald know.

use std::fs;
use std::os::unix::net::UnixStream;
use std::process::Stdio;

use zbus::blocking::connection;
use zbus::blocking::fdo::DBusProxy;

use super::{Herald, Process, eventually};

/// The services that it starts end with it.
pub(crate) struct Bus {
    address: String,
    _daemon: Process,
}

impl Bus {
    /// Starts one in this Herald's home, for it to use.
    pub(crate) fn start_for(herald: &mut Herald) -> Self {
        let socket = herald.home().join("bus");
        // One that was killed leaves it.
        _ = fs::remove_file(&socket);
        let address = format!("unix:path={}", socket.display());
        let mut command = herald.command("dbus-daemon");
        command.args(["--session", "--nofork", "--address", &address]);
        command.env("XDG_RUNTIME_DIR", herald.home()).env("GSETTINGS_BACKEND", "memory");
        let daemon = Process::spawn(command.stdout(Stdio::null()).stderr(Stdio::null()));
        eventually("the bus", || UnixStream::connect(&socket).ok());
        herald.set_env("DBUS_SESSION_BUS_ADDRESS", &address);
        Self { address, _daemon: daemon }
    }

    pub(crate) fn has_a_notification_server(&self) -> bool {
        let connection = self.connection().build().unwrap();
        let name = "org.freedesktop.Notifications".try_into().unwrap();
        DBusProxy::new(&connection).unwrap().name_has_owner(name).unwrap()
    }

    pub(crate) fn connection(&self) -> connection::Builder<'static> {
        connection::Builder::address(self.address.as_str()).unwrap()
    }
}
