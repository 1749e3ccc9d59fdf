//! Everything that the page is rendered from: the browser's state, and what the daemon makes of it.

use herald_api::manifest::Manifest;
use herald_api::person::{DescribeIssuer, RehearseDraft, Trial};
use herald_api::{
    AppId, Asset, Button, Error, Fields, ListAssets, ListScripts, ListShortcuts, SampleOutcome,
    TemplateIssue, ValidateTemplate,
};
use serde_json::Value;

use super::issues;
use super::path::Path;
use super::state::State;
use crate::visit::Visit;

#[derive(Default)]
pub(super) struct Desk {
    pub(super) state: State,
    pub(super) app: AppId,
    pub(super) manifest: Option<Manifest>,
    pub(super) templates: Vec<String>,
    pub(super) assets: Vec<Asset>,
    /// Values for the standard and the declared fields.
    pub(super) samples: Fields,
    /// What the app has sent lately.
    pub(super) seen: Fields,
    pub(super) seen_buttons: Vec<Button>,
    /// Errors first.
    pub(super) issues: Vec<TemplateIssue>,
    /// The fields that the draft reads.
    pub(super) tokens: Vec<String>,
    /// What the preview's data does to the draft, unless that has errors.
    pub(super) outcome: Option<SampleOutcome>,
    pub(super) shown_fields: Fields,
    /// These two are listed only while an action is being written.
    pub(super) scripts: Vec<String>,
    pub(super) shortcuts: Vec<String>,
    /// The templates of the app that a waiting bundle names.
    pub(super) bundle_neighbours: Vec<String>,
}

impl Desk {
    pub(super) async fn load(visit: &Visit<'_>, state: State) -> Result<Self, Error> {
        let (app, template) = (state.app(), state.draft.as_object().cloned().unwrap_or_default());
        let issuer = visit.call(DescribeIssuer { app: app.clone() }).await?;
        let verdict = visit.call(ValidateTemplate::to_draw(template.clone())).await?;
        let mut desk = Self {
            assets: visit.call(ListAssets::new(app.clone())).await?.assets,
            manifest: issuer.manifest.and_then(|it| serde_json::from_value(it).ok()),
            templates: issuer.templates,
            samples: issuer.samples,
            seen: issuer.seen,
            seen_buttons: issuer.seen_buttons,
            tokens: verdict.tokens,
            state,
            app,
            ..Self::default()
        };
        let found = [issues::of_its_own(&desk), verdict.errors, verdict.warnings].concat();
        desk.issues = found.into_iter().map(issues::reworded).collect();

        if verdict.valid {
            let State { uses_last, absent, .. } = &desk.state;
            let trial = Trial { template, uses_last: *uses_last, absent: absent.clone() };
            // The preview says why, if the data cannot be staged.
            if let Ok(rehearsed) = visit.call(RehearseDraft { trial }).await {
                (desk.outcome, desk.shown_fields) = (Some(rehearsed.outcome), rehearsed.fields);
            }
        }
        let follows_up =
            desk.state.tab == "actions" && desk.has(&Path::of("followUp").key("action"));
        if desk.state.action.is_some() || follows_up {
            desk.scripts = visit.call(ListScripts::default()).await?.items;
            let shortcuts = visit.call(ListShortcuts::default()).await;
            desk.shortcuts = shortcuts.map(|it| it.items).unwrap_or_default();
        }
        if let Some(bundle) = desk.state.bundle.as_ref().filter(|it| !it.app.as_str().is_empty()) {
            let owner = visit.call(DescribeIssuer { app: bundle.app.clone() }).await?;
            desk.bundle_neighbours = owner.templates;
        }
        Ok(desk)
    }

    pub(super) fn value(&self, path: &Path) -> &Value {
        path.find(&self.state.draft)
    }

    pub(super) fn has(&self, path: &Path) -> bool {
        !self.value(path).is_null()
    }

    /// Empty unless there is text.
    pub(super) fn text(&self, path: &Path) -> &str {
        self.value(path).as_str().unwrap_or_default()
    }

    /// Each entry of a list, with its path.
    pub(super) fn entries(&self, list: &Path) -> Vec<(Path, &Value)> {
        let entries = self.value(list).as_array().into_iter().flatten().enumerate();
        entries.map(|(index, entry)| (list.at(index), entry)).collect()
    }
}
