//! Why a call was not sent.

use herald_api::{CallOutcome, CallResult, Error, ErrorCode};

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub outcome: CallOutcome,
    pub reason: String,
    pub retry_after_seconds: Option<f64>,
}

impl Refusal {
    pub fn new(outcome: CallOutcome, reason: impl Into<String>) -> Self {
        Self { outcome, reason: reason.into(), retry_after_seconds: None }
    }

    pub(crate) fn arguments(reason: impl Into<String>) -> Self {
        Self::new(CallOutcome::InvalidArguments, reason)
    }

    pub fn too_fast(reason: impl Into<String>, wait: std::time::Duration) -> Self {
        let retry_after_seconds = Some(wait.as_secs_f64().ceil());
        Self { retry_after_seconds, ..Self::new(CallOutcome::RateLimited, reason) }
    }
}

impl From<Refusal> for CallResult {
    fn from(refusal: Refusal) -> Self {
        let mut result = Self::new(false, refusal.outcome);
        result.error = Some(refusal.reason);
        result.retry_after_seconds = refusal.retry_after_seconds;
        result
    }
}

/// For a test, which has no result to carry it.
impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::new(ErrorCode::InvalidField, refusal.reason).with_field("args")
    }
}

/// For a failure of Herald's own, before anything was sent.
impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::new(CallOutcome::Blocked, error.to_string())
    }
}
