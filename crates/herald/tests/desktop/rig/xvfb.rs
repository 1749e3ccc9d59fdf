//! X11: Xvfb under openbox, worked by xdotool.

use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use rustix::process::Signal;
use tempfile::TempDir;

use super::session::{RECORD_KEYS, isolated};
use super::{HEIGHT, Session, WIDTH, attempt, run, start};
use crate::support::{Process, eventually};

pub(crate) struct Xvfb {
    /// The server first.
    programs: Vec<Process>,
    display: String,
    folder: TempDir,
}

impl Xvfb {
    /// A server with no window manager and no windows. It picks a free display if given none.
    pub(crate) fn bare(display: Option<&str>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let options = format!("-screen 0 {WIDTH}x{HEIGHT}x24 -displayfd 1 -nolisten tcp -noreset");
        let options = options.split(' ');
        let mut server = Process::spawn(
            isolated("Xvfb", folder.path())
                .args(display)
                .args(options)
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.child().stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { programs: vec![server], display: format!(":{}", number.trim()), folder }
    }

    /// Runs a command line whose words hold no spaces.
    pub(crate) fn run(&self, line: &str) -> String {
        let mut words = line.split(' ');
        run(self.command(words.next().unwrap()).args(words))
    }

    pub(crate) fn set_layout(&self, options: &str) {
        // The first key makes xdotool's keyboard the current one, which undoes an earlier layout.
        self.press(&["Shift_L"]);
        self.run(&format!("setxkbmap {options}"));
    }

    pub(crate) fn stop(&mut self) {
        // Unlike a kill, this lets the server remove its socket.
        self.programs.truncate(1);
        if let Some(server) = self.programs.pop() {
            server.end(Signal::TERM);
        }
    }
}

impl Session for Xvfb {
    fn start() -> Self {
        let mut xvfb = Self::bare(None);
        let manager = start(xvfb.command("openbox").args(["--startup", "touch managed"]));
        xvfb.programs.push(manager);
        eventually("openbox", || xvfb.folder().join("managed").exists().then_some(()));

        let terminal =
            start(xvfb.command("xterm").args(["-geometry", "60x20+0+300", "-e"]).args(RECORD_KEYS));
        xvfb.programs.push(terminal);
        eventually("xterm to have the keyboard", || {
            xvfb.typed_in_terminal()?;
            attempt(xvfb.command("xdotool").arg("getactivewindow"))
        });
        // Away from the terminal, which would otherwise get keys even with no window focused.
        xvfb.move_pointer(500, 10);
        xvfb
    }

    fn folder(&self) -> &Path {
        self.folder.path()
    }

    fn variables(&self) -> Vec<(&'static str, OsString)> {
        vec![("DISPLAY", self.display.clone().into())]
    }

    fn move_pointer(&self, x: i32, y: i32) {
        self.run(&format!("xdotool mousemove {x} {y}"));
    }

    fn click(&self) {
        self.run("xdotool click --delay 0 1");
    }

    fn scroll(&self, notches: i32) {
        let button = if notches < 0 { 4 } else { 5 };
        self.run(&format!("xdotool click --delay 0 --repeat {} {button}", notches.abs()));
    }

    fn type_text(&self, text: &str) {
        run(self.command("xdotool").args(["type", "--", text]));
    }

    fn press(&self, keys: &[&str]) {
        run(self.command("xdotool").arg("key").args(keys));
    }

    fn copy(&self, text: &str) -> Process {
        fs::write(self.folder().join("copied"), text).unwrap();
        start(self.command("xclip").args(["-quiet", "-selection", "clipboard", "copied"]))
    }

    fn clipboard(&self) -> Option<String> {
        let text = attempt(self.command("xclip").args(["-out", "-selection", "clipboard"]));
        String::from_utf8(text?).ok()
    }

    fn use_international_layout(&self) {
        self.set_layout("us -variant intl -option compose:menu");
    }

    fn banner_has_keyboard(&self) -> bool {
        let name = attempt(self.command("xdotool").args(["getwindowfocus", "-f", "getwindowname"]));
        name.is_some_and(|name| name == b"Herald\n")
    }

    fn photograph(&self) -> Vec<u8> {
        let options = "-silent -window root -depth 8 ppm:-".split(' ');
        attempt(self.command("import").args(options)).unwrap()
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        self.stop();
    }
}
