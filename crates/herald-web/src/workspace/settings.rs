//! A workspace's settings: importing tools, finishing an import, and deleting it all.

use std::collections::{BTreeMap, BTreeSet};

use herald_api::person::Page;
use herald_api::{CustomTool, DeleteWorkspace, WorkspaceId};
use maud::{Markup, html};

use super::parts::{heading, secret_input};
use super::{Scope, import, review, standing};
use crate::button::{Button, Look};
use crate::controls::{card, entry, field, section};
use crate::words::counted;

/// How many of an import's tools are named, to tell it from another.
const NAMED: usize = 3;

pub(super) fn view(scope: &Scope<'_>) -> Markup {
    let summary = format!("{} · created {}", scope.id(), scope.moment(scope.workspace.created_at));
    html! {
        (heading("Workspace settings", &summary, html! {}))
        (import::form())
        @for (id, batch) in review::batches(&scope.tools) { (unfinished(id, &batch)) }
        (section("Delete", deleting(scope)))
    }
}

fn unfinished(id: &str, batch: &[&CustomTool]) -> Markup {
    let drafts = review::drafts(batch);
    let mut unset = BTreeMap::<_, BTreeSet<_>>::new();
    for (origin, tool) in batch.iter().filter_map(|it| Some((it.origin.as_deref()?, it))) {
        for name in standing::missing_secrets(tool) {
            unset.entry(origin).or_default().insert(name);
        }
    }
    if drafts.is_empty() && unset.is_empty() {
        return html! {};
    }
    let names: Vec<_> = batch.iter().take(NAMED).map(|it| it.name.as_str()).collect();
    let more = (batch.len() > NAMED).then(|| format!(" and {} more", batch.len() - NAMED));
    let steps = html! {
        @for (origin, names) in &unset { (secrets(id, origin, names)) }
        @if let Some(first) = drafts.first() {
            @let look = if unset.is_empty() { Look::Primary } else { Look::Plain };
            div.row {
                (review::opening("Enable all", first, true).look(look))
                span.soft { "Agents cannot see " (counted(drafts.len() as u64, "draft", "drafts")) " yet." }
            }
        }
    };
    let help = format!("{}{}", names.join(", "), more.unwrap_or_default());
    html! { div data-key=(id) { (card("Finish this import", &help, steps)) } }
}

/// One form for each origin, so that the person sees where a secret will go.
fn secrets(batch: &str, origin: &str, names: &BTreeSet<&str>) -> Markup {
    html! {
        form.stack.batch-secrets data-key=(origin) novalidate data-batch=(batch) data-origin=(origin) {
            @for name in names {
                div data-key=(name) {
                    (field(name, &format!("Sent only to {origin}."), secret_input(&format!("secrets.{name}"), false)))
                }
            }
            div.row { button.button.is-primary { "Save secrets" } }
        }
    }
}

fn deleting(scope: &Scope<'_>) -> Markup {
    let is_default = scope.id() == WorkspaceId::default();
    let loss = "Its tools, secrets, keys, webhooks, Inbox and audit log go with it.";
    let delete = Button::calling("Delete workspace", &DeleteWorkspace::new(scope.id(), true))
        .look(Look::Danger)
        .confirming(
            format!("Delete {}?", scope.workspace.name),
            format!("{loss} This cannot be undone."),
        )
        .announcing(format!("Deleted {}", scope.workspace.name))
        .leading_to(Page::Workspace.path());
    entry(
        html! { "Delete this workspace" },
        html! { @if is_default { "The default workspace cannot be deleted." } @else { (loss) } },
        html! { @if !is_default { (delete) } },
    )
}
