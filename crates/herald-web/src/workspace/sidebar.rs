//! The way to each of a workspace's pages, and to the other workspaces.

use herald_api::person::Page;
use herald_api::{Error, ListInbox, Workspace};
use maud::{Markup, html};

use super::{PAGES, Scope, href};
use crate::button::Button;
use crate::icon::icon;
use crate::shell::name_and_icon;
use crate::words::grouped;

pub(super) async fn view(scope: &Scope<'_>, all: &[Workspace]) -> Result<Markup, Error> {
    let mut nothing = ListInbox::new(scope.id());
    nothing.limit = Some(0);
    let unread = scope.visit.call(nothing).await?.unread;
    let asking = |is_alert| {
        let tools = scope.tools.iter().filter(|it| it.definition.is_alert() == is_alert);
        tools.filter(|it| it.request.is_some()).count()
    };
    let count = |page| match page {
        Page::Tools => (asking(false), "waiting for you"),
        Page::Alerts => (asking(true), "waiting for you"),
        Page::Inbox => (unread, "unread"),
        _ => (0, ""),
    };
    Ok(html! {
        nav.sidebar aria-label="Workspace" {
            (switcher(scope, all))
            ul.plain-list {
                @for page in PAGES {
                    @let ((name, symbol), (count, meaning)) = (name_and_icon(page), count(page));
                    li.side-entry {
                        a href=(scope.href(page, &[])) aria-current=[(page == scope.address.page).then_some("true")] {
                            (icon(symbol))
                            @if page == Page::Workspace { "Settings" } @else { (name) }
                            @if count > 0 {
                                span.count.is-unread.pushed { (grouped(count as u64)) span.unseen { " " (meaning) } }
                            }
                        }
                    }
                }
            }
        }
    })
}

fn switcher(scope: &Scope<'_>, all: &[Workspace]) -> Markup {
    let current = &scope.workspace;
    html! {
        details.menu.opens-right.switcher {
            summary.button aria-label={ "Workspace: " (current.name) } {
                (icon("boxes")) bdi.clipped { (current.name) } (icon("chevrons-up-down"))
            }
            div.menu-entries {
                @for Workspace { id, name, .. } in all {
                    a.button href=(href(id, scope.address.page, &[])) aria-current=[(*id == current.id).then_some("true")] {
                        bdi.clipped { (name) }
                        @if *id == current.id { (icon("check")) }
                    }
                }
                hr;
                (Button::commanding("New workspace", "new-workspace").icon("plus"))
            }
        }
    }
}
