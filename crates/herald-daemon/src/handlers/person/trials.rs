//! Trying out the template that the Designer edits: as a picture, or as a real banner.

use std::sync::Arc;

use herald_api::operation::Request;
use herald_api::person::{DrawDraft, RehearseDraft, Rehearsed, TestDraft, Trial};
use herald_api::template::{Component, Template, review};
use herald_api::{Delivered, Error, ErrorCode, Notification};
use herald_core::Redesign;
use herald_render::{Pose, Renderer};
use jiff::ZonedDateTime;
use serde_json::Value;

use crate::handlers::previews::as_sent;
use crate::handlers::{Call, Handle, Serve, off_thread, redesign, validation};
use crate::http::{self, Response};
use crate::previews::{self, Model, TEST_ID};
use crate::shared::Shared;

const TEST_TEMPLATE: &str = "_designer-test";
const STACK_COUNT: &str = "stack.count";
const SAMPLE_STACK: usize = 3;

struct Staged {
    template: Template,
    notification: Notification,
    /// Whether it is pictured on a stack, so that its count has something to show.
    is_stacked: bool,
}

impl Staged {
    async fn of(trial: Trial, shared: &Shared) -> Result<Self, Error> {
        let Trial { template: mut draft, uses_last, absent } = trial;
        // A name that cannot be saved under is no reason to show nothing.
        draft.insert("name".to_owned(), TEST_TEMPLATE.into());
        let mut review = off_thread(|| Ok(review(&draft.into(), None))).await?;
        let tokens = std::mem::take(&mut review.tokens);
        let mut template = review.into_template()?;

        let last =
            if uses_last { previews::recent(&template.app, 1, shared).await?.pop() } else { None };
        let notification = match last {
            Some(record) => as_sent(record)?,
            None => previews::sample_for(&template, &tokens, shared).await?,
        };
        let counts = tokens.iter().any(|token| token == STACK_COUNT)
            || template.cells.iter().any(|it| matches!(it.component, Component::StackBadge(_)));
        let is_stacked = counts && absent.iter().all(|name| name != STACK_COUNT);
        template.extra.retain(|key, _| !absent.contains(&format!("extra.{key}")));
        let removals = absent.into_iter().map(|name| (name, Value::Null)).collect();
        Ok(Self { template, notification: notification.overridden(removals)?, is_stacked })
    }

    async fn model(self, shared: &Arc<Shared>) -> Result<Model, Error> {
        Model::of(self.notification, Some(self.template.into()), shared).await
    }
}

impl Serve for DrawDraft {
    async fn serve(self, Call { shared, .. }: Call<'_>) -> Result<Response, Error> {
        let staged = Staged::of(self.trial, shared).await?;
        let pose = Pose {
            theme: previews::theme_of(Some(self.appearance)),
            scale: self.scale,
            stack_count: if staged.is_stacked { SAMPLE_STACK } else { 1 },
            ..Pose::default()
        };
        let model = staged.model(shared).await?;
        let png = if self.in_motion {
            off_thread(move || film(&model, &pose)).await
        } else {
            shared.studio.photograph(model, move |it, card, now| it.preview(card, &pose, now)).await
        };
        png.map(http::png)
    }
}

/// With a renderer of its own, so that no preview waits for it.
fn film(model: &Model, pose: &Pose) -> Result<Vec<u8>, Error> {
    let card = Arc::new(model.card.clone());
    Renderer::with_system_fonts().film(card, pose, &ZonedDateTime::now()).map_err(|cause| {
        Error::new(ErrorCode::Internal, format!("the motion could not be drawn: {cause}"))
    })
}

impl Handle for RehearseDraft {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<Rehearsed, Error> {
        let staged = Staged::of(self.trial, shared).await?;
        let count = staged.is_stacked.then(|| SAMPLE_STACK.to_string().as_str().into());
        let mut card = staged.model(shared).await?.card;
        card.fields.extend(count.map(|count| (STACK_COUNT.to_owned(), count)));
        let mut outcome = validation::outcome_of(&card);
        if card.fields.contains_key(STACK_COUNT) {
            // An outline is of a card by itself.
            let cells = card.template.cells.iter();
            for badge in cells.filter(|it| matches!(it.component, Component::StackBadge(_))) {
                outcome.empty_cells.retain(|id| *id != badge.id);
                outcome.collapsed_cells.retain(|id| *id != badge.id);
            }
        }
        Ok(Rehearsed { outcome, fields: card.fields })
    }
}

impl Handle for TestDraft {
    async fn handle(self, call: Call<'_>) -> Result<Delivered, Error> {
        let Staged { template, notification: mut test, .. } =
            Staged::of(self.trial, call.shared).await?;
        if test.title.is_none() && template.title.is_none() {
            test.title = Some("Test".to_owned());
        }
        (test.id, test.template) = (Some(TEST_ID.into()), Some(TEST_TEMPLATE.to_owned()));
        // The sender asked for its follow-up once, and that was not for this copy.
        test.follow_up = None;
        redesign(call.shared, Redesign::PutTemplate(template)).await?;
        test.admit()?.handle(call).await
    }
}
