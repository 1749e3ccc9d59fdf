//! A failed call, in words that tell the agent what to do next. Clients match on how they begin.

use herald_api::operation::decode::Misfit;
use herald_client::{Error, Location};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Debug)]
pub(crate) enum Failure {
    /// The client no longer wants a result, so it gets none.
    Cancelled,
    /// `{"ok": false, "error": …}`, and whatever else helps.
    Reported(Value),
}

impl Failure {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self::Reported(json!({"ok": false, "error": message.into()}))
    }

    /// Adds something that helps.
    pub(crate) fn with(mut self, key: &str, value: impl Serialize) -> Self {
        if let Self::Reported(report) = &mut self {
            report[key] = json!(value);
        }
        self
    }

    pub(crate) fn into_message(self) -> String {
        let Self::Reported(report) = self else { return String::new() };
        report["error"].as_str().unwrap_or_default().to_owned()
    }

    pub(crate) fn of_client(error: Error, location: &Location) -> Self {
        let mut report = json!({"ok": false, "error": describe(&error, location)});
        match error {
            Error::Refused { error, .. } => {
                report["code"] = error.code.as_str().into();
                for (key, text) in [("field", error.field), ("hint", error.hint)] {
                    if let Some(text) = text {
                        report[key] = text.into();
                    }
                }
            }
            Error::NotRunning { hint, .. } => report["hint"] = hint.into(),
            _ => {}
        }
        Self::Reported(report)
    }
}

impl From<Misfit> for Failure {
    fn from(misfit: Misfit) -> Self {
        Self::new(match misfit {
            Misfit::Missing(field) => format!("Missing required argument '{field}'."),
            Misfit::Mistyped { field, expected } => {
                format!("Argument '{field}' must be {expected}.")
            }
            Misfit::Invalid { field, reason } => {
                format!("Argument '{field}' is not valid: {reason}.")
            }
        })
    }
}

impl From<herald_api::Error> for Failure {
    fn from(error: herald_api::Error) -> Self {
        Self::new(error.to_string())
    }
}

pub(crate) fn describe(error: &Error, location: &Location) -> String {
    let folder = location.folder().display();
    match error {
        Error::Refused { status: 401, .. } => {
            format!(
                "Herald rejected the token. Check the token file in {folder}, and any --token or \
                 HERALD_TOKEN."
            )
        }
        Error::Refused { status: 404, error, .. } if error.message == "not found" => {
            "Herald answered 404 for this request. The running Herald is older than this \
             herald-mcp; ask the person to upgrade and restart it."
                .to_owned()
        }
        Error::Refused { status: 501, error, .. } => {
            format!("The running Herald does not support this (501 {}).", error.message)
        }
        Error::Refused { status, error, .. } => {
            format!("Herald returned {status}: {}", error.message)
        }
        Error::Misconfigured { .. } => error.to_string(),
        _ => {
            let place = format!("support folder {folder}, port {}", location.port());
            let detail = if let Error::NotRunning { hint, .. } = error {
                hint.clone()
            } else {
                format!("{error}.")
            };
            format!("Herald is not running or not reachable ({place}). {detail}")
        }
    }
}
