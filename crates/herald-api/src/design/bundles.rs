//! Templates packed with their animations, as `.heraldtemplate` files.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::require_one_source;
use super::templates::require_template;
use crate::limits::require_app;
use crate::operation::Request;
use crate::{AppId, Error};

/// Packs a saved or built-in template and its animations into a bundle.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ExportTemplate {
    pub app: AppId,
    pub name: String,
    /// A `.heraldtemplate` file to write; only an earlier bundle is replaced. Without it, the
    /// bundle comes back as base64.
    pub path: Option<String>,
}

impl ExportTemplate {
    /// How the name of a bundle ends.
    pub const ENDING: &str = ".heraldtemplate";

    pub fn new(app: impl Into<AppId>, name: impl Into<String>) -> Self {
        Self { app: app.into(), name: name.into(), path: None }
    }
}

impl Request for ExportTemplate {
    fn admit(self) -> Result<Self, Error> {
        require_template(&self.app, &self.name)?;
        if self.path.as_ref().is_some_and(|path| !path.to_lowercase().ends_with(Self::ENDING)) {
            return Err(Error::worded("path", format!("path must end in {}", Self::ENDING)));
        }
        Ok(self)
    }

    fn paths(&mut self) -> Vec<&mut String> {
        self.path.iter_mut().collect()
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TemplateExported {
    pub ok: bool,
    pub app: AppId,
    pub name: String,
    /// A name for the bundle.
    pub file: String,
    pub bytes: usize,
    /// The animations inside.
    pub assets: Vec<String>,
    /// What the template uses and the bundle lacks.
    pub warnings: Vec<String>,
    pub path: Option<PathBuf>,
    pub base64: Option<String>,
}

/// Saves the template of a bundle and installs its animations. No approval comes with it.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ImportTemplate {
    /// A `.heraldtemplate` file. Give this or `base64`.
    pub path: Option<String>,
    /// The bundle itself.
    pub base64: Option<String>,
    /// Default: the app that the bundle names.
    pub app: Option<AppId>,
    /// What to do if the name is taken. Default: keepBoth.
    pub on_conflict: Option<OnConflict>,
}

vocabulary! {
    /// What an import does about a template of the same name.
    OnConflict {
        /// The new one gets a number after its name.
        KeepBoth = "keepBoth",
        Replace = "replace",
        Fail = "fail",
    }
}

impl Request for ImportTemplate {
    fn admit(mut self) -> Result<Self, Error> {
        require_one_source(&mut self.path, &mut self.base64)?;
        self.app.take_if(|app| app.as_str().trim().is_empty());
        self.app.iter().try_for_each(require_app)?;
        if let Some(OnConflict::Other(_)) = self.on_conflict {
            return Err(Error::not_among("onConflict", OnConflict::WORDS));
        }
        Ok(self)
    }

    fn paths(&mut self) -> Vec<&mut String> {
        self.path.iter_mut().collect()
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TemplateImported {
    pub ok: bool,
    pub app: AppId,
    pub name: String,
    /// The name in the bundle, if that was taken.
    pub renamed_from: Option<String>,
    pub replaced: bool,
    pub installed_assets: Vec<String>,
    /// Those that the app had already, byte for byte.
    pub reused_assets: Vec<String>,
    /// Those that the template plays, and that neither the bundle nor the app has.
    pub missing_assets: Vec<String>,
    pub warnings: Vec<String>,
}
