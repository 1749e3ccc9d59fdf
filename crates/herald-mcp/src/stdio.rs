//! One message to a line. Standard output carries nothing else.

use std::io::{self, BufRead, Read, Write};
use std::thread;

use serde_json::Value;
use tokio::sync::mpsc;

/// Room for the largest request that the daemon takes, however it is escaped.
pub(crate) const LONGEST_LINE: usize = 8 << 20;

pub(crate) enum Line {
    Whole(Vec<u8>),
    TooLong,
}

/// The lines of standard input, the last one with or without its line break.
pub(crate) fn lines() -> io::Result<mpsc::Receiver<Line>> {
    let (sender, lines) = mpsc::channel(1);
    thread::Builder::new().name("stdin".to_owned()).spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(line)) = read_line(&mut input)
            && sender.blocking_send(line).is_ok()
        {}
    })?;
    Ok(lines)
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut line = Vec::new();
    input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Line::TooLong));
    }
    Ok((!line.is_empty()).then_some(Line::Whole(line)))
}

pub(crate) fn send(message: &Value) {
    let mut output = io::stdout().lock();
    if let Err(error) =
        output.write_all(format!("{message}\n").as_bytes()).and_then(|()| output.flush())
    {
        tracing::debug!("the client no longer reads: {error}");
    }
}

/// Resolves when the other end of standard output is closed, as it is when a client crashes.
#[cfg(unix)]
pub(crate) fn output_closed() -> io::Result<impl Future<Output = ()>> {
    use rustix::event::{PollFd, PollFlags, poll};

    let (closed, on_closing) = tokio::sync::oneshot::channel();
    thread::Builder::new().name("stdout".to_owned()).spawn(move || {
        let output = io::stdout();
        // Asked for no event, `poll` reports only errors and hang-ups.
        let mut watched = [PollFd::new(&output, PollFlags::empty())];
        _ = rustix::io::retry_on_intr(|| poll(&mut watched, None));
        if watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
            _ = closed.send(());
        }
    })?;
    Ok(async {
        if on_closing.await.is_err() {
            std::future::pending().await
        }
    })
}

#[cfg(not(unix))]
pub(crate) fn output_closed() -> io::Result<impl Future<Output = ()>> {
    Ok(std::future::pending())
}
