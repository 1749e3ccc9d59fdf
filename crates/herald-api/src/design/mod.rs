//! Designing an app's banners: its manifest, templates and assets, and pictures of the result.
//!
//! Manifests and templates travel as JSON documents, so that all their faults can be reported at
//! once, and so that a later release can add to their formats.

/// Declares a request that names one app and nothing else.
macro_rules! about_one_app {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub struct $name {
            pub app: $crate::AppId,
        }

        impl $name {
            pub fn new(app: impl Into<$crate::AppId>) -> Self {
                Self { app: app.into() }
            }
        }

        impl Request for $name {
            fn admit(self) -> Result<Self, $crate::Error> {
                $crate::limits::require_app(&self.app).map(|()| self)
            }
        }
    };
}

mod assets;
mod bundles;
mod follow_ups;
mod lookups;
mod manifests;
mod previews;
mod rive;
mod templates;
mod validation;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use assets::*;
pub use bundles::*;
pub use follow_ups::*;
pub use lookups::*;
pub use manifests::*;
pub use previews::*;
pub use rive::*;
pub use templates::*;
pub use validation::*;

use crate::{Error, ErrorCode};

/// A manifest, a template or some other JSON object.
pub type Document = Map<String, Value>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Documents {
    pub items: Vec<Value>,
}

impl Documents {
    pub fn new(items: Vec<Value>) -> Self {
        Self { items }
    }
}

/// A blank value counts as absent.
fn drop_blanks<const N: usize>(values: [&mut Option<String>; N]) {
    values.into_iter().for_each(|value| _ = value.take_if(|text| text.trim().is_empty()));
}

/// For a request that takes a file by its path or by its content.
fn require_one_source(path: &mut Option<String>, base64: &mut Option<String>) -> Result<(), Error> {
    drop_blanks([path, base64]);
    if path.is_some() != base64.is_some() {
        return Ok(());
    }
    let code = if path.is_some() { ErrorCode::InvalidField } else { ErrorCode::MissingField };
    Err(Error::new(code, "give exactly one of path and base64").with_field("path"))
}

fn text_at<'a>(document: &'a mut Document, key: &str) -> Option<&'a mut String> {
    if let Value::String(text) = document.get_mut(key)? { Some(text) } else { None }
}
