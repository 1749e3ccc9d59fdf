//! Wayland: headless sway, worked by a virtual pointer and wtype.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};

use rustix::process::geteuid;
use serde_json::Value;
use tempfile::TempDir;

use super::session::{RECORD_KEYS, isolated};
use super::virtual_devices::VirtualDevices;
use super::{HEIGHT, Session, WIDTH, attempt, run, start};
use crate::support::{Process, eventually};

const NOBODY: u32 = 65534;

const CONFIG: &str = "\
xwayland disable
swaybg_command -
";

pub(crate) struct Sway {
    /// The compositor first.
    programs: Vec<Process>,
    pub(crate) devices: VirtualDevices,
    control_socket: PathBuf,
    folder: TempDir,
}

impl Sway {
    /// The right half of this desktop is a monitor that is really a window on `host`. Closing that
    /// unplugs it, which cannot be done to a headless output before sway 1.8.
    pub(crate) fn with_monitor_on(host: &Self) -> Self {
        host.order("default_border none");
        let sway = Self::launch(Some(host));
        sway.share_desktop_with("WL-1", 1);
        sway
    }

    /// Leaves the main monitor the left half of the desktop, and gives `output` the right.
    pub(crate) fn share_desktop_with(&self, output: &str, scale: i32) {
        for (output, x, scale) in [("HEADLESS-1", 0, 1), (output, WIDTH / 2, scale)] {
            let size = format!("{}x{}", WIDTH / 2 * scale, HEIGHT * scale);
            self.order(&format!("output {output} resolution {size} scale {scale} position {x} 0"));
        }
    }

    /// Sends one of sway's own commands.
    pub(crate) fn order(&self, command: &str) {
        run(self.command("swaymsg").args(["--", command]));
    }

    pub(crate) fn query(&self, subject: &str) -> Value {
        serde_json::from_str(&run(self.command("swaymsg").args(["-t", subject]))).unwrap()
    }

    pub(crate) fn stop(&mut self) {
        while self.programs.pop().is_some() {}
    }

    fn launch(host: Option<&Self>) -> Self {
        // Under /tmp, where another user can reach it and socket paths stay short.
        let folder = tempfile::tempdir_in("/tmp").unwrap();
        let config = format!("{CONFIG}output * resolution {WIDTH}x{HEIGHT}\n");
        fs::write(folder.path().join("config"), config).unwrap();
        let mut command = isolated("sway", folder.path());
        command.args(["--config", "config"]).env("XDG_RUNTIME_DIR", folder.path());
        command.env("WLR_BACKENDS", "headless").env("WLR_RENDERER", "pixman");
        command.env("WLR_LIBINPUT_NO_DEVICES", "1");
        if let Some(host) = host {
            command.env("WLR_BACKENDS", "headless,wayland");
            command.env("WAYLAND_DISPLAY", host.folder().join("wayland-1"));
        }
        if geteuid().is_root() {
            // Sway refuses to run as root.
            chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
            command.uid(NOBODY).gid(NOBODY);
        }
        let programs = vec![start(&mut command)];
        let control_socket = eventually("sway", || {
            let mut files = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path());
            files.find(|path| path.extension().is_some_and(|extension| extension == "sock"))
        });
        let devices = VirtualDevices::connect(&folder.path().join("wayland-1"));
        let mut sway = Self { programs, devices, control_socket, folder };

        // A seat has a keyboard only while some wtype runs.
        let keyboard = start(sway.command("wtype").args(["-s", "600000"]));
        let terminal = start(sway.command("foot").args(RECORD_KEYS));
        sway.programs.extend([keyboard, terminal]);
        eventually("foot to have the keyboard", || {
            sway.typed_in_terminal()?;
            let is_ready = sway.query("get_tree").to_string().contains(r#""app_id":"foot""#)
                && sway.query("get_inputs").to_string().contains(r#""type":"keyboard""#);
            is_ready.then_some(())
        });
        sway.move_pointer(10, 10);
        sway
    }
}

impl Session for Sway {
    fn start() -> Self {
        Self::launch(None)
    }

    fn folder(&self) -> &Path {
        self.folder.path()
    }

    fn variables(&self) -> Vec<(&'static str, OsString)> {
        vec![
            ("WAYLAND_DISPLAY", "wayland-1".into()),
            ("XDG_RUNTIME_DIR", self.folder().into()),
            ("SWAYSOCK", self.control_socket.clone().into()),
        ]
    }

    fn move_pointer(&self, x: i32, y: i32) {
        self.devices
            .move_pointer([x, y].map(i32::unsigned_abs), [WIDTH, HEIGHT].map(i32::unsigned_abs));
    }

    fn click(&self) {
        self.devices.click();
    }

    fn scroll(&self, notches: i32) {
        self.devices.scroll(notches);
    }

    fn type_text(&self, text: &str) {
        run(self.command("wtype").args(["--", text]));
    }

    fn press(&self, keys: &[&str]) {
        let arguments = keys.iter().flat_map(|key| match key.split_once('+') {
            Some((modifier, key)) => vec!["-M", modifier, "-k", key, "-m", modifier],
            None => vec!["-k", key],
        });
        run(self.command("wtype").args(arguments));
    }

    fn copy(&self, text: &str) -> Process {
        start(self.command("wl-copy").args(["--foreground", "--", text]))
    }

    fn clipboard(&self) -> Option<String> {
        String::from_utf8(attempt(self.command("wl-paste").arg("--no-newline"))?).ok()
    }

    /// wtype brings a keymap with whichever keys it is asked for.
    fn use_international_layout(&self) {}

    /// Sway names the focused window, and none while a layer surface has the keyboard.
    fn banner_has_keyboard(&self) -> bool {
        self.query("get_seats")[0]["focus"] == 0
    }

    fn photograph(&self) -> Vec<u8> {
        attempt(self.command("grim").args(["-t", "ppm", "-"])).unwrap()
    }
}

impl Drop for Sway {
    fn drop(&mut self) {
        self.stop();
    }
}
