//! Finding, checking and saving a template, as several tools do.

use herald_api::operation::Request;
use herald_api::template::Layout;
use herald_api::{
    AppId, Document, GetManifest, GetTemplate, ListTemplates, PutTemplate, TemplateValidation,
    ValidateTemplate,
};
use serde_json::json;

use super::{Outcome, each};
use crate::call::Call;
use crate::failure::Failure;

pub(super) fn builtins() -> [&'static str; 4] {
    Layout::ALL.map(Layout::builtin_name)
}

/// A saved or built-in template, or a failure that lists both kinds of name.
pub(super) async fn existing(app: &AppId, name: &str, call: &Call<'_>) -> Outcome {
    if let Some(template) = call.find(GetTemplate::new(app.clone(), name)).await? {
        return Ok(template);
    }
    let mut listing = ListTemplates::default();
    listing.app = Some(app.clone());
    let saved = each(&call.send(listing).await?["items"], "name");
    let names = format!("Saved: {saved}. Built in: {}.", json!(builtins()));
    let failure = Failure::new(format!("No template '{name}' for {app}. {names}"));
    Err(failure.with("saved", saved).with("builtins", builtins()))
}

pub(super) fn refuse_builtin(name: &str) -> Result<(), Failure> {
    match Layout::from_builtin_name(name) {
        Some(_) => Err(Failure::new(format!(
            "'{name}' is built in, and cannot be changed or deleted. duplicate_template makes a \
             copy that can."
        ))),
        None => Ok(()),
    }
}

/// The name in the app's manifest, which may belong to no template.
pub(super) async fn default_of(app: &AppId, call: &Call<'_>) -> Result<Option<String>, Failure> {
    let manifest = call.find(GetManifest::new(app.clone())).await?.unwrap_or_default();
    Ok(manifest["defaultTemplate"].as_str().map(str::to_owned))
}

/// A draft is checked even if the daemon is down.
pub(super) async fn validate(
    request: ValidateTemplate,
    call: &Call<'_>,
) -> Result<TemplateValidation, Failure> {
    match call.client().call(&request).await {
        Err(error) if error.is_transient() => request.without_daemon().ok_or(error),
        outcome => outcome,
    }
    .map_err(|error| call.explain(error))
}

/// Fails with every issue unless the draft is valid. `refusal` says what was not done.
pub(super) async fn valid(
    request: ValidateTemplate,
    refusal: &str,
    call: &Call<'_>,
) -> Result<TemplateValidation, Failure> {
    let verdict = validate(request, call).await?;
    if verdict.valid {
        return Ok(verdict);
    }
    let count = verdict.errors.len();
    let failure = Failure::new(format!("{refusal}: {count} error(s). Fix them and call again."));
    Err(failure.with("errors", verdict.errors).with("warnings", verdict.warnings))
}

pub(super) async fn save(draft: Document, call: &Call<'_>) -> Result<TemplateValidation, Failure> {
    let verdict = valid(ValidateTemplate::draft(draft.clone()), "Template not saved", call).await;
    let verdict = verdict.map_err(|failure| failure.with("saved", false))?;
    call.send(PutTemplate::new(draft)).await.map(|_| verdict)
}

/// The draft with the `app` that came beside it.
pub(super) fn claimed(draft: Document, app: Option<AppId>) -> Result<Document, Failure> {
    let mut request = ValidateTemplate::draft(draft);
    request.app = app;
    Ok(request.admit()?.template.unwrap_or_default())
}
