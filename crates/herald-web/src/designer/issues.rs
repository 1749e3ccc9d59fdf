//! What is wrong with the draft: beside its field, and in lists that lead there.

use herald_api::template::check_new_name;
use herald_api::{Severity, TemplateIssue};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::desk::Desk;
use super::path::Path;
use super::wording;
use crate::controls::{Tone, status};
use crate::icon::icon;
use crate::words::counted;

/// What the Designer objects to although the format allows it.
pub(super) fn of_its_own(desk: &Desk) -> Vec<TemplateIssue> {
    let error = |(path, message): (String, String)| {
        let mut issue = TemplateIssue::warning(path, message);
        issue.severity = Severity::Error;
        issue
    };
    let misnamed = misnaming(desk).map(|message| ("name".to_owned(), message));
    let errors = misnamed.into_iter().chain(missing_label(desk)).map(error);
    errors.chain(broken_payload(desk)).collect()
}

/// Text is a payload too, but this was meant to be more.
fn broken_payload(desk: &Desk) -> Option<TemplateIssue> {
    let action = desk.state.action.clone().unwrap_or_else(|| Path::of("followUp").key("action"));
    let path = action.key("callback").key("payload");
    let typed = desk.text(&path).trim_start();
    let fault =
        serde_json::from_str::<Value>(typed).err().filter(|_| typed.starts_with(['{', '[']))?;
    let message = format!("this is sent as text, since it is not JSON: {fault}");
    Some(TemplateIssue::warning(path.to_string(), message))
}

fn misnaming(desk: &Desk) -> Option<String> {
    let name = desk.text(&Path::of("name"));
    if desk.state.opened_as.as_deref() == Some(name) {
        return None;
    }
    if desk.templates.iter().any(|taken| taken == name) {
        return Some(format!("there is a template named '{name}' already"));
    }
    let message = check_new_name("name", name, false).err()?.message;
    let rule = message.strip_prefix("invalid field: name (").and_then(|it| it.strip_suffix(')'));
    Some(rule.unwrap_or(&message).to_owned())
}

fn missing_label(desk: &Desk) -> Option<(String, String)> {
    let action = desk.state.action.as_ref()?;
    let is_icon_only = desk.text(&action.key("symbol").key("placement")) == "only";
    let is_missing = !is_icon_only && desk.text(&action.key("label")).trim().is_empty();
    let message = "give it a label, or let it show only an icon";
    is_missing.then(|| (action.key("label").to_string(), message.to_owned()))
}

/// Validation speaks of keys and counts from 0, where the Designer has labels and counts from 1.
pub(super) fn reworded(mut issue: TemplateIssue) -> TemplateIssue {
    let (key, message) = (issue.path.rsplit('.').next().unwrap_or_default(), &issue.message);
    let is_of_cell = issue.path.starts_with("cells[") && key == issue.path;
    issue.message = match message.strip_prefix(key) {
        Some(" must be 0 or greater") if key == "row" || key == "col" => {
            format!("{} must be at least 1", wording::label(key))
        }
        Some(rest) if rest.starts_with(' ') => wording::label(key) + rest,
        _ if is_of_cell && message.ends_with(" grid") => "it does not fit the grid".to_owned(),
        _ if is_of_cell => message.rsplit_once(" at row ").map_or(&**message, |it| it.0).to_owned(),
        _ => with_column_from_one(message).unwrap_or_else(|| message.clone()),
    };
    issue
}

fn with_column_from_one(message: &str) -> Option<String> {
    let (index, rest) = message.strip_prefix("column ")?.split_once(' ')?;
    Some(format!("column {} {rest}", index.parse::<usize>().ok()? + 1))
}

pub(super) fn is_error(issue: &TemplateIssue) -> bool {
    issue.severity == Severity::Error
}

/// The issues of this very place.
pub(super) fn at(desk: &Desk, path: &Path) -> Markup {
    let path = path.to_string();
    notes(desk, |issue| issue.path == path)
}

pub(super) fn within(desk: &Desk, path: &Path) -> Markup {
    notes(desk, |issue| path.holds(&issue.path))
}

/// Validation blames the later of two cells that clash. These are told to the earlier one too.
pub(super) fn clashes_with(desk: &Desk, cell: &Path) -> Markup {
    let id = desk.text(&cell.key("id"));
    let endings = [format!("overlaps cell '{id}'"), format!("'{id}' is used twice")];
    notes(desk, |it| !cell.holds(&it.path) && endings.iter().any(|end| it.message.ends_with(end)))
}

pub(super) fn notes(desk: &Desk, is_meant: impl Fn(&TemplateIssue) -> bool) -> Markup {
    html! {
        @for issue in desk.issues.iter().filter(|issue| is_meant(issue)) {
            p.remark.error[is_error(issue)] { (sentence(issue)) }
        }
    }
}

pub(super) fn counter(desk: &Desk) -> Markup {
    let errors = desk.issues.iter().filter(|issue| is_error(issue)).count() as u64;
    let warnings = desk.issues.len() as u64 - errors;
    html! {
        @if desk.issues.is_empty() {
            (status(Tone::Good, "No problems"))
        } @else {
            details.menu #problems {
                summary.button.is-quiet {
                    @if errors > 0 { (status(Tone::Bad, &counted(errors, "error", "errors"))) }
                    @if warnings > 0 {
                        (status(Tone::Warning, &counted(warnings, "warning", "warnings")))
                    }
                }
                div.menu-entries { (list(desk)) }
            }
        }
    }
}

/// Buttons that each lead to their issue.
pub(super) fn list(desk: &Desk) -> Markup {
    html! {
        @for issue in &desk.issues {
            button.button.issue.is-error[is_error(issue)] type="button" data-command="reveal"
                data-body=(json!(issue))
            {
                (icon(if is_error(issue) { "circle-x" } else { "triangle-exclamation-point" }))
                span {
                    b { (issue.cell_id.as_ref().unwrap_or(&issue.path)) ": " }
                    (sentence(issue))
                }
            }
        }
    }
}

fn sentence(issue: &TemplateIssue) -> String {
    let mut letters = issue.message.trim_end_matches('.').chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}

#[cfg(test)]
mod tests {
    use herald_api::template::review;

    use super::*;

    #[test]
    fn issues_use_labels_and_count_nothing_from_0() {
        let cell =
            |id, row| json!({"id": id, "row": row, "col": 0, "component": {"type": "spacer"}});
        let cells = [cell("a", 0), cell("b", 0), cell("c", 9), cell("d", -1)];
        let draft =
            json!({"name": "n", "app": "a", "maxBodyLines": "x", "grid": {}, "cells": cells});
        let errors = review(&draft, None).errors.into_iter();
        let mut said: Vec<_> = errors.map(|issue| sentence(&reworded(issue))).collect();
        said.sort();
        assert_eq!(
            said,
            [
                "Body lines must be a whole number.",
                "Cell 'b' overlaps cell 'a'.",
                "It does not fit the grid.",
                "Row must be at least 1.",
            ]
        );
    }
}
