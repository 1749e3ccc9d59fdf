//! Giving a template its follow-up in one call.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;

use super::drop_blanks;
use crate::action::{is_script_name, is_shortcut_name};
use crate::limits::{fit_structure, require_app};
use crate::operation::{Request, decode};
use crate::{AppId, ApprovalState, Error, FollowUp, FollowUpAction};

/// Sets what a template does when its banner goes unanswered. It approves nothing.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SetFollowUp {
    pub app: AppId,
    /// A saved template. Default: the app's default one, which is made if there is none.
    pub template: Option<String>,
    /// 5 to 604800 seconds, or text such as `45s`, `3m` or `1h`.
    #[schemars(extend("type" = ["string", "number"], "examples" = ["10m", 600]))]
    pub after: Option<Value>,
    /// Give exactly one of `shortcut`, `script`, `command` and `actionRef`.
    pub shortcut: Option<String>,
    /// A file in Herald's scripts folder.
    pub script: Option<String>,
    pub command: Option<String>,
    /// The id or label of an action that the app or the template offers.
    pub action_ref: Option<String>,
    /// For a Shortcut or a script. Tokens are filled in.
    pub input: Option<String>,
    pub label: Option<String>,
    /// False turns the follow-up off, the app's own included, and goes with none of the above.
    pub enabled: Option<bool>,
}

impl SetFollowUp {
    pub fn new(app: impl Into<AppId>) -> Self {
        Self { app: app.into(), ..Self::default() }
    }

    /// What the template is to hold.
    #[doc(hidden)]
    pub fn follow_up(&self) -> Result<FollowUp, Error> {
        let Self { after, shortcut, script, command, action_ref, input, label, .. } = self.clone();
        let given = [&shortcut, &script, &command, &action_ref].into_iter().flatten().count();
        let name = shortcut.as_deref().or(script.as_deref());
        if self.enabled == Some(false) {
            let is_bare = given == 0 && after.is_none() && input.is_none() && label.is_none();
            demand(is_bare, "enabled", "enabled: false takes no other follow-up argument")?;
            return Ok(FollowUp { enabled: Some(false), ..FollowUp::default() });
        }
        let after = after.ok_or_else(|| Error::required("after"))?;
        demand(
            given == 1,
            "actionRef",
            "give exactly one of shortcut, script, command and actionRef",
        )?;
        demand(
            input.is_none() || name.is_some(),
            "input",
            "input goes with a shortcut or a script",
        )?;
        let is_plain = script.as_deref().is_none_or(is_script_name);
        demand(is_plain, "script", "script must be the name of a file in the scripts folder")?;
        let is_plain = shortcut.as_deref().is_none_or(is_shortcut_name);
        demand(is_plain, "shortcut", "shortcut must be a name that does not start with '-'")?;

        let kind = if shortcut.is_some() {
            "shortcut"
        } else if script.is_some() {
            "script"
        } else {
            "command"
        };
        let action = action_ref.is_none().then_some(FollowUpAction {
            id: Some("follow-up".to_owned()),
            label: label.or_else(|| Some(name.unwrap_or("Follow-up").to_owned())),
            kind: Some(kind.to_owned()),
            shortcut,
            script,
            command,
            input,
            ..FollowUpAction::default()
        });
        fit_structure(kind, &action)?;
        let delay: FollowUp = decode::from_value(serde_json::json!({"after": after}), "")?;
        let follow_up = FollowUp { action_ref, action, ..delay };
        follow_up.check().map_err(|error| error.renaming(&[("followUp.after", "after")]))?;
        Ok(follow_up)
    }
}

fn demand(holds: bool, field: &str, rule: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::worded(field, rule)) }
}

impl Request for SetFollowUp {
    fn admit(mut self) -> Result<Self, Error> {
        require_app(&self.app)?;
        let Self { template, shortcut, script, command, action_ref, input, label, .. } = &mut self;
        drop_blanks([template, shortcut, script, command, action_ref, input, label]);
        self.follow_up().map(|_| self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FollowUpSet {
    pub saved: bool,
    pub app: AppId,
    pub template: String,
    pub created_template: bool,
    /// Present when a template was created.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manifest_created: Option<bool>,
    /// Present when a template was created.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_template: Option<String>,
    pub follow_up: FollowUp,
    /// What would run. Null when the follow-up is off.
    pub action: Option<Value>,
    /// `template` or `issuer`.
    pub origin: Option<String>,
    pub approval: ApprovalState,
    pub needs_approval: bool,
    pub note: String,
}

impl FollowUpSet {
    pub fn new(app: AppId, template: String, follow_up: FollowUp, approval: ApprovalState) -> Self {
        let note = match approval {
            _ if follow_up.enabled == Some(false) => "The follow-up is off.",
            ApprovalState::None | ApprovalState::Approved => "It will run unattended.",
            ApprovalState::AppNotAllowed => {
                "It cannot run until the app registers allowCommands and the person agrees."
            }
            _ => "Nothing runs until the person allows it, on the banner that asks.",
        };
        Self {
            saved: true,
            app,
            template,
            created_template: false,
            manifest_created: None,
            default_template: None,
            follow_up,
            action: None,
            origin: None,
            needs_approval: !matches!(approval, ApprovalState::None | ApprovalState::Approved),
            approval,
            note: note.to_owned(),
        }
    }
}
