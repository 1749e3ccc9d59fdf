//! The way to the one thread that decides and writes.

#[cfg_attr(target_os = "linux", path = "alarm_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "alarm_other.rs")]
mod alarm;
mod chores;
mod worker;

use std::path::PathBuf;
use std::sync::mpsc;

use herald_api::{Error, ErrorCode};
use herald_core::{Center, Input, Now, Outcome};
use tokio::sync::oneshot;

pub(crate) use worker::Worker;

use crate::store::Database;

type Verdict = Result<Outcome, Error>;
type Write = Box<dyn FnOnce(&Database) -> rusqlite::Result<()> + Send>;
type Inspection = Box<dyn FnOnce(&Center, &Now) + Send>;

enum Job {
    Apply(Input, Option<oneshot::Sender<Verdict>>),
    /// A change to stored data that the core holds nothing of.
    Write(Write, oneshot::Sender<Verdict>),
    Inspect(Inspection),
    /// Deletes a shelved file, unless something uses it.
    Release(PathBuf),
    Stop,
}

#[derive(Clone)]
pub(crate) struct Engine {
    jobs: mpsc::Sender<Job>,
}

/// The worker's end of an [`Engine`].
pub(crate) struct Jobs(mpsc::Receiver<Job>);

impl Engine {
    pub(crate) fn new() -> (Self, Jobs) {
        let (sender, receiver) = mpsc::channel();
        (Self { jobs: sender }, Jobs(receiver))
    }

    /// Resolves when whatever the input changed is on disk.
    pub(crate) async fn apply(&self, input: Input) -> Verdict {
        let (caller, verdict) = oneshot::channel();
        self.send(Job::Apply(input, Some(caller)));
        verdict.await.unwrap_or_else(|_| Err(stopping()))
    }

    /// For an input that nobody waits on.
    pub(crate) fn tell(&self, input: Input) {
        self.send(Job::Apply(input, None));
    }

    /// Runs `write` in the next transaction, unless its caller has gone by then.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        write: impl FnOnce(&Database) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        let ((caller, verdict), (writer, written)) = (oneshot::channel(), oneshot::channel());
        let write = move |database: &Database| {
            if !writer.is_closed() {
                _ = writer.send(write(database)?);
            }
            Ok(())
        };
        self.send(Job::Write(Box::new(write), caller));
        verdict.await.map_err(|_| stopping())??;
        written.await.map_err(|_| stopping())
    }

    /// Reads the live state at a moment when all of it is on disk.
    pub(crate) async fn inspect<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Center, &Now) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let (caller, finding) = oneshot::channel();
        self.send(Job::Inspect(Box::new(|center, now| _ = caller.send(read(center, now)))));
        finding.await.map_err(|_| stopping())
    }

    pub(crate) fn release(&self, file: PathBuf) {
        self.send(Job::Release(file));
    }

    /// Ends the worker once it has done every job sent before.
    pub(crate) fn stop(&self) {
        self.send(Job::Stop);
    }

    fn send(&self, job: Job) {
        // With the worker gone the job is dropped, which is how its caller learns of it.
        _ = self.jobs.send(job);
    }
}

pub(crate) fn stopping() -> Error {
    Error::new(ErrorCode::Unavailable, "Herald is stopping")
        .with_hint("Call again when it is back.")
}
