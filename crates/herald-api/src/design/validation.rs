//! Checking a template without saving it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Document, drop_blanks};
use crate::action::{Action, ActionStyle};
use crate::limits::require_app;
use crate::operation::Request;
use crate::template::{Review, check_new_name, review};
use crate::{AppId, Error, Severity, TemplateIssue};

/// Checks a draft or a saved template against its app's manifest and this machine. An invalid one
/// is still a success.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ValidateTemplate {
    /// A draft. Give this, or `app` and `name`.
    pub template: Option<Document>,
    /// Also stands in for an `app` that the draft lacks.
    pub app: Option<AppId>,
    /// A saved or built-in template.
    pub name: Option<String>,
}

impl ValidateTemplate {
    pub fn draft(template: Document) -> Self {
        Self { template: Some(template), ..Self::default() }
    }

    /// For a draft that is only to be drawn, where any name or none will do.
    #[doc(hidden)]
    pub fn to_draw(mut template: Document) -> Self {
        template.insert("name".to_owned(), "draft".into());
        Self::draft(template)
    }

    /// What can be said of a draft while the daemon is down.
    #[doc(hidden)]
    pub fn without_daemon(self) -> Option<TemplateValidation> {
        let (misnaming, draft) = (self.misnaming(), self.admit().ok()?.template?);
        let verdict = TemplateValidation::from(review(&draft.into(), None)).with_error(misnaming);
        let note = "Herald is not running, so the manifest was skipped.";
        Some(TemplateValidation { note: Some(note.to_owned()), ..verdict })
    }

    /// Why the draft cannot be saved under its name. A blank one is the review's to report.
    #[doc(hidden)]
    pub fn misnaming(&self) -> Option<TemplateIssue> {
        let name = self.template.as_ref()?.get("name")?.as_str()?;
        let error = check_new_name("name", name, true).err().filter(|_| !name.trim().is_empty())?;
        Some(TemplateIssue {
            severity: Severity::Error,
            ..TemplateIssue::warning("name", error.message)
        })
    }
}

impl Request for ValidateTemplate {
    fn admit(mut self) -> Result<Self, Error> {
        drop_blanks([&mut self.name]);
        self.app.iter().try_for_each(require_app)?;
        match (&mut self.template, &self.app, &self.name) {
            (Some(draft), app, _) => app.iter().try_for_each(|app| claim_draft(draft, app))?,
            (None, Some(_), Some(_)) => {}
            _ => return Err(Error::required("template").with_hint("Give it, or app and name.")),
        }
        Ok(self)
    }
}

/// Gives a draft the app that its request names, unless the draft names another.
pub(super) fn claim_draft(draft: &mut Document, app: &AppId) -> Result<(), Error> {
    match draft.get("app").and_then(|own| own.as_str()).filter(|own| !own.trim().is_empty()) {
        Some(own) if own != app.as_str() => {
            Err(Error::invalid("app", "the template names another app")
                .with_hint("Leave one of the two out."))
        }
        _ => {
            draft.insert("app".to_owned(), app.as_str().into());
            Ok(())
        }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TemplateValidation {
    pub valid: bool,
    /// These keep it from being saved.
    pub errors: Vec<TemplateIssue>,
    pub warnings: Vec<TemplateIssue>,
    pub manifest_checked: bool,
    /// The names that it reads, sorted.
    pub tokens: Vec<String>,
    /// Of a valid template.
    pub with_sample_data: Option<SampleOutcome>,
    pub note: Option<String>,
}

impl TemplateValidation {
    #[doc(hidden)]
    pub fn with_error(mut self, error: Option<TemplateIssue>) -> Self {
        self.errors.splice(..0, error);
        Self { valid: self.errors.is_empty(), ..self }
    }
}

#[doc(hidden)]
impl From<Review> for TemplateValidation {
    fn from(review: Review) -> Self {
        Self {
            valid: review.errors.is_empty(),
            errors: review.errors,
            warnings: [review.warnings, review.unknown_keys].concat(),
            manifest_checked: false,
            tokens: review.tokens,
            with_sample_data: None,
            note: None,
        }
    }
}

/// What becomes of a template's cells and actions in a banner of sample data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SampleOutcome {
    pub empty_cells: Vec<String>,
    pub collapsed_cells: Vec<String>,
    pub collapsed_rows: Vec<usize>,
    pub collapsed_cols: Vec<usize>,
    /// After the template's rules.
    pub actions: Vec<ActionSummary>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ActionSummary {
    pub id: String,
    pub label: String,
    pub kind: String,
    pub style: Option<String>,
    /// `issuer` or `template`.
    pub origin: String,
}

#[doc(hidden)]
impl From<&Action> for ActionSummary {
    fn from(action: &Action) -> Self {
        let style = Some(action.style).filter(|&style| style != ActionStyle::Normal);
        Self {
            id: action.id.clone(),
            label: action.label.clone(),
            kind: action.kind.as_str().to_owned(),
            style: style.map(|style| style.as_str().to_owned()),
            origin: action.origin.as_str().to_owned(),
        }
    }
}
