//! What the tests need of a window system.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::Process;

pub(crate) const WIDTH: i32 = 1000;
pub(crate) const HEIGHT: i32 = 700;

/// What runs in the terminal window that stands for the person's own work.
pub(super) const RECORD_KEYS: [&str; 3] = ["sh", "-c", "stty -icanon; exec cat >typed"];

/// A private desktop, with a terminal window that has the keyboard.
pub(crate) trait Session {
    fn start() -> Self;

    /// A scratch folder, which is also the working directory of [`Session::command`].
    fn folder(&self) -> &Path;

    /// The variables that lead a program to this desktop.
    fn variables(&self) -> Vec<(&'static str, OsString)>;

    fn move_pointer(&self, x: i32, y: i32);

    fn click(&self);

    /// Turns the wheel; downwards if positive.
    fn scroll(&self, notches: i32);

    fn type_text(&self, text: &str);

    /// Presses keys in turn, each named by its keysym, as in `Return` or `ctrl+v`.
    fn press(&self, keys: &[&str]);

    /// The clipboard holds `text` for as long as the returned program runs.
    fn copy(&self, text: &str) -> Process;

    fn clipboard(&self) -> Option<String>;

    /// Makes dead keys and Compose available to [`Session::press`].
    fn use_international_layout(&self);

    fn banner_has_keyboard(&self) -> bool;

    /// The whole screen as a binary PPM file.
    fn photograph(&self) -> Vec<u8>;

    fn color_at(&self, (x, y): (i32, i32)) -> [u8; 3] {
        let photograph = self.photograph();
        let pixels = &photograph[photograph.len() - 3 * (WIDTH * HEIGHT) as usize..];
        pixels.as_chunks().0[(y * WIDTH + x) as usize]
    }

    /// A command that sees this desktop, and nothing of the one that the tests were run from.
    fn command(&self, program: &str) -> Command {
        let mut command = isolated(program, self.folder());
        command.envs(self.variables());
        command
    }

    /// Everything that has been typed into the terminal window.
    fn typed_in_terminal(&self) -> Option<String> {
        fs::read_to_string(self.folder().join("typed")).ok()
    }
}

pub(super) fn isolated(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    command.env("HOME", folder).env("LANG", "C.UTF-8").current_dir(folder).stdin(Stdio::null());
    command
}
