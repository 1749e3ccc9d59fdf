//! Listing, reading, checking, saving and deleting templates.

use herald_api::operation::{Impact, Request, Tool};
use herald_api::template::review;
use herald_api::{
    AppId, DeleteTemplate, Document, ListManifests, ListTemplates, SetDefaultTemplate,
    ValidateTemplate,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::drafts::{builtins, claimed, default_of, existing, refuse_builtin, save, validate};
use super::{Composite, Outcome, items};
use crate::call::Call;

#[derive(Deserialize, JsonSchema)]
pub(super) struct ShowTemplates {
    /// Default: every app.
    app: Option<AppId>,
}

impl Composite for ShowTemplates {
    const TOOL: Tool = Tool::design(
        "list_templates",
        "List templates",
        Impact::ReadOnly,
        "List saved templates with the tokens that each reads, and the names of the four built-in \
         ones. Call it to see what an app has before you add or change one.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let mut request = ListTemplates::default();
        request.app = self.app;
        let (listing, manifests) =
            (call.send(request).await?, call.send(ListManifests::default()).await?);
        let summary = |template: &Value| {
            let names_it = |manifest: &Value| {
                manifest["app"] == template["app"]
                    && manifest["defaultTemplate"] == template["name"]
            };
            json!({
                "app": template["app"],
                "name": template["name"],
                "layoutVersion": template["layoutVersion"],
                "cells": items(&template["cells"]).len(),
                "tokens": review(template, None).tokens,
                "actionRules": items(&template["actionRules"]).len(),
                "collapseEmpty": template["collapseEmpty"],
                "isDefault": items(&manifests["items"]).iter().any(names_it),
            })
        };
        let templates: Vec<_> = items(&listing["items"]).iter().map(summary).collect();
        Ok(json!({"count": templates.len(), "templates": templates, "builtins": builtins()}))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ShowTemplate {
    app: AppId,
    /// A saved name, or one such as builtin.imageLeft.
    name: String,
}

impl Composite for ShowTemplate {
    const TOOL: Tool = Tool::design(
        "get_template",
        "Read a template",
        Impact::ReadOnly,
        "Read a saved or built-in template whole, to edit it and pass it to put_template.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        existing(&self.app, &self.name, call).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct CheckTemplate(ValidateTemplate);

impl Composite for CheckTemplate {
    const TOOL: Tool = Tool::design(
        "validate_template",
        "Validate a template",
        Impact::ReadOnly,
        "Check a draft or a saved template without saving anything. It reports every error and \
         warning with its path and cell, and which cells would be empty with the app's sample \
         data.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let request = self.0.admit()?;
        if let (None, Some(app), Some(name)) = (&request.template, &request.app, &request.name) {
            existing(app, name, call).await?;
        }
        let mut verdict = validate(request, call).await?;
        // Without a manifest, the samples say nothing of what the app sends.
        verdict.with_sample_data.take_if(|_| !verdict.manifest_checked);
        Ok(json!(verdict))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct SaveTemplate {
    /// {name, app, grid, cells, …}, as component_schema describes it.
    template: Document,
    /// Stands in for an app that the template lacks.
    app: Option<AppId>,
    /// Makes it the app's default, if the app has a manifest. Default: false.
    #[serde(default)]
    set_as_default: bool,
}

impl Composite for SaveTemplate {
    const TOOL: Tool = Tool::design(
        "put_template",
        "Save a template",
        Impact::Removes,
        "Validate a template and save it, in place of any with the same name. Look at the draft \
         with render_preview first. Any command, script or Shortcut in it waits for the person's \
         approval.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let draft = claimed(self.template, self.app)?;
        let named = Value::from(draft.clone());
        let verdict = save(draft, call).await?;
        let [app, name] = ["app", "name"].map(|key| named[key].as_str().unwrap_or_default());
        let (app, mut notes) = (AppId::from(app), Vec::new());
        if self.set_as_default && verdict.manifest_checked {
            call.send(SetDefaultTemplate::new(app.clone(), Some(name.to_owned()))).await?;
        } else if self.set_as_default {
            notes.push("It is not the default, because the app has no manifest; see put_manifest.");
        }
        let saved = existing(&app, name, call).await?;
        Ok(json!({
            "saved": true,
            "app": app,
            "name": name,
            "layoutVersion": saved["layoutVersion"],
            "cells": items(&saved["cells"]).len(),
            "isDefault": default_of(&app, call).await?.as_deref() == Some(name),
            "warnings": verdict.warnings,
            "notes": notes,
            "next": "render_preview draws it, and send_test shows it to the person.",
        }))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct RemoveTemplate {
    app: AppId,
    name: String,
}

impl Composite for RemoveTemplate {
    const TOOL: Tool = Tool::design(
        "delete_template",
        "Delete a template",
        Impact::Removes,
        "Delete a saved template, for good. Notifications that name it are drawn with the \
         built-in look.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let Self { app, name } = self;
        refuse_builtin(&name)?;
        call.send(DeleteTemplate::new(app.clone(), &name)).await?;
        let note = "The manifest still names it as the default; see set_default_template.";
        let is_default = default_of(&app, call).await?.as_ref() == Some(&name);
        let notes = Vec::from_iter(is_default.then_some(note));
        Ok(json!({"deleted": true, "app": app, "name": name, "notes": notes}))
    }
}
