//! Window systems with no screen.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use nix::unistd::geteuid;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, WindowClass};
use x11rb::rust_connection::RustConnection;

use super::{Rig, eventually};

const NOBODY: u32 = 65534;

impl Rig {
    /// Returns the server's process.
    pub(crate) fn start_xvfb(&mut self) -> u32 {
        self.start_xvfb_with(&[])
    }

    pub(crate) fn start_xvfb_with(&mut self, options: &[&str]) -> u32 {
        let mut command = self.command("Xvfb -screen 0 800x600x24 -displayfd 1 -noreset");
        let server =
            self.spawn(command.args(["-nolisten", "tcp"]).args(options).stdout(Stdio::piped()));
        let (pid, mut number) = (server.id(), String::new());
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        self.set("DISPLAY", format!(":{}", number.trim()));
        pid
    }

    pub(crate) fn start_openbox(&mut self) {
        self.start_xvfb();
        self.spawn(self.command("openbox --startup").arg("touch managed"));
        eventually("openbox", || self.path("managed").exists());
    }

    /// A window that bypasses the window manager. It lasts as long as the connection.
    pub(crate) fn show_overlay(&self, width: u16, height: u16) -> RustConnection {
        let (connection, screen) = RustConnection::connect(Some(self.get("DISPLAY"))).unwrap();
        let (root, id) = (connection.setup().roots[screen].root, connection.generate_id().unwrap());
        let (class, bypass) =
            (WindowClass::INPUT_OUTPUT, CreateWindowAux::new().override_redirect(1));
        connection.create_window(0, id, root, 0, 0, width, height, 0, class, 0, &bypass).unwrap();
        connection.map_window(id).unwrap().check().unwrap();
        connection
    }

    pub(crate) fn start_sway(&mut self) {
        fs::write(self.path("config"), "xwayland disable\nswaybg_command -\n").unwrap();
        let mut command = self.command("sway --config config");
        command.env("WLR_BACKENDS", "headless").env("WLR_RENDERER", "pixman");
        command.env("WLR_LIBINPUT_NO_DEVICES", "1");
        let mut user = geteuid().as_raw();
        if user == 0 {
            // Sway refuses to run as root.
            user = NOBODY;
            chown(self.path(""), Some(user), Some(user)).unwrap();
            command.uid(user).gid(user);
        }
        let pid = self.spawn(&mut command).id();
        self.set("WAYLAND_DISPLAY", "wayland-1");
        self.set("SWAYSOCK", self.path(format!("sway-ipc.{user}.{pid}.sock")));
        eventually("sway", || self.attempt("swaymsg -t get_version").is_some());
    }
}
