//! Taking banners down.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::operation::Request;
use crate::{AppId, Error, ErrorCode};

about_one_notification! {
    /// Closes one banner. An unknown or closed id is not an error.
    Dismiss
}

/// Closes every banner, an app's, or those of one of its groups, on screen or not.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DismissAll {
    pub app: Option<AppId>,
    /// Needs `app`.
    pub group: Option<String>,
}

impl Request for DismissAll {
    fn admit(mut self) -> Result<Self, Error> {
        self.group.take_if(|group| group.is_empty());
        match (&self.app, &self.group) {
            (Some(app), _) if !app.as_str().trim().is_empty() => Ok(self),
            (None, None) => Ok(self),
            (_, Some(_)) => {
                Err(Error::new(ErrorCode::MissingField, "app is required with group")
                    .with_field("app"))
            }
            // A script's unset variable must not close every app's banners.
            (Some(_), None) => {
                Err(Error::required("app").with_hint("Leave it out to close every app's banners."))
            }
        }
    }
}

/// The change is on disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Done {
    pub ok: bool,
}

impl Default for Done {
    fn default() -> Self {
        Self { ok: true }
    }
}
