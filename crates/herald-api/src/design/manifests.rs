//! Saving, reading and deleting manifests.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Document, text_at};
use crate::operation::Request;

/// Saves an app's manifest in place of any earlier one, and installs the animations it declares.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PutManifest {
    #[serde(flatten)]
    pub manifest: Document,
}

impl PutManifest {
    pub fn new(manifest: Document) -> Self {
        Self { manifest }
    }
}

impl Request for PutManifest {
    fn paths(&mut self) -> Vec<&mut String> {
        text_at(&mut self.manifest, "icon").into_iter().collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ManifestSaved {
    pub ok: bool,
    /// Unknown keys, and actions with nothing to do. Absent when there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl ManifestSaved {
    pub fn new(warnings: Vec<String>) -> Self {
        Self { ok: true, warnings }
    }
}

/// Lists every manifest, by app.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListManifests {}

impl Request for ListManifests {}

about_one_app! {
    /// Gives an app's manifest.
    GetManifest
}

about_one_app! {
    /// Deletes an app's manifest and the animations that it installed. Its templates and History
    /// stay.
    DeleteManifest
}
