//! How a relay refuses a request.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::ConsentStatus;

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub error: ProblemCode,
    pub message: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<String>,
    pub retry_after_seconds: Option<u64>,
    /// Of a consent that is already decided.
    pub status: Option<ConsentStatus>,
}

vocabulary! {
    /// What clients match on.
    ProblemCode {
        InvalidRequest = "invalid_request",
        ForbiddenFields = "forbidden_fields",
        ScopeNotAllowed = "scope_not_allowed",
        WrongCode = "wrong_code",
        Unauthorized = "unauthorized",
        WrongCredential = "wrong_credential",
        Forbidden = "forbidden",
        DeviceLimit = "device_limit",
        BadCode = "bad_code",
        NotRemovable = "not_removable",
        NotFound = "not_found",
        NotPaired = "not_paired",
        MethodNotAllowed = "method_not_allowed",
        RequestTimeout = "request_timeout",
        NameTaken = "name_taken",
        AlreadyDecided = "already_decided",
        Expired = "expired",
        TooLarge = "too_large",
        UnsupportedMediaType = "unsupported_media_type",
        UpgradeRequired = "upgrade_required",
        RateLimited = "rate_limited",
        DailyCap = "daily_cap",
        QueueFull = "queue_full",
        TooManyKeys = "too_many_keys",
        TooManyPhones = "too_many_phones",
        Internal = "internal",
        BudgetExhausted = "budget_exhausted",
        Unavailable = "unavailable",
    }
}

impl ProblemCode {
    pub fn status(&self) -> u16 {
        use ProblemCode::*;
        match self {
            InvalidRequest | ForbiddenFields | ScopeNotAllowed | WrongCode => 400,
            Unauthorized => 401,
            WrongCredential | Forbidden | DeviceLimit | BadCode | NotRemovable => 403,
            NotFound | NotPaired => 404,
            MethodNotAllowed => 405,
            RequestTimeout => 408,
            NameTaken | AlreadyDecided | TooManyPhones => 409,
            Expired => 410,
            TooLarge => 413,
            UnsupportedMediaType => 415,
            UpgradeRequired => 426,
            RateLimited | DailyCap | QueueFull | TooManyKeys => 429,
            Internal | Other(_) => 500,
            BudgetExhausted | Unavailable => 503,
        }
    }

    pub fn because(self, message: impl Into<String>) -> Problem {
        let (message, fields) = (message.into(), Vec::new());
        Problem { error: self, message, fields, retry_after_seconds: None, status: None }
    }
}

impl Problem {
    /// `rule` follows the field's name in a sentence.
    pub fn invalid(field: &str, rule: impl std::fmt::Display) -> Self {
        let problem = ProblemCode::InvalidRequest.because(format!("{field} {rule}"));
        Self { fields: vec![field.to_owned()], ..problem }
    }

    #[must_use]
    pub fn retry_after(self, wait: Duration) -> Self {
        Self { retry_after_seconds: Some(wait.as_secs_f64().ceil().max(1.0) as u64), ..self }
    }
}
