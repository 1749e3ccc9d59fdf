//! A scratch home with a screen and a session bus of its own, and a watch on that screen's pixels.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::support::{Herald, PATIENCE, Process, eventually};

const WIDTH: usize = 1280;
const HEIGHT: usize = 800;
const ROW: usize = 4 * WIDTH;
const BETWEEN_LOOKS: Duration = Duration::from_micros(100);
/// A picture that stays the same for this long is finished.
const STILL: Duration = Duration::from_millis(50);

pub(crate) struct Desktop {
    pub(crate) home: Herald,
    pub(super) bus_address: String,
    /// Xvfb's screen, which ends with its pixels.
    screen: File,
    /// The bytes of that file that are watched, and what they are with no banner.
    watched: Range<usize>,
    empty: Vec<u8>,
    is_narrowed: bool,
    _programs: [Process; 2],
    _folder: TempDir,
}

impl Desktop {
    pub(crate) fn new() -> Self {
        // In memory, so that writing pixels back does not slow Herald's own writes.
        let (mut home, folder) = (Herald::new(), tempfile::tempdir_in("/dev/shm").unwrap());
        let options =
            format!("-displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -nolisten tcp -nocursor -noreset");
        let mut xvfb = home.command("Xvfb");
        let (xvfb, display) =
            announcing(xvfb.args(options.split(' ')).arg("-fbdir").arg(folder.path()));
        let mut bus = home.command("dbus-daemon");
        let (bus, bus_address) = announcing(bus.args(["--session", "--nofork", "--print-address"]));
        home.set_env("DISPLAY", format!(":{display}"));
        home.set_env("DBUS_SESSION_BUS_ADDRESS", &bus_address);

        let screen = File::open(folder.path().join("Xvfb_screen0")).unwrap();
        let end = screen.metadata().unwrap().len() as usize;
        let watched = end - ROW * HEIGHT..end;
        let mut empty = vec![0; watched.len()];
        screen.read_exact_at(&mut empty, watched.start as u64).unwrap();
        let (_programs, _folder) = ([xvfb, bus], folder);
        Self { home, bus_address, screen, watched, empty, is_narrowed: false, _programs, _folder }
    }

    /// From the start of `send`, which must not wait, to the last change on the screen.
    ///
    /// The first time is too long: it finds the banner's rows, so that later looks are cheap.
    pub(crate) fn time_banner<T>(&mut self, send: impl FnOnce() -> T) -> (Duration, T) {
        let (mut picture, mut latest) = (self.empty.clone(), self.empty.clone());
        let (mut changed, began) = (None, Instant::now());
        let sent = send();
        let took = loop {
            self.look(&mut latest);
            let now = began.elapsed();
            match changed {
                _ if latest != picture => {
                    picture.copy_from_slice(&latest);
                    changed = Some(now);
                }
                Some(at) if now > at + STILL => break at,
                _ => thread::sleep(BETWEEN_LOOKS),
            }
            assert!(now < PATIENCE, "no banner came to rest");
        };
        if !self.is_narrowed {
            self.narrow_to(&picture);
        }
        (took, sent)
    }

    pub(crate) fn wait_until_empty(&self) {
        let mut picture = self.empty.clone();
        eventually("the banner to go", || {
            self.look(&mut picture);
            (picture == self.empty).then_some(())
        });
    }

    fn narrow_to(&mut self, banner: &[u8]) {
        let rows = banner.chunks(ROW).zip(self.empty.chunks(ROW)).enumerate();
        let drawn: Vec<_> = rows.filter(|(_, (now, was))| now != was).map(|(row, _)| row).collect();
        let bytes = drawn[0] * ROW..(drawn[drawn.len() - 1] + 1) * ROW;
        self.watched = self.watched.start + bytes.start..self.watched.start + bytes.end;
        self.empty = self.empty[bytes].to_vec();
        self.is_narrowed = true;
    }

    fn look(&self, picture: &mut [u8]) {
        self.screen.read_exact_at(picture, self.watched.start as u64).unwrap();
    }
}

/// Starts a server, and waits for the line in which it says where it is.
fn announcing(command: &mut Command) -> (Process, String) {
    let mut server = Process::spawn(command.stdout(Stdio::piped()).stderr(Stdio::null()));
    let mut line = String::new();
    BufReader::new(server.child().stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    (server, line.trim().to_owned())
}
