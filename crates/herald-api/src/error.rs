//! The one shape of failure that reaches HTTP, MCP and the command line.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// Why a call was refused.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Error {
    /// What went wrong, for people.
    #[serde(rename = "error")]
    pub message: String,
    /// What went wrong, for programs.
    #[serde(default = "ErrorCode::unstated")]
    pub code: ErrorCode,
    /// The path of the field at fault.
    pub field: Option<String>,
    /// What to do about it.
    pub hint: Option<String>,
}

vocabulary! {
    /// The stable name of a kind of failure.
    ErrorCode {
        InvalidJson = "invalid_json",
        MissingField = "missing_field",
        InvalidField = "invalid_field",
        /// Something outside Herald, such as a client's settings, could not be set up.
        SetupFailed = "setup_failed",
        HeadersTooLarge = "headers_too_large",
        Unauthorized = "unauthorized",
        Forbidden = "forbidden",
        UnknownRoute = "unknown_route",
        NotFound = "not_found",
        MethodNotAllowed = "method_not_allowed",
        RequestTimeout = "request_timeout",
        Conflict = "conflict",
        TooLarge = "too_large",
        TooMany = "too_many",
        Storage = "storage",
        Internal = "internal",
        Unavailable = "unavailable",
        /// A program that Herald turned to, such as `shortcuts`, failed or is missing.
        ToolFailed = "tool_failed",
        ToolTimedOut = "tool_timed_out",
        /// The relay could not be reached, or refused this desktop's credential.
        RelayFailed = "relay_failed",
    }
}

impl ErrorCode {
    /// The HTTP status that goes with this code.
    pub fn status(&self) -> u16 {
        match self {
            Self::InvalidJson
            | Self::MissingField
            | Self::InvalidField
            | Self::SetupFailed
            | Self::HeadersTooLarge => 400,
            Self::Unauthorized => 401,
            Self::Forbidden => 403,
            Self::UnknownRoute | Self::NotFound => 404,
            Self::MethodNotAllowed => 405,
            Self::RequestTimeout => 408,
            Self::Conflict => 409,
            Self::TooLarge => 413,
            Self::TooMany => 429,
            Self::Storage | Self::Internal | Self::Other(_) => 500,
            Self::ToolFailed | Self::RelayFailed => 502,
            Self::Unavailable => 503,
            Self::ToolTimedOut => 504,
        }
    }

    fn unstated() -> Self {
        Self::Internal
    }
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { message: message.into(), code, field: None, hint: None }
    }

    #[must_use]
    pub fn with_field(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    #[must_use]
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// A key that the request lacks.
    pub fn missing(field: &str) -> Self {
        Self::new(ErrorCode::MissingField, format!("missing field: {field}")).with_field(field)
    }

    /// A key that is there but empty, or an absent query parameter.
    pub fn required(field: &str) -> Self {
        Self::new(ErrorCode::MissingField, format!("{field} is required")).with_field(field)
    }

    pub fn invalid(field: &str, reason: impl fmt::Display) -> Self {
        Self::new(ErrorCode::InvalidField, format!("invalid field: {field} ({reason})"))
            .with_field(field)
    }

    /// An invalid field, in the very words that clients expect.
    #[doc(hidden)]
    pub fn worded(field: &str, message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidField, message).with_field(field)
    }

    #[doc(hidden)]
    pub fn not_among(field: &str, words: &[&str]) -> Self {
        Self::invalid(field, format!("expected one of {}", words.join(", ")))
    }

    /// For a caller that knows the request's fields by other names: `(field, its name)`.
    #[must_use]
    pub fn renaming(mut self, names: &[(&str, &str)]) -> Self {
        if let Some((field, name)) =
            names.iter().find(|(field, _)| self.field.as_deref() == Some(field))
        {
            self.message = self.message.replacen(field, name, 1);
            self.field = Some((*name).to_owned());
        }
        self
    }

    /// With its hint, as it reads where nothing comes before it.
    #[doc(hidden)]
    pub fn sentence(&self) -> String {
        let mut text = format!("{}.", self.to_string().trim_end_matches('.'));
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        text
    }

    pub fn too_large(field: &str, limit: usize) -> Self {
        Self::new(ErrorCode::TooLarge, format!("{field} is too large (at most {limit} bytes)"))
            .with_field(field)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.hint {
            Some(hint) => write!(formatter, "{}. {hint}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}
