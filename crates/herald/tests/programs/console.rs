//! One `herald` command on a pseudo-terminal, for a test to read and to type at.

use std::fs::File;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use rustix::pty::{self, OpenptFlags};

use crate::support::{HERALD, Herald, Process, eventually};

pub(crate) struct Console {
    keyboard: File,
    screen: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
    command: Process,
}

impl Console {
    pub(crate) fn running(herald: &Herald, words: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = File::from(pty::openpt(flags).unwrap());
        pty::unlockpt(&keyboard).unwrap();
        let device = File::from(pty::ioctl_tiocgptpeer(&keyboard, flags).unwrap());
        let [input, output] = [(); 2].map(|()| device.try_clone().unwrap());
        let mut command = herald.command("setsid");
        command.args(["--ctty", HERALD]).args(words.split(' '));
        let command = Process::spawn(command.stdin(input).stdout(output).stderr(device));

        let screen = Arc::new(Mutex::new(Vec::new()));
        let (mut output, printed) = (keyboard.try_clone().unwrap(), screen.clone());
        let reader = thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut chunk) {
                printed.lock().unwrap().extend(&chunk[..length]);
            }
        });
        Self { keyboard, screen, reader, command }
    }

    pub(crate) fn wait_for(&self, text: &str) {
        let is_shown = || String::from_utf8_lossy(&self.screen.lock().unwrap()).contains(text);
        eventually(text, || is_shown().then_some(()));
    }

    /// Waits until the terminal has stopped showing what is typed.
    pub(crate) fn type_secret(&mut self, herald: &Herald, secret: &str) {
        eventually("the echo to stop", || {
            let mut stty = herald.command("stty");
            let modes = stty.arg("-a").stdin(self.keyboard.try_clone().unwrap()).output().unwrap();
            let modes = String::from_utf8(modes.stdout).unwrap();
            modes.split_whitespace().any(|mode| mode == "-echo").then_some(())
        });
        self.press(&format!("{secret}\n"));
    }

    pub(crate) fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// The exit status, and all that was shown.
    pub(crate) fn finish(self) -> (Option<i32>, String) {
        let status = self.command.finish().status;
        self.reader.join().unwrap();
        let screen = self.screen.lock().unwrap();
        (status.code(), String::from_utf8_lossy(&screen).replace('\r', ""))
    }
}
