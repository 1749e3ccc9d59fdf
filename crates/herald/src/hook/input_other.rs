//! Standard input with a deadline, where only a thread can give it one.

use std::io::{self, Read};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

pub(super) fn within(
    patience: Duration,
    read: fn(&mut dyn Read) -> io::Result<Vec<u8>>,
) -> Option<Vec<u8>> {
    let (finished, input) = mpsc::channel();
    thread::Builder::new().spawn(move || _ = finished.send(read(&mut io::stdin().lock()))).ok()?;
    input.recv_timeout(patience).ok()?.ok()
}
