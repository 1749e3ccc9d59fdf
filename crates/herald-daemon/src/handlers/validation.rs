//! Checking templates and Rive components against what this machine has.

use std::cell::LazyCell;
use std::sync::Arc;

use herald_api::action::{Action, ActionKind};
use herald_api::scene::Card;
use herald_api::template::{AnimationFormat, OnClick, OwnAction, Template, review};
use herald_api::{
    CheckRive, Error, PointerStep, RiveChecked, SampleOutcome, TemplateIssue, TemplateValidation,
    ValidateTemplate,
};
use serde_json::Value;

use super::{Call, Handle, off_thread};
use crate::actions::{applications, scripts, shortcuts};
use crate::media::{self, Reach};
use crate::previews::Model;
use crate::shared::Shared;

impl Handle for ValidateTemplate {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<TemplateValidation, Error> {
        let misnaming = self.misnaming();
        let document = match (self.template, self.app, self.name) {
            (Some(draft), ..) => draft.into(),
            (_, app, name) => shared
                .template(&app.unwrap_or_default(), &name.unwrap_or_default())
                .await?
                .document(),
        };
        let (verdict, template) = check(document, shared).await?;
        let mut verdict = verdict.with_error(misnaming);
        let Some(template) = template.filter(|_| verdict.valid) else { return Ok(verdict) };

        let Model { card, .. } =
            Model::of_samples(&template.app.clone(), Some(template.clone()), shared).await?;
        for (index, cell) in template.cells.iter().enumerate() {
            // A picture that depends on a field may well be absent from the samples.
            let source = cell.component.source(&Default::default());
            if let Some(Err(reason)) = source.and_then(|source| card.media.get(&source)) {
                let (path, cell) = (format!("cells[{index}].component"), Some(cell.id.clone()));
                verdict.warnings.push(warning(
                    path,
                    cell,
                    format!("its file cannot be shown: {reason}"),
                ));
            }
        }
        verdict.with_sample_data = Some(outcome_of(&card));
        Ok(verdict)
    }
}

pub(super) fn outcome_of(card: &Card) -> SampleOutcome {
    let (outline, mut outcome) = (herald_render::outline(card), SampleOutcome::default());
    (outcome.empty_cells, outcome.collapsed_cells) = (outline.empty_cells, outline.collapsed_cells);
    (outcome.collapsed_rows, outcome.collapsed_cols) =
        (outline.collapsed_rows, outline.collapsed_cols);
    outcome.actions = card.actions.iter().filter(|it| it.cell.is_none()).map(Into::into).collect();
    outcome
}

/// The verdict on a document, and the template if it is one.
pub(super) async fn check(
    document: Value,
    shared: &Arc<Shared>,
) -> Result<(TemplateValidation, Option<Arc<Template>>), Error> {
    let app = document["app"].as_str().unwrap_or_default().into();
    let manifest = shared.manifest(&app).await?;
    let manifest_checked = manifest.is_some();
    let mut review = off_thread(move || Ok(review(&document, manifest.as_deref()))).await?;
    let template = review.template.take().map(Arc::new);
    let mut verdict = TemplateValidation::from(review);
    verdict.manifest_checked = manifest_checked;
    if let Some(template) = &template {
        verdict.warnings.extend(obstacles(template, shared).await?);
    }
    Ok((verdict, template))
}

/// What would make a press fail here and now.
async fn obstacles(template: &Template, shared: &Shared) -> Result<Vec<TemplateIssue>, Error> {
    let mut actions: Vec<_> = template.own_actions().collect();
    actions.extend((template.on_click == Some(OnClick::OpenApp)).then(|| OwnAction {
        path: "onClick".to_owned(),
        cell: None,
        action: Action::new("open", "Open", ActionKind::OpenApp),
    }));
    let (app, support) = (template.app.clone(), shared.support.clone());
    let targeted = shared.engine.inspect(move |center, _| {
        let target = |own: OwnAction| (center.application_for(&app, &own.action), own);
        actions.into_iter().map(target).collect::<Vec<_>>()
    });
    let targeted = targeted.await?;
    off_thread(move || {
        let installed = LazyCell::new(|| shortcuts::list(&support));
        let is_missing = |name: &String| installed.as_ref().is_ok_and(|all| !all.contains(name));
        let obstacle = |(application, OwnAction { path, cell, action })| {
            let (key, message) = match action.kind {
                ActionKind::Script => (".script", scripts::check(&support, &action.script?).err()?),
                ActionKind::Shortcut => {
                    let name = action.shortcut.filter(is_missing)?;
                    (".shortcut", format!("no Shortcut named '{name}' is installed"))
                }
                ActionKind::OpenApp => ("", applications::find(&application).err()?),
                _ => return None,
            };
            Some(warning(path + key, cell, message))
        };
        Ok(targeted.into_iter().filter_map(obstacle).collect())
    })
    .await
}

fn warning(path: String, cell: Option<String>, message: String) -> TemplateIssue {
    let mut warning = TemplateIssue::warning(path, message);
    warning.cell_id = cell;
    warning
}

impl Handle for CheckRive {
    async fn handle(self, call: Call<'_>) -> Result<RiveChecked, Error> {
        let rive = self.rive()?;
        let sources = rive.animation.source(AnimationFormat::Rive).into_iter().collect();
        let loaded = media::load(call.shared, &self.app, sources, Reach::Local).await;
        let no_runtime = "the file is in order, but Herald has no Rive runtime to play it; \
                          a lottie component or an animated image does play";
        let mut reply = RiveChecked::default();
        reply.error =
            loaded.into_values().find_map(Result::err).or_else(|| Some(no_runtime.into()));
        // The placeholder takes the clicks that the animation would.
        let action = rive.trigger.inline().map(|it| it.id.as_str()).or(rive.trigger.reference());
        reply.takes_clicks = action.is_some();
        reply.clicked_actions = action.zip(self.simulate).map(|(id, mut steps)| {
            steps.retain(|step| *step != PointerStep::HoverIn);
            let is_click = |pair: &&[_]| *pair == [PointerStep::PressDown, PointerStep::PressUp];
            steps.windows(2).filter(is_click).map(|_| id.to_owned()).collect()
        });
        Ok(reply)
    }
}
