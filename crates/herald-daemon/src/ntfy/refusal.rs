//! Errors in ntfy's shape, under its numbers.

use std::fmt::Display;

use herald_api::{Error, ErrorCode};
use serde_json::json;

use crate::http::{self, Response};

pub(super) const EMAIL: u32 = 40001;
pub(super) const DELAY_UNREADABLE: u32 = 40004;
pub(super) const DELAY_TOO_SHORT: u32 = 40005;
pub(super) const DELAY_TOO_LONG: u32 = 40006;
pub(super) const PRIORITY: u32 = 40007;
pub(super) const TOPIC: u32 = 40009;
pub(super) const NOT_TEXT: u32 = 40011;
pub(super) const ATTACH: u32 = 40013;
pub(super) const UPLOAD: u32 = 40014;
pub(super) const ACTIONS: u32 = 40018;
pub(super) const ICON: u32 = 40021;
pub(super) const JSON: u32 = 40024;
pub(super) const CALL: u32 = 40032;
pub(super) const TEMPLATE: u32 = 40047;
pub(super) const SEQUENCE_ID: u32 = 40049;

#[derive(Debug)]
pub(super) struct Refusal {
    pub(super) code: u32,
    error: Error,
}

impl Refusal {
    /// `remedy` says what the field should have been.
    pub(super) fn new(code: u32, field: &str, remedy: impl Display) -> Self {
        Self { code, error: Error::worded(field, format!("invalid {field}: {remedy}")) }
    }

    pub(super) fn into_response(self) -> Response {
        let Self { code, error } = self;
        let wording =
            json!({"code": code, "http": error.code.status(), "error": error.to_string()});
        http::failure_worded(&error, &wording)
    }
}

/// ntfy's first number for each status is its general one, except that 40001 is about e-mail.
impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = u32::from(error.code.status());
        let is_bad_request = status == u32::from(ErrorCode::InvalidField.status());
        Self { code: status * 100 + u32::from(!is_bad_request), error }
    }
}
