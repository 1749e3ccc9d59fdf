//! Saving, listing, copying, renaming and deleting templates.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Document, drop_blanks};
use crate::limits::{require, require_app};
use crate::operation::Request;
use crate::template::check_new_name;
use crate::{AppId, Error};

/// Lists saved templates, by app and name. Built-in and scratch ones are left out.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListTemplates {
    /// Default: every app.
    pub app: Option<AppId>,
}

impl Request for ListTemplates {}

/// Gives one template: a saved, scratch or built-in one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetTemplate {
    pub app: AppId,
    pub name: String,
}

/// Checks a template and saves it in place of any namesake. A name that starts with `_` makes a
/// scratch template, which works by name and is never listed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PutTemplate {
    #[serde(flatten)]
    pub template: Document,
}

impl PutTemplate {
    pub fn new(template: Document) -> Self {
        Self { template }
    }
}

impl Request for PutTemplate {}

/// Deletes a template. The manifest's `defaultTemplate` is left as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DeleteTemplate {
    pub app: AppId,
    pub name: String,
}

macro_rules! naming_one_template {
    ($($name:ident),*) => {$(
        impl $name {
            pub fn new(app: impl Into<AppId>, name: impl Into<String>) -> Self {
                Self { app: app.into(), name: name.into() }
            }
        }

        impl Request for $name {
            fn admit(self) -> Result<Self, Error> {
                require_template(&self.app, &self.name).map(|()| self)
            }
        }
    )*};
}

naming_one_template!(GetTemplate, DeleteTemplate);

pub(super) fn require_template(app: &AppId, name: &str) -> Result<(), Error> {
    require_app(app)?;
    require("name", name)
}

/// Copies a saved or built-in template.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DuplicateTemplate {
    pub app: AppId,
    pub name: String,
    /// Default: the name with " copy" after it.
    pub new_name: Option<String>,
    /// The app that gets the copy. Default: the same one.
    pub to_app: Option<AppId>,
}

impl DuplicateTemplate {
    pub fn new(app: impl Into<AppId>, name: impl Into<String>) -> Self {
        Self { app: app.into(), name: name.into(), new_name: None, to_app: None }
    }
}

impl Request for DuplicateTemplate {
    fn admit(mut self) -> Result<Self, Error> {
        require_template(&self.app, &self.name)?;
        self.to_app.take_if(|app| app.as_str().trim().is_empty());
        if let Some(app) = &self.to_app {
            require_app(app).map_err(|error| error.renaming(&[("app", "toApp")]))?;
        }
        self.new_name.take_if(|name| name.is_empty());
        self.new_name.iter().try_for_each(|name| check_new_name("newName", name, false))?;
        Ok(self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TemplateDuplicated {
    pub ok: bool,
    pub app: AppId,
    pub name: String,
    pub copied_from: GetTemplate,
}

impl TemplateDuplicated {
    pub fn new(app: AppId, name: String, copied_from: GetTemplate) -> Self {
        Self { ok: true, app, name, copied_from }
    }
}

/// Renames a saved template. It stays the default if it was; its code must be approved again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RenameTemplate {
    pub app: AppId,
    pub name: String,
    pub new_name: String,
}

impl RenameTemplate {
    pub fn new(
        app: impl Into<AppId>,
        name: impl Into<String>,
        new_name: impl Into<String>,
    ) -> Self {
        Self { app: app.into(), name: name.into(), new_name: new_name.into() }
    }
}

impl Request for RenameTemplate {
    fn admit(self) -> Result<Self, Error> {
        require_template(&self.app, &self.name)?;
        check_new_name("newName", &self.new_name, false).map(|()| self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TemplateRenamed {
    pub ok: bool,
    pub app: AppId,
    pub name: String,
    pub renamed_from: String,
    pub is_default: bool,
    pub note: String,
}

impl TemplateRenamed {
    pub fn new(request: RenameTemplate, is_default: bool) -> Self {
        let RenameTemplate { app, name: renamed_from, new_name: name } = request;
        let note = "Approvals do not follow a new name: any code in the template asks again.";
        Self { ok: true, app, name, renamed_from, is_default, note: note.to_owned() }
    }
}

/// Chooses the template for an app's notifications that name none. The app needs a manifest.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SetDefaultTemplate {
    pub app: AppId,
    /// A saved or built-in template. Leave it out to have no default.
    pub name: Option<String>,
}

impl SetDefaultTemplate {
    pub fn new(app: impl Into<AppId>, name: Option<String>) -> Self {
        Self { app: app.into(), name }
    }
}

impl Request for SetDefaultTemplate {
    fn admit(mut self) -> Result<Self, Error> {
        drop_blanks([&mut self.name]);
        require_app(&self.app).map(|()| self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DefaultTemplateSet {
    pub ok: bool,
    pub app: AppId,
    pub default_template: Option<String>,
}

impl DefaultTemplateSet {
    pub fn new(app: AppId, default_template: Option<String>) -> Self {
        Self { ok: true, app, default_template }
    }
}
