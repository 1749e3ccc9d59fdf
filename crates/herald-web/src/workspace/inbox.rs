//! The Inbox: what the webhooks have received, newest first.

use herald_api::person::Page;
use herald_api::{DeleteInbox, Error, InboxItem, ListInbox, ListWebhooks, MarkInboxRead, Webhook};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::parts::{heading, options};
use super::{Address, Scope, webhooks};
use crate::button::{Button, Look};
use crate::controls::{Tone, empty, menu, select, status};
use crate::icon::icon;
use crate::paging::Trail;

const PAGE_SIZE: usize = 30;

pub(super) async fn view(scope: &Scope<'_>) -> Result<Markup, Error> {
    let (visit, address) = (scope.visit, &scope.address);
    let hooks = visit.call(ListWebhooks::new(scope.id())).await?.webhooks;
    let trail = Trail::of(address.pages.as_deref());
    let listing = |before, limit| {
        let mut request = ListInbox::new(scope.id());
        (request.webhook, request.unread) =
            (address.webhook.clone(), address.unread.as_ref().map(|_| true));
        (request.newest_first, request.before, request.limit) = (Some(true), before, Some(limit));
        request
    };
    let page = visit.call(listing(trail.before(), PAGE_SIZE)).await?;
    // Large bodies end a page early, so its length does not tell whether it is the last.
    let next = match page.items.last() {
        Some(last) => visit.call(listing(Some(last.id), 1)).await?.items.first().map(|_| last.id),
        None => None,
    };
    let is_narrowed =
        address.webhook.is_some() || address.unread.is_some() || trail.before().is_some();
    Ok(html! {
        (top(scope, &hooks, html! {}))
        @if is_narrowed || !page.items.is_empty() { (toolbar(scope, &hooks, page.unread)) }
        @if page.items.is_empty() {
            (nothing(scope, is_narrowed, !hooks.is_empty()))
        } @else {
            ul.plain-list.rows aria-label="Deliveries" { @for item in &page.items { (row(item, &hooks, scope)) } }
        }
        (trail.links("the Inbox", next, |pages| Address { pages, ..address.clone() }.href()))
    })
}

/// What both of its tabs start with.
pub(super) fn top(scope: &Scope<'_>, hooks: &[Webhook], actions: Markup) -> Markup {
    let current = |is_webhooks| (scope.address.tab.is_some() == is_webhooks).then_some("true");
    html! {
        (heading("Inbox", "What other services post to your webhooks. Agents can read it too.", actions))
        @for hook in hooks { (webhooks::weakening(hook)) }
        nav.tab-links aria-label="Inbox" {
            a href=(scope.href(Page::Inbox, &[])) aria-current=[current(false)] { "Deliveries" }
            a href=(webhooks::href(scope, &[])) aria-current=[current(true)] { "Webhooks" }
        }
    }
}

fn toolbar(scope: &Scope<'_>, hooks: &[Webhook], unread: usize) -> Markup {
    let mut senders = options(hooks.iter().map(|it| (&*it.id, &*it.name)));
    senders.insert(0, (Value::Null, "All webhooks".to_owned()));
    let (mut mark, mut delete) = (MarkInboxRead::new(scope.id()), DeleteInbox::new(scope.id()));
    (mark.all, delete.all) = (Some(true), Some(true));
    let delete = Button::calling("Delete all", &delete).look(Look::Danger).confirming(
        "Empty the Inbox?",
        "Every delivery goes, whatever the filter. This cannot be undone.",
    );
    html! {
        form.row data-filters {
            label { span.unseen { "Webhook" } (select("webhook", &senders, &json!(scope.address.webhook))) }
            label.chip { input type="checkbox" name="unread" checked[scope.address.unread.is_some()]; "Unread only" }
            span.pushed.row {
                (Button::calling("Mark all read", &mark).look(Look::Quiet).disabled_if(unread == 0))
                (menu("More for the Inbox", html! { (delete) }))
            }
        }
    }
}

fn row(item: &InboxItem, hooks: &[Webhook], scope: &Scope<'_>) -> Markup {
    let (mut mark, mut delete) = (MarkInboxRead::new(scope.id()), DeleteInbox::new(scope.id()));
    (mark.ids, delete.ids) = (Some(vec![item.id]), Some(vec![item.id]));
    let sender =
        hooks.iter().find(|it| it.id == item.webhook).map_or("A deleted webhook", |it| &it.name);
    html! {
        li.delivery.is-unread[!item.read] data-key=(item.id) {
            details data-delivery=(item.id) {
                summary {
                    span.delivery-dot { @if !item.read { span.unseen { "Unread: " } } }
                    span.entry-words {
                        span.entry-title.clipped { bdi { (item.title) } }
                        span.field-help {
                            bdi { (sender) }
                            @if let Some(event) = &item.event { " · " bdi { (event) } }
                            " · " (scope.moment(item.received_at))
                            @if item.verified { " " (status(Tone::Good, "Signed")) }
                        }
                    }
                }
                div.delivery-body.stack data-kept {}
            }
            div.delivery-tools {
                @if !item.read { (Button::calling("Mark read", &mark).only_icon("check", "Keeps it in the Inbox")) }
                (Button::calling("Delete", &delete).only_icon("trash", "With no undo"))
            }
        }
    }
}

fn nothing(scope: &Scope<'_>, is_narrowed: bool, has_hooks: bool) -> Markup {
    if is_narrowed {
        let next = html! { a.button href=(scope.href(Page::Inbox, &[])) { "Show everything" } };
        return empty("search", "Nothing matches", next);
    }
    let next = html! {
        @if has_hooks {
            p { "Whatever is posted to a webhook's address appears here at once." }
            a.button href=(webhooks::href(scope, &[])) { "See the webhooks" }
        } @else {
            p { "Make a webhook, and give its address to the service that should post here." }
            a.button.is-primary href=(webhooks::href(scope, &[("new", "webhook")])) { (icon("plus")) "New webhook" }
        }
    };
    empty("mail", "Nothing has arrived", next)
}
