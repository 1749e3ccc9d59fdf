//! How a command fails: what it prints, and its exit status.

use std::io;
use std::process::ExitCode;

use clap::error::ErrorKind;
use herald_api::QuestionState;

use crate::output::{print, print_json, warn};

#[derive(Debug)]
pub(crate) enum Failure {
    Usage(String),
    /// The request is at fault, whether this program or the daemon found it so.
    Refused(Box<herald_api::Error>),
    NotRunning(String),
    Unreachable(String),
    Unanswered(QuestionState),
    Interrupted,
    /// All has been said already, as by a command that `herald run` ran.
    Exited(u8),
    Other(String),
}

impl Failure {
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    /// The argument parser also stops for `--help` and `--version`, which are no failure.
    pub(crate) fn of_arguments(error: &clap::Error) -> Result<(), Self> {
        let text = error.to_string();
        match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => print(text.trim_end()),
            ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
                Err(Self::usage(format!("a command is needed\n\n{}\n", text.trim_end())))
            }
            _ => {
                let advice = text
                    .split("\n\n")
                    .filter(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
                Err(Self::usage(
                    advice.collect::<Vec<_>>().join("\n").trim_start_matches("error: "),
                ))
            }
        }
    }

    pub(crate) fn report(self, program: &str) -> ExitCode {
        let (status, message) = match self {
            Self::Usage(message) => (1, format!("{program}: {message}\nTry '{program} --help'.")),
            Self::Refused(error) => {
                if let Err(unprinted) = print_json(&error) {
                    return unprinted.report(program);
                }
                if error.code != herald_api::ErrorCode::Unauthorized {
                    return ExitCode::FAILURE;
                }
                (1, format!("{program}: unauthorized (check the token file or --token)"))
            }
            Self::Other(message) => (1, format!("{program}: {message}")),
            Self::NotRunning(message) => (2, message),
            Self::Unreachable(cause) => (2, format!("{program}: {cause}")),
            Self::Unanswered(state) => {
                (3, format!("{program}: the question ended without an answer ({state})"))
            }
            Self::Exited(status) => return ExitCode::from(status),
            Self::Interrupted => return ExitCode::from(130),
        };
        #[cfg(windows)]
        crate::console::alert_if_closed(&message);
        warn(message);
        ExitCode::from(status)
    }
}

impl From<herald_client::Error> for Failure {
    fn from(error: herald_client::Error) -> Self {
        use herald_client::Error;
        match error {
            Error::NotRunning { .. } => Self::NotRunning(error.to_string()),
            Error::Refused { error, .. } => Self::Refused(error),
            Error::Misconfigured { problem, .. } => Self::Usage(problem),
            other => Self::Unreachable(other.to_string()),
        }
    }
}

impl From<herald_api::Error> for Failure {
    fn from(error: herald_api::Error) -> Self {
        Self::Refused(Box::new(error))
    }
}

impl From<herald_daemon::StartError> for Failure {
    fn from(error: herald_daemon::StartError) -> Self {
        Self::Other(error.to_string())
    }
}

impl From<herald_daemon::backup::BackupError> for Failure {
    fn from(error: herald_daemon::backup::BackupError) -> Self {
        Self::Other(error.to_string())
    }
}

impl From<herald_relay::StartError> for Failure {
    fn from(error: herald_relay::StartError) -> Self {
        Self::Other(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Other(error.to_string())
    }
}
