//! The body of one Inbox item, which is fetched when its row is opened.

use herald_api::{Error, ListInbox, WorkspaceId};
use maud::{Markup, html};
use serde::Deserialize;

use super::parts::{laid_out, long_text};
use crate::button::Button;
use crate::visit::Visit;
use crate::words::grouped;

const MOST_CHARACTERS: usize = 20_000;

#[derive(Deserialize)]
pub(crate) struct Wanted {
    workspace: WorkspaceId,
    id: i64,
}

pub(crate) async fn view(
    visit: &Visit<'_>,
    Wanted { workspace, id }: Wanted,
) -> Result<Markup, Error> {
    let mut request = ListInbox::new(workspace);
    (request.after, request.limit) = (Some(id.saturating_sub(1)), Some(1));
    let Some(item) = visit.call(request).await?.items.into_iter().find(|it| it.id == id) else {
        return Ok(html! { p.soft { "This delivery has been deleted." } });
    };
    let text = laid_out(&item.body);
    let cut = text.char_indices().nth(MOST_CHARACTERS).map(|(at, _)| at);
    Ok(html! {
        @if text.is_empty() { p.soft { "It has no body." } }
        @else { (long_text("Body", &text[..cut.unwrap_or(text.len())])) }
        div.row {
            p.field-help {
                @if cut.is_some() { "The first " (grouped(MOST_CHARACTERS as u64)) " characters. " }
                "The sender's own words"
                @if let Some(kind) = &item.content_type { " · " bdi { (kind) } }
                @if let Some(delivery) = &item.delivery_id { " · delivery " bdi { (delivery) } }
            }
            span.pushed { (Button::commanding("Download", "download-delivery").with(id).icon("download")) }
        }
    })
}
