//! Checking a Rive component.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use serde_with::skip_serializing_none;

use super::Document;
use crate::limits::require_app;
use crate::operation::Request;
use crate::template::{Component, Rive, review};
use crate::{AppId, Error, FieldValue};

vocabulary! {
    /// Something that the pointer does to an animation.
    PointerStep {
        HoverIn = "hoverIn",
        HoverOut = "hoverOut",
        PressDown = "pressDown",
        PressUp = "pressUp",
    }
}

/// Checks a `rive` component and its file. Herald has no Rive runtime, so `loaded` is false, and
/// `error` says whether that is the only obstacle.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckRive {
    pub app: AppId,
    /// A component of type `rive`.
    pub component: Document,
    /// Values for its input bindings: text, numbers, true or false, or lists of text.
    pub fields: Option<Document>,
    /// What the pointer does, in order. No action is run.
    pub simulate: Option<Vec<PointerStep>>,
}

impl CheckRive {
    pub fn new(app: impl Into<AppId>, component: Document) -> Self {
        Self { app: app.into(), component, ..Self::default() }
    }

    /// The component, if it would be valid in a template.
    #[doc(hidden)]
    pub fn rive(&self) -> Result<Rive, Error> {
        let cell = json!({"row": 0, "col": 0, "component": self.component});
        let holder = json!({"name": "check", "app": self.app, "grid": {}, "cells": [cell]});
        let review = review(&holder, None);
        match review.template.and_then(|mut it| it.cells.pop()).map(|cell| cell.component) {
            Some(Component::Rive(rive)) => Ok(rive),
            Some(_) => Err(Error::invalid("component", "expected one of type rive")),
            None => {
                let errors = review.errors.iter().map(|issue| {
                    format!("{}: {}", issue.path.trim_start_matches("cells[0]."), issue.message)
                });
                Err(Error::invalid("component", errors.collect::<Vec<_>>().join("; ")))
            }
        }
    }
}

impl Request for CheckRive {
    fn admit(self) -> Result<Self, Error> {
        require_app(&self.app)?;
        if self.simulate.iter().flatten().any(|step| matches!(step, PointerStep::Other(_))) {
            return Err(Error::not_among("simulate", PointerStep::WORDS));
        }
        let is_field = |value: &Value| value.is_null() || FieldValue::deserialize(value).is_ok();
        if !self.fields.iter().flat_map(Document::values).all(is_field) {
            let kinds = "expected text, numbers, true or false, or lists of text";
            return Err(Error::invalid("fields", kinds));
        }
        Ok(self)
    }
}

/// What only a runtime could say is empty.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RiveChecked {
    pub loaded: bool,
    /// Why it does not play.
    pub error: Option<String>,
    pub inputs: BTreeMap<String, String>,
    pub applied: BTreeMap<String, String>,
    pub artboards: Vec<Value>,
    pub takes_clicks: bool,
    pub pointer_writes: BTreeMap<String, String>,
    /// The actions that the simulated clicks would run.
    pub clicked_actions: Option<Vec<String>>,
}
