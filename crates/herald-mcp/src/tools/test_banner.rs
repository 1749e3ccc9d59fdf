//! `send_test`.

use std::collections::BTreeSet;

use herald_api::manifest::{Manifest, ManifestAction, sample_notification};
use herald_api::operation::{Impact, Tool};
use herald_api::{AppId, Document, GetManifest, Notification, NotificationId};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{Composite, Outcome, drafts, notifications, object, typed};
use crate::call::Call;
use crate::failure::Failure;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct SendTest {
    app: AppId,
    /// A saved or built-in template. Default: the manifest's default one.
    template: Option<String>,
    /// Changes single fields of the samples. Null removes one.
    data: Option<Document>,
    /// Default: mcp-test-<template>, so that each test replaces the last.
    id: Option<NotificationId>,
    /// Shows the manifest's actions. Default: true.
    include_issuer_actions: Option<bool>,
    /// Also shows those that run code. The person is still asked first. Default: false.
    #[serde(default)]
    allow_command_buttons: bool,
}

impl Composite for SendTest {
    const TOOL: Tool = Tool::new(
        "send_test",
        "Send a test banner",
        Impact::Sets,
        "Show the person a real banner of a saved template, filled with the manifest's samples \
         and with its sound. Call it when a design is ready for them to see; to look at it \
         yourself, use render_preview.",
    )
    .defaulting_app();

    async fn run(self, call: &Call<'_>) -> Outcome {
        let Self { app, template, data, id, include_issuer_actions, allow_command_buttons } = self;
        let manifest = call.find(GetManifest::new(app.clone())).await?;
        let manifest: Option<Manifest> = manifest.map(|it| typed(object(it))).transpose()?;
        let default = manifest.as_ref().and_then(|manifest| manifest.default_template.clone());
        let template = template.or(default).ok_or_else(|| {
            Failure::new(format!(
                "Say which template to test: {app} has no default. Give 'template'."
            ))
        })?;
        drafts::existing(&app, &template, call).await?;

        let declared = manifest.iter().flat_map(|manifest| &manifest.actions);
        let (shown, left_out): (Vec<_>, Vec<_>) = declared
            .filter(|_| include_issuer_actions != Some(false))
            .partition(|action| allow_command_buttons || !runs_code(action));
        let [shown, left_out] =
            [shown, left_out].map(|actions| Vec::from_iter(actions.iter().map(|it| it.id.clone())));

        let now = Timestamp::now();
        let sample = match &manifest {
            Some(manifest) if !manifest.fields.is_empty() => {
                sample_notification(&app, Some(manifest), now.into())
            }
            _ => Notification::new(app, ""),
        };
        let mut test = sample.overridden(overrides(data.unwrap_or_default())?)?;
        if test.title.as_ref().is_none_or(|title| title.trim().is_empty()) {
            test.title = Some(format!("Test: {template}"));
        }
        let fields = field_names(&test);
        test.id = id.or_else(|| Some(format!("mcp-test-{template}").into()));
        test.template = Some(template.clone());
        test.action_ids = Some(shown.clone()).filter(|ids| !ids.is_empty());
        // A banner that is sent again unchanged makes no sound, and a test should.
        test.metadata.get_or_insert_default().insert("testedAt".to_owned(), json!(now));

        let mut result = notifications::send(test, allow_command_buttons, call).await?;
        (result["template"], result["fields"]) = (template.into(), json!(fields));
        (result["issuerActions"], result["leftOutCommandActions"]) =
            (shown.into(), left_out.into());
        Ok(result)
    }
}

fn runs_code(action: &ManifestAction) -> bool {
    action.kind.runs_code() || action.path.is_some()
}

/// Types the values, and keeps the nulls and blanks that ask for a field to be removed.
fn overrides(mut data: Document) -> Result<Document, Failure> {
    let mut all: Document = data.keys().map(|key| (key.clone(), json!(null))).collect();
    notifications::normalize(&mut data)?;
    all.append(&mut data);
    Ok(all)
}

fn field_names(test: &Notification) -> BTreeSet<String> {
    let Notification { title, subtitle, body, image, url, metadata, .. } = test;
    let own =
        [("title", title), ("subtitle", subtitle), ("body", body), ("image", image), ("url", url)];
    let own = own.into_iter().filter(|(_, value)| value.is_some()).map(|(key, _)| key.to_owned());
    own.chain(metadata.iter().flat_map(Document::keys).cloned()).collect()
}
