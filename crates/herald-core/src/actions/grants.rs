//! What the person has allowed for good, and how that is listed and withdrawn.

use std::collections::{BTreeMap, BTreeSet};

use herald_api::action::{Action, ActionStyle, Origin};
use herald_api::link::Endpoint;
use herald_api::template::Template;
use herald_api::{
    App, AppApprovals, ApprovalState, Approvals, DeclaredFollowUp, Error, ErrorCode,
    RevokeApproval, TemplateApproval, Time,
};
use serde::{Deserialize, Serialize};

use super::follow_up::declared_action;
use super::{Code, Digests};
use crate::catalog::Issuer;
use crate::{Center, Now, Profile};

/// One app's approvals. Only the person adds to them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Grants {
    /// Whatever the app sends, now or later.
    pub(super) any_code: bool,
    pub(super) code: BTreeSet<Code>,
    pub(super) callback_host: Option<String>,
    /// Where requests of the app's own making may go.
    pub(super) request_origins: BTreeSet<String>,
    pub(super) templates: BTreeMap<String, TemplateGrant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TemplateGrant {
    pub(super) code: BTreeSet<Code>,
    pub(super) at: Time,
}

impl Grants {
    pub(crate) fn revoke_code(&mut self) {
        (self.any_code, self.code) = Default::default();
    }

    pub(crate) fn revoke_callback_host(&mut self) {
        (self.callback_host, self.request_origins) = Default::default();
    }

    /// Drops what a change of registration leaves without a reason.
    pub(crate) fn follow(&mut self, earlier: &App, registration: &App) {
        if registration.allow_commands != Some(true) {
            self.revoke_code();
        }
        if let Some(host) = registered_host(earlier)
            && registered_host(registration).as_ref() != Some(&host)
        {
            self.callback_host.take_if(|approved| *approved == host);
        }
    }

    /// A later template of the same name must not inherit an approval.
    pub(crate) fn keep_templates(&mut self, exists: impl Fn(&str) -> bool) {
        self.templates.retain(|name, _| exists(name));
    }

    pub(super) fn covers_app_code(&self, code: &Code) -> bool {
        self.any_code || self.code.contains(code)
    }

    /// `all` is the template's code as it stands, and `code` the piece that would run.
    pub(super) fn covers_template(&self, name: &str, all: &BTreeSet<Code>, code: &Code) -> bool {
        // Whether a path is an installed application's is known only when it is pressed.
        let is_spelled_out = |code: &&Code| !matches!(code, Code::Program(_));
        self.templates.get(name).is_some_and(|grant| {
            grant.code.contains(code) && grant.code.iter().filter(is_spelled_out).eq(all)
        })
    }
}

pub(super) fn registered_host(app: &App) -> Option<String> {
    Endpoint::parse(app.callback_url.as_deref()?)?.remote_host().map(str::to_owned)
}

impl Profile {
    pub(crate) fn asks_to_run_code(&self) -> bool {
        self.registration.allow_commands == Some(true)
    }

    pub(crate) fn approvals(&self) -> AppApprovals {
        let mut approvals = AppApprovals::default();
        approvals.commands_requested = self.asks_to_run_code();
        approvals.commands_confirmed = self.grants.any_code;
        approvals.commands_allowed = self.asks_to_run_code() && self.grants.any_code;
        approvals.commands_approved = self.grants.code.iter().map(Code::to_string).collect();
        approvals.callback_host_registered = registered_host(&self.registration);
        approvals.callback_host_approved.clone_from(&self.grants.callback_host);
        approvals.request_origins_approved = self.grants.request_origins.iter().cloned().collect();
        approvals
    }

    fn standing(
        &self,
        action: &Action,
        template: Option<&Template>,
        digests: &Digests,
    ) -> ApprovalState {
        let Some(code) = Code::of(action, digests) else { return ApprovalState::None };
        let standing = match template.filter(|_| action.origin == Origin::Template) {
            Some(it)
                if self.grants.covers_template(&it.name, &Code::all_in(it, digests), &code) =>
            {
                ApprovalState::Approved
            }
            Some(_) => ApprovalState::NeedsApproval,
            None if !self.asks_to_run_code() => ApprovalState::AppNotAllowed,
            None if self.grants.covers_app_code(&code) => ApprovalState::Approved,
            None => ApprovalState::AppPermissionNeeded,
        };
        // A destructive action asks every time.
        let asks_anyway =
            standing == ApprovalState::Approved && action.style == ActionStyle::Destructive;
        if asks_anyway { ApprovalState::NeedsApproval } else { standing }
    }
}

impl Center {
    /// `digests` are those of every script, since an approval lapses when one changes.
    pub fn approvals(&self, digests: &Digests) -> Approvals {
        let mut issuers: Vec<_> = self.catalog.issuers().collect();
        issuers.sort_by_key(|issuer| &issuer.profile.registration.app);
        let granted = issuers.iter().flat_map(|Issuer { profile, .. }| {
            profile.grants.templates.iter().map(|(name, grant)| {
                let code = grant.code.iter().map(Code::to_string).collect();
                TemplateApproval::new(
                    profile.registration.app.clone(),
                    name.clone(),
                    code,
                    grant.at,
                )
            })
        });
        let follow_ups = issuers.iter().flat_map(|issuer| follow_ups_of(issuer, digests));
        Approvals::new(granted.collect(), follow_ups.collect())
    }

    /// What the template's own follow-up would run, and whether it would with nobody present.
    /// `None` if it is turned off, or names nothing that can follow up.
    pub fn follow_up_of(
        &self,
        template: &Template,
        digests: &Digests,
    ) -> Option<(Action, ApprovalState)> {
        let unknown = Issuer::default();
        let issuer = self.catalog.get(&template.app).unwrap_or(&unknown);
        let action = declared_action(Some(template), issuer.manifest.as_deref())?;
        let standing = issuer.profile.standing(&action, Some(template), digests);
        Some((action, standing))
    }

    pub(crate) fn revoke(&mut self, request: RevokeApproval, now: &Now) -> Result<(), Error> {
        let RevokeApproval { app, template, .. } = request;
        if self.profile(&app).is_none_or(|it| !it.grants.templates.contains_key(&template)) {
            return Err(Error::new(
                ErrorCode::NotFound,
                format!("no approval for {app} / {template}"),
            )
            .with_hint("GET /v1/actions/approvals lists them."));
        }
        self.edit(&app, |issuer| _ = issuer.profile.grants.templates.remove(&template))?;
        self.announce_settings(app, "app", now);
        Ok(())
    }
}

/// The manifest's, then those of the templates that run code.
fn follow_ups_of(issuer: &Issuer, digests: &Digests) -> Vec<DeclaredFollowUp> {
    let mut templates: Vec<_> = issuer.templates.values().map(|it| Some(&**it)).collect();
    templates.sort_by_key(|template| template.map(|it| &it.name));
    let describe = |template: Option<&Template>| {
        let action = declared_action(template, issuer.manifest.as_deref())
            .filter(|action| template.is_none() || action.kind.runs_code())?;
        let (app, name) =
            (issuer.profile.registration.app.clone(), template.map(|it| it.name.clone()));
        let standing = issuer.profile.standing(&action, template, digests);
        Some(DeclaredFollowUp::new(app, name, &action, standing))
    };
    [None].into_iter().chain(templates).filter_map(describe).collect()
}
