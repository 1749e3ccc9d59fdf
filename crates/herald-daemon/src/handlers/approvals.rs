//! Listing and withdrawing approvals, and setting the follow-ups that depend on them. Nothing here
//! can grant one.

use herald_api::{
    ApprovalState, Approvals, Done, Error, FollowUpSet, ListApprovals, RevokeApproval, SetFollowUp,
};
use herald_core::{Digests, Input, Redesign};
use serde_json::json;

use super::{Call, Handle, done, off_thread, redesign};
use crate::actions::scripts;
use crate::shared::Shared;

impl Handle for ListApprovals {
    async fn handle(self, call: Call<'_>) -> Result<Approvals, Error> {
        let digests = digests(call.shared).await?;
        call.shared.engine.inspect(move |center, _| center.approvals(&digests)).await
    }
}

impl Handle for RevokeApproval {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        done(call, Input::Revoke(self)).await
    }
}

impl Handle for SetFollowUp {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<FollowUpSet, Error> {
        let (app, owner) = (self.app.clone(), self.app.clone());
        let before = shared
            .engine
            .inspect(move |center, _| (center.manifest(&owner), center.templates(Some(&owner))));
        let (manifest, templates) = before.await?;
        let name = redesign(shared, Redesign::SetFollowUp(self)).await?;

        let template = shared.template(&app, &name).await?;
        let follow_up = template.follow_up.clone().unwrap_or_default();
        let digests = digests(shared).await?;
        let resolved =
            shared.engine.inspect(move |center, _| center.follow_up_of(&template, &digests));
        let (action, approval) = resolved.await?.unzip();
        let mut reply =
            FollowUpSet::new(app, name.clone(), follow_up, approval.unwrap_or(ApprovalState::None));
        reply.origin = action.as_ref().map(|action| action.origin.as_str().to_owned());
        reply.action = action.map(|action| json!(action));
        if templates.iter().all(|earlier| earlier.name != name) {
            reply.created_template = true;
            (reply.manifest_created, reply.default_template) =
                (Some(manifest.is_none()), Some(name));
        }
        Ok(reply)
    }
}

/// An approval lapses when its script changes.
pub(super) async fn digests(shared: &Shared) -> Result<Digests, Error> {
    let support = shared.support.clone();
    off_thread(move || Ok(scripts::digests(&support))).await
}
