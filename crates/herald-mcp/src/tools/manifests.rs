//! Listing, reading and saving manifests.

use herald_api::agent::Agent;
use herald_api::operation::{Impact, Tool};
use herald_api::{AppId, Document, GetManifest, ListManifests, PutManifest};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Composite, Outcome, each, items, object};
use crate::call::Call;
use crate::failure::Failure;
use crate::omissions;

#[derive(Deserialize, JsonSchema)]
pub(super) struct ShowManifests {}

impl Composite for ShowManifests {
    const TOOL: Tool = Tool::design(
        "list_manifests",
        "List manifests",
        Impact::ReadOnly,
        "List the apps that describe themselves, with the fields that each sends and the actions \
         that it offers. Call it first when you design a banner: fields are the {tokens} that a \
         template can show.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let listing = call.send(ListManifests::default()).await?;
        let manifests: Vec<_> = items(&listing["items"]).iter().map(summary).collect();
        let note = "A field is key:type, with ! if it is required. get_manifest gives the samples.";
        Ok(json!({"count": manifests.len(), "manifests": manifests, "note": note}))
    }
}

fn summary(manifest: &Value) -> Value {
    let field = |field: &Value| {
        let [key, kind] = ["key", "type"].map(|name| field[name].as_str().unwrap_or_default());
        format!("{key}:{kind}{}", if field["required"] == true { "!" } else { "" })
    };
    let summary = json!({
        "app": manifest["app"],
        "appName": manifest["appName"],
        "version": manifest["version"],
        "fields": items(&manifest["fields"]).iter().map(field).collect::<Value>(),
        "actions": each(&manifest["actions"], "id"),
        "assets": each(&manifest["assets"], "id"),
    });
    with_default_template(summary, manifest)
}

fn with_default_template(mut result: Value, manifest: &Value) -> Value {
    if let Some(name) = manifest["defaultTemplate"].as_str() {
        result["defaultTemplate"] = name.into();
    }
    result
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ShowManifest {
    app: AppId,
    /// Keeps strings of over 1200 characters whole. Default: false.
    #[serde(default)]
    full: bool,
}

impl Composite for ShowManifest {
    const TOOL: Tool = Tool::design(
        "get_manifest",
        "Read a manifest",
        Impact::ReadOnly,
        "Read an app's manifest, with its sample values. Call it before put_manifest, which \
         replaces the whole. A long string becomes a marker that put_manifest swaps back.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let Some(mut manifest) = call.find(GetManifest::new(self.app.clone())).await? else {
            let apps = each(&call.send(ListManifests::default()).await?["items"], "app");
            let message = format!("No manifest for '{}'. Apps that have one: {apps}.", self.app);
            return Err(Failure::new(message).with("apps", apps));
        };
        if !self.full {
            omissions::omit_long_strings(&mut manifest);
        }
        Ok(manifest)
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SaveManifest {
    /// {app, appName?, icon?, defaultTemplate?, fields: [{key, type, required?, sample?}], actions:
    /// [{id?, label, kind?, url?, callback?, command?, script?, shortcut?}], assets: [{id, type,
    /// path}], followUp?}. A field's type is text, number, date, url, image, bool or list.
    manifest: Document,
}

impl Composite for SaveManifest {
    const TOOL: Tool = Tool::design(
        "put_manifest",
        "Save a manifest",
        Impact::Removes,
        "Declare the fields that an app sends, the actions that it offers and its animations, in \
         place of its whole earlier manifest. Previews and test banners use its samples. It \
         grants no permission.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let mut manifest = Value::from(self.manifest);
        let stored = match manifest["app"].as_str().filter(|app| !app.trim().is_empty()) {
            Some(app) => call.find(GetManifest::new(app)).await?,
            None => None,
        };
        let restored = omissions::restore(&mut manifest, stored.unwrap_or_default()).map_err(|marker| {
            Failure::new(format!(
                "Nothing was saved: {marker:?} is an omission marker that stands for no one stored \
                 value. Give the value itself; get_manifest with full: true has it."
            ))
        })?;
        let count = |key| items(&manifest[key]).len();
        let result = json!({
            "saved": true,
            "app": manifest["app"],
            "fields": count("fields"),
            "actions": count("actions"),
            "assets": count("assets"),
            "restoredAbbreviatedValues": restored,
        });
        let mut result = with_default_template(result, &manifest);
        if manifest["app"].as_str().is_some_and(|app| Agent::of_app(&app.into()).is_some()) {
            result["note"] =
                "Herald writes an agent's manifest anew at each start, and keeps only \
                its defaultTemplate and what Open raises. Use another app id for a lasting one."
                    .into();
        }
        let saved = call.send(PutManifest::new(object(manifest))).await?;
        if let Some(warnings) = saved.get("warnings") {
            result["warnings"] = warnings.clone();
        }
        Ok(result)
    }
}
