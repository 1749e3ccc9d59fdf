//! Checks a template as it was written, and reports every issue at once.
//!
//! `shapes` walks the JSON beside the format's table. It drops each value that it finds at fault,
//! so the rules that span keys still have something sound to judge.

mod actions;
mod components;
mod document;
mod grid;
mod shapes;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

use super::Template;
use crate::manifest::Manifest;
use crate::{Error, ErrorCode};

/// Of each kind. A megabyte of JSON could otherwise yield a hundred megabytes of them.
const MOST_ISSUES: usize = 1000;
const LONGEST_QUOTE: usize = 64;

type Object = Map<String, Value>;

/// Something wrong, or probably unintended, in a template.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Issue {
    pub severity: Severity,
    /// Such as `cells[3].component.fontSize`.
    pub path: String,
    pub cell_id: Option<String>,
    pub message: String,
}

vocabulary! {
    /// Whether an issue keeps a template from being saved.
    Severity {
        Error = "error",
        Warning = "warning",
    }
}

impl Issue {
    pub fn warning(path: impl Into<String>, message: impl Into<String>) -> Self {
        let (path, message) = (path.into(), message.into());
        Self { severity: Severity::Warning, path, cell_id: None, message }
    }
}

impl fmt::Display for Issue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(cell) = &self.cell_id {
            write!(formatter, "cell {cell}: ")?;
        }
        write!(formatter, "{}: {}", self.path, self.message)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Review {
    /// Present exactly when there is no error.
    pub template: Option<Template>,
    pub errors: Vec<Issue>,
    pub warnings: Vec<Issue>,
    pub unknown_keys: Vec<Issue>,
    /// The names that it reads, sorted.
    pub tokens: Vec<String>,
}

impl Review {
    pub fn into_template(self) -> Result<Template, Error> {
        self.template.ok_or_else(|| {
            let errors: Vec<_> = self.errors.iter().map(Issue::to_string).collect();
            let message = format!("invalid template: {}", errors.join("; "));
            let field = self.errors.into_iter().next().map(|issue| issue.path);
            Error { field, ..Error::new(ErrorCode::InvalidField, message) }
        })
    }
}

/// With a manifest, it also warns of the tokens, actions and assets that this does not declare.
pub fn review(document: &Value, manifest: Option<&Manifest>) -> Review {
    let mut reviewer = Reviewer { manifest, ..Reviewer::default() };
    let template = reviewer.document(document.clone());
    let tokens = reviewer.tokens.into_iter().collect();
    Review { template, tokens, ..reviewer.review }
}

impl Template {
    /// The names that it reads, sorted.
    pub fn tokens(&self) -> Vec<String> {
        review(&self.document(), None).tokens
    }
}

#[derive(Default)]
struct Reviewer<'a> {
    manifest: Option<&'a Manifest>,
    review: Review,
    tokens: BTreeSet<String>,
    /// The keys of the template's `extra`.
    extra: BTreeSet<String>,
    /// The ids of the actions that the template adds.
    own_actions: BTreeSet<String>,
    /// The id of the cell under review.
    cell: Option<String>,
}

impl Reviewer<'_> {
    fn error(&mut self, path: &str, message: impl Into<String>) {
        let issue = Issue { severity: Severity::Error, ..self.issue(path, message) };
        add(&mut self.review.errors, issue);
    }

    /// Unless the value is absent only because it was dropped.
    fn missing(&mut self, path: &str, message: impl Into<String>) {
        if self.review.errors.len() < MOST_ISSUES && !self.has_error_within(path) {
            self.error(path, message);
        }
    }

    fn warn(&mut self, path: &str, message: impl Into<String>) {
        let issue = self.issue(path, message);
        add(&mut self.review.warnings, issue);
    }

    fn issue(&self, path: &str, message: impl Into<String>) -> Issue {
        Issue { cell_id: self.cell.clone(), ..Issue::warning(path, message) }
    }

    fn has_error_within(&self, path: &str) -> bool {
        let mut rests = self.review.errors.iter().filter_map(|it| it.path.strip_prefix(path));
        rests.any(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }
}

fn add(issues: &mut Vec<Issue>, issue: Issue) {
    if issues.len() < MOST_ISSUES {
        issues.push(issue);
    }
}

/// The path of a key of the object at `path`.
fn at(path: &str, key: &str) -> String {
    if path.is_empty() { quote(key).to_owned() } else { format!("{path}.{}", quote(key)) }
}

/// As much of the author's text as a message repeats.
fn quote(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_QUOTE)]
}

/// A key's text, unless it is blank.
fn text<'a>(object: &'a Object, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str().filter(|text| !text.trim().is_empty())
}

/// `None` if an error has been reported in it.
fn typed<T: serde::de::DeserializeOwned>(object: &Object) -> Option<T> {
    T::deserialize(object).ok()
}
