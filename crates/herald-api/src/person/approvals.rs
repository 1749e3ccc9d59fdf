//! Granting approvals ahead of the press that would ask for them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::AppId;
use crate::consent::Subject;
use crate::operation::Request;

wire! {
    Approve {
        app: AppId,
        what: Approval,
    }

    /// Lists what templates and scripts could run.
    ListCode {}

    CodeInventory {
        templates: Vec<TemplateCode>,
        scripts: Vec<ScriptStanding>,
    }

    TemplateCode {
        app: AppId,
        template: String,
        #[schemars(skip)]
        code: Vec<Subject>,
        /// That code exactly, for an approval to quote.
        terms: String,
        standing: Standing,
    }

    ScriptStanding {
        name: String,
        /// `None` for one that runs by itself.
        interpreter: Option<String>,
        /// Why it cannot run.
        problem: Option<String>,
    }
}

/// Each quotes what the person was shown, and is refused if that has changed since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Approval {
    AnyCode,
    CallbackHost(String),
    Template { name: String, terms: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Standing {
    Approved,
    /// It was approved as it was then.
    Changed,
    Unapproved,
}

impl Request for Approve {}
impl Request for ListCode {}
