//! An app's description of itself: the fields it sends and the buttons it offers.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::AppId;
use crate::action::ActionKind;
use crate::fields::FieldValue;

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    pub app: AppId,
    pub app_name: String,
    pub version: u32,
    pub fields: Vec<ManifestField>,
    /// Declaring an action never shows it; a notification must name it.
    pub actions: Vec<ManifestAction>,
    pub default_template: Option<String>,
    pub family: Option<String>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManifestField {
    pub key: String,
    #[serde(rename = "type")]
    pub kind: FieldKind,
    pub required: Option<bool>,
    pub sample: Option<FieldValue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FieldKind {
    Text,
    Number,
    Date,
    Url,
    Image,
    Bool,
    List,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManifestAction {
    pub id: String,
    pub label: String,
    pub kind: ActionKind,
    /// A link, or a lone `{token}` that stands for one.
    pub url: Option<String>,
    pub placeholder: Option<String>,
}
