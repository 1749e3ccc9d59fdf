//! What waits on the person, and the review through which any tool is turned on.

use std::collections::BTreeMap;

use herald_api::person::{ReviewTool, RuleOnTool};
use herald_api::{CustomTool, Error, ListTools, ToolState};
use maud::{Markup, html};

use super::parts::warning;
use super::{Scope, standing};
use crate::button::{Button, Look};
use crate::consent::consent;
use crate::visit::Visit;

/// It is rendered once and not kept up to date, so that a yes covers what was read.
pub(crate) async fn view(visit: &Visit<'_>, review: ReviewTool) -> Result<Markup, Error> {
    let mut shown = visit.call(review.clone()).await?;
    let tools = visit.call(ListTools::new(review.workspace.clone())).await?.tools;
    let batch = tools.iter().find(|it| it.name == review.name).and_then(|it| it.batch.as_ref());
    let is_covered = |it: &&CustomTool| {
        it.name == review.name || review.batch && batch.is_some() && it.batch.as_ref() == batch
    };
    let is_asked = tools.iter().filter(is_covered).any(|it| it.request.is_some());
    if !is_asked {
        shown.consent.refusal = None;
    }
    Ok(consent(&shown.consent, |label, grant| {
        let (review, terms, allow) = (review.clone(), shown.terms.clone(), grant.is_some());
        match allow || is_asked {
            true => Button::commanding(label, "rule").with(RuleOnTool { review, terms, allow }),
            false => Button::commanding(label, "close-dialog"),
        }
    }))
}

pub(super) fn of(tool: &CustomTool, batch: bool) -> ReviewTool {
    ReviewTool { workspace: tool.workspace.clone(), name: tool.name.clone(), batch }
}

pub(super) fn opening(label: &str, tool: &CustomTool, batch: bool) -> Button {
    Button::commanding(label, "review").with(of(tool, batch))
}

/// One notice for each request. Those made together for an import are one.
pub(super) fn requests<'a>(
    tools: impl IntoIterator<Item = &'a CustomTool>,
    scope: &Scope<'_>,
) -> Markup {
    let mut asked = BTreeMap::<_, Vec<_>>::new();
    for tool in tools {
        let Some(request) = &tool.request else { continue };
        let batch = tool.batch.as_ref().filter(|_| request.enables);
        asked.entry((request.at, batch.unwrap_or(&tool.name))).or_default().push((tool, request));
    }
    html! {
        @for together in asked.values() {
            @let ((tool, request), is_batch) = (together[0], together.len() > 1);
            @let words = html! {
                b {
                    @if request.enables { "Enable " } @else { "Change " }
                    @if is_batch { (together.len()) " imported tools" } @else { (tool.name) } "?"
                }
                " Asked by " (standing::actor(&request.by)) ", " (scope.moment(request.at)) "."
            };
            div.request data-key=(tool.name) {
                (warning(words, html! { (opening("Review", tool, is_batch).look(Look::Primary)) }))
            }
        }
    }
}

/// The tools of each import, by its id.
pub(super) fn batches(tools: &[CustomTool]) -> BTreeMap<&str, Vec<&CustomTool>> {
    let mut batches = BTreeMap::<_, Vec<_>>::new();
    for (batch, tool) in tools.iter().filter_map(|it| Some((it.batch.as_deref()?, it))) {
        batches.entry(batch).or_default().push(tool);
    }
    batches
}

pub(super) fn drafts<'a>(batch: &[&'a CustomTool]) -> Vec<&'a CustomTool> {
    batch.iter().copied().filter(|it| it.state == ToolState::Draft).collect()
}
