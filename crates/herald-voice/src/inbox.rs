//! Reads the daemon's lines while the worker is busy speaking.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::{process, thread};

use crate::kokoro::Stop;
use crate::protocol::{Line, Malformed, Request};

/// A line that is owed an answer. It counts as in progress until it is dropped.
pub(crate) struct Job {
    pub(crate) request: Result<Request, Malformed>,
    pub(crate) stop: Arc<Stop>,
}

/// Ends the process when standard input ends: nobody is left to hear what is being synthesised.
pub(crate) fn open() -> Receiver<Job> {
    let (sender, jobs) = mpsc::channel();
    thread::spawn(move || {
        forward(io::stdin().lock(), &sender);
        process::exit(0);
    });
    jobs
}

fn forward(input: impl BufRead, jobs: &Sender<Job>) {
    let mut unstopped: VecDeque<Weak<Stop>> = VecDeque::new();
    for line in input.split(b'\n').map_while(Result::ok) {
        unstopped.retain(|stop| stop.strong_count() > 0);
        let request = match Line::parse(&line) {
            Ok(Line::Speak(request)) => Ok(request),
            Err(malformed) => Err(malformed),
            Ok(Line::Stop) => {
                if let Some(stop) = unstopped.pop_front().and_then(|stop| stop.upgrade()) {
                    stop.request();
                }
                continue;
            }
        };
        let stop = Arc::default();
        if request.is_ok() {
            unstopped.push_back(Arc::downgrade(&stop));
        }
        if jobs.send(Job { request, stop }).is_err() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPEAK: &str = r#"{"text":"Hi."}"#;
    const STOP: &str = r#"{"stop":true}"#;

    fn stopped(lines: &[&str]) -> Vec<bool> {
        let (sender, jobs) = mpsc::channel();
        forward(lines.join("\n").as_bytes(), &sender);
        jobs.try_iter().map(|job| job.stop.check().is_err()).collect()
    }

    #[test]
    fn a_stop_ends_the_oldest_request_that_is_still_wanted() {
        assert_eq!(stopped(&[STOP, SPEAK]), [false]);
        assert_eq!(stopped(&[SPEAK, SPEAK, STOP]), [true, false]);
        assert_eq!(stopped(&[SPEAK, STOP, SPEAK, STOP, STOP, SPEAK]), [true, true, false]);
        assert_eq!(stopped(&["?", SPEAK, STOP]), [false, true]);
    }
}
