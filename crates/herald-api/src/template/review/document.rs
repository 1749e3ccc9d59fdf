//! The rules of a template as a whole.

use serde_json::Value;

use super::{Object, Reviewer, at, quote};
use crate::action::id_from;
use crate::limits::{self, fit};
use crate::operation::decode;
use crate::template::format::document::TEMPLATE;
use crate::template::{Template, is_token_name};
use crate::{Error, Notification};

impl Reviewer<'_> {
    pub(super) fn document(&mut self, document: Value) -> Option<Template> {
        let Value::Object(mut document) = document else {
            self.error("template", "a template must be a JSON object");
            return None;
        };
        document.retain(|_, value| !value.is_null());
        self.note_declarations(&document);
        let unchecked = self.set_aside_unused_layout(&mut document);
        self.keys(&TEMPLATE, &mut document, "");
        self.placements(&document);
        self.claims(&document);
        self.follow_up(&document);
        self.extra(&document);
        if !self.review.errors.is_empty() {
            return None;
        }
        document.extend(unchecked);
        let template = decode::from_value(document.into(), "").map_err(Error::from).and_then(fits);
        template
            .inspect_err(|it| self.error(it.field.as_deref().unwrap_or("template"), &it.message))
            .ok()
    }

    /// What cells may refer to, wherever in the document it stands.
    fn note_declarations(&mut self, document: &Object) {
        let extra = document.get("extra").and_then(Value::as_object);
        self.extra = extra.into_iter().flat_map(Object::keys).cloned().collect();
        let list = |key| document.get(key).and_then(Value::as_array).into_iter().flatten();
        let id_of = |action: &Value| match (action["id"].as_str(), action["label"].as_str()) {
            (Some(id), _) => Some(id.to_owned()),
            (None, label) => label.map(id_from),
        };
        let added = list("actionRules").map(|rule| &rule["add"]);
        self.own_actions = added.chain(list("buttons")).filter_map(id_of).collect();
    }

    /// Takes out the grid and the cells, unless the version draws them.
    fn set_aside_unused_layout(&mut self, document: &mut Object) -> Object {
        let has_grid = document.contains_key("grid");
        let has_cells = document.get("cells").is_some_and(|it| it != &Value::Array(Vec::new()));
        let version = document.get("layoutVersion").and_then(Value::as_f64);
        match version.unwrap_or(if has_grid { 2.0 } else { 1.0 }) {
            2.0 if has_grid => return Object::new(),
            2.0 => self.error("grid", "layoutVersion 2 needs a grid"),
            1.0 if has_grid || has_cells => self.warn(
                "layoutVersion",
                "layoutVersion 1 ignores grid and cells; give a grid and layoutVersion 2",
            ),
            1.0 => {}
            other => {
                self.error("layoutVersion", format!("unsupported layoutVersion {other} (1 or 2)"))
            }
        }
        ["grid", "cells"].into_iter().filter_map(|key| document.remove_entry(key)).collect()
    }

    fn extra(&mut self, document: &Object) {
        let extra = document.get("extra").and_then(Value::as_object);
        for key in extra.into_iter().flat_map(Object::keys).filter(|key| !is_token_name(key)) {
            let message = format!(
                "'{}' cannot be read as a token; use letters, digits, '_', '.' and '-'",
                quote(key)
            );
            self.warn(&at("extra", key), message);
        }
    }
}

/// What it adds to every notification must leave that within a notification's limits.
fn fits(mut template: Template) -> Result<Template, Error> {
    template.layout_version = Some(template.version());
    limits::fit_structure("extra", &Some(&template.extra))?;
    limits::fit_structure("buttons", &Some(&template.buttons))?;
    fit("app", template.app.as_str(), limits::APP_ID)?;
    let mut filled = Notification::default();
    template.fill_gaps(&mut filled);
    filled.check_text_sizes()?;
    Ok(template)
}
