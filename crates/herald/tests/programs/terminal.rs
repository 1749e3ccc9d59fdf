//! A daemon on a pseudo-terminal, where a test can answer as the person does.

use std::fs::File;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

use rustix::pty::{self, OpenptFlags};

use crate::support::{HERALD, Herald, Process, eventually};

pub(crate) struct Terminal {
    keyboard: File,
    screen: Arc<Mutex<Vec<u8>>>,
    daemon: Process,
}

impl Terminal {
    pub(crate) fn serving(herald: &Herald) -> Self {
        let controller =
            pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::unlockpt(&controller).unwrap();
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let device = File::from(pty::ioctl_tiocgptpeer(&controller, flags).unwrap());
        let mut serve = herald.command("setsid");
        serve.args(["--ctty", HERALD, "serve", "--port", "0"]);
        let daemon = Process::spawn(
            serve
                .stdin(device.try_clone().unwrap())
                .stdout(device.try_clone().unwrap())
                .stderr(device),
        );

        let keyboard = File::from(controller);
        let screen = Arc::new(Mutex::new(Vec::new()));
        let (mut output, printed) = (keyboard.try_clone().unwrap(), screen.clone());
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut chunk) {
                printed.lock().unwrap().extend(&chunk[..length]);
            }
        });
        herald.wait_until_healthy();
        Self { keyboard, screen, daemon }
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.screen.lock().unwrap()).into_owned()
    }

    /// Types the number of the last banner with this title, and then `words`.
    pub(crate) fn answer(&mut self, title: &str, words: &str) {
        let number = eventually("the banner to be printed", || {
            let text = self.text();
            let before_title = &text[..text.rfind(title)?];
            let number = before_title.rsplit_once("\n[")?.1.split_once(']')?.0;
            Some(number.to_owned())
        });
        self.type_line(&format!("{number} {words}"));
    }

    pub(crate) fn type_line(&mut self, line: &str) {
        writeln!(self.keyboard, "{line}").unwrap();
    }

    pub(crate) fn press_ctrl_c(mut self) -> std::process::ExitStatus {
        self.keyboard.write_all(b"\x03").unwrap();
        self.daemon.finish().status
    }
}
