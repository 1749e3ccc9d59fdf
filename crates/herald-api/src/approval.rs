//! What the person has allowed. The API reads and withdraws approvals, and never grants one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::action::Action;
use crate::limits::require;
use crate::operation::Request;
use crate::{AppId, Error, Time};

/// What an app may do without asking.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct AppApprovals {
    /// The app registered `allowCommands`.
    pub commands_requested: bool,
    /// The person agreed.
    pub commands_confirmed: bool,
    /// Both: any command, script or Shortcut sent as this app runs.
    pub commands_allowed: bool,
    /// The code that the person allowed piece by piece.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub commands_approved: Vec<String>,
    /// The host of `callbackURL`, unless that is this machine.
    pub callback_host_registered: Option<String>,
    pub callback_host_approved: Option<String>,
    /// Where a callback with its own `method` goes unasked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub request_origins_approved: Vec<String>,
}

/// Lists the templates whose code is approved, and the follow-ups that may run unattended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListApprovals {}

impl Request for ListApprovals {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Approvals {
    pub items: Vec<TemplateApproval>,
    pub follow_ups: Vec<DeclaredFollowUp>,
    pub note: String,
}

impl Approvals {
    pub fn new(items: Vec<TemplateApproval>, follow_ups: Vec<DeclaredFollowUp>) -> Self {
        let note = "Only the person grants an approval, on the banner that asks for it or in \
                    the dashboard's Settings.";
        Self { items, follow_ups, note: note.to_owned() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TemplateApproval {
    pub app: AppId,
    pub template: String,
    /// As the person was shown them. Anything else asks again.
    pub commands: Vec<String>,
    pub approved_at: Time,
}

impl TemplateApproval {
    pub fn new(app: AppId, template: String, commands: Vec<String>, approved_at: Time) -> Self {
        Self { app, template, commands, approved_at }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DeclaredFollowUp {
    pub app: AppId,
    pub template: Option<String>,
    /// `template` or `manifest`.
    pub source: String,
    /// Its label.
    pub action: String,
    pub kind: String,
    /// `template` or `issuer`.
    pub origin: String,
    pub approval: ApprovalState,
}

impl DeclaredFollowUp {
    #[doc(hidden)]
    pub fn new(
        app: AppId,
        template: Option<String>,
        action: &Action,
        approval: ApprovalState,
    ) -> Self {
        Self {
            app,
            source: if template.is_some() { "template" } else { "manifest" }.to_owned(),
            template,
            action: action.label.clone(),
            kind: action.kind.as_str().to_owned(),
            origin: action.origin.as_str().to_owned(),
            approval,
        }
    }
}

vocabulary! {
    /// Whether an action would run with nobody present.
    ApprovalState {
        /// It runs no code.
        None = "none",
        Approved = "approved",
        /// A template's code, which the person has yet to allow.
        NeedsApproval = "needs-approval",
        /// The app's code, which the person has yet to allow.
        AppPermissionNeeded = "app-permission-needed",
        /// The app's code, and the app has not registered `allowCommands`.
        AppNotAllowed = "app-not-allowed",
    }
}

/// Withdraws a template's approval, so that its code asks again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RevokeApproval {
    pub app: AppId,
    pub template: String,
}

impl RevokeApproval {
    pub fn new(app: impl Into<AppId>, template: impl Into<String>) -> Self {
        Self { app: app.into(), template: template.into() }
    }
}

impl Request for RevokeApproval {
    fn admit(self) -> Result<Self, Error> {
        require("app", self.app.as_str())?;
        require("template", &self.template).map(|()| self)
    }
}
