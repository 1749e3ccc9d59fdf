//! What goes wrong.

use std::fmt::Display;
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use herald_api::relay::{Problem, ProblemCode};

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot listen on {address}: {source}. Give another address with --listen.")]
    Listen { address: SocketAddr, source: io::Error },
    #[error("cannot use {}: {source}. Check its owner and permissions, or give another --data-dir.", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("a relay is already serving {}. Several nodes need --database postgres://….", .0.display())]
    AlreadyRunning(PathBuf),
    #[error("no relay has run in {}. Give the --data-dir or --database that it serves.", .0.display())]
    NeverRun(PathBuf),
    #[error("cannot use the database: {0}")]
    Database(String),
    #[error("{name} must be at least {shortest} characters long. Unset it to have one made.")]
    WeakSecret { name: &'static str, shortest: usize },
    #[error("{} is empty. Restore it, or delete it to have a new one made.", .0.display())]
    EmptySecret(PathBuf),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

impl From<Problem> for StartError {
    fn from(problem: Problem) -> Self {
        Self::Database(problem.message)
    }
}

pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> StartError + use<> {
    let path = path.to_owned();
    move |source| StartError::File { path, source }
}

/// Rolls its transaction back. The cause is for the log: [`public`] keeps it from the caller.
pub(crate) fn internal(cause: impl Display) -> Problem {
    ProblemCode::Internal.because(cause.to_string())
}

pub(crate) fn is_internal(problem: &Problem) -> bool {
    problem.error == ProblemCode::Internal
}

pub(crate) fn public(problem: Problem) -> Problem {
    if !is_internal(&problem) {
        return problem;
    }
    tracing::error!("{}", problem.message);
    ProblemCode::Internal.because("The relay could not do that. Try again; its log says why.")
}

pub(crate) fn not_found(what: &str) -> Problem {
    ProblemCode::NotFound.because(format!("There is no such {what}."))
}

pub(crate) fn unauthorized() -> Problem {
    ProblemCode::Unauthorized.because(
        "Send 'Authorization: Bearer' with a credential of this relay that is not revoked.",
    )
}
