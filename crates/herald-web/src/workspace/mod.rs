//! A workspace's pages: its custom tools and alerts, its Inbox, and who may use them.

mod activity;
mod alert_form;
mod alerts;
mod audit;
mod builder;
mod connect;
pub(crate) mod delivery;
mod dialogs;
mod editor;
pub(crate) mod import;
mod inbox;
mod parts;
pub(crate) mod review;
mod rows;
mod settings;
mod sidebar;
mod standing;
mod tools;
pub(crate) mod trial;
mod webhooks;

use herald_api::person::Page;
use herald_api::{CustomTool, Error, ListTools, ListWorkspaces, Time, Workspace, WorkspaceId};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use crate::controls::empty;
use crate::shell;
use crate::visit::Visit;

/// In the sidebar's order.
pub(crate) const PAGES: [Page; 6] =
    [Page::Tools, Page::Alerts, Page::Inbox, Page::Activity, Page::Connect, Page::Workspace];

/// As the page's address has it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Address {
    #[serde(skip_serializing)]
    page: Page,
    workspace: Option<WorkspaceId>,
    tab: Option<String>,
    /// The tool or webhook whose form is open.
    edit: Option<String>,
    /// The kind of thing whose blank form is open.
    new: Option<String>,
    /// This and the next three narrow a list.
    tool: Option<String>,
    outcome: Option<String>,
    webhook: Option<String>,
    unread: Option<String>,
    /// A [`crate::paging::Trail`].
    pages: Option<String>,
}

impl Address {
    fn href(&self) -> String {
        shell::href(self.page, self)
    }
}

/// What each of the pages is rendered from.
struct Scope<'a> {
    visit: &'a Visit<'a>,
    address: Address,
    workspace: Workspace,
    tools: Vec<CustomTool>,
}

impl Scope<'_> {
    fn id(&self) -> WorkspaceId {
        self.workspace.id.clone()
    }

    fn href(&self, page: Page, query: &[(&str, &str)]) -> String {
        href(&self.workspace.id, page, query)
    }

    /// Of the page that edits it.
    fn tool_href(&self, tool: &CustomTool) -> String {
        let page = if tool.definition.is_alert() { Page::Alerts } else { Page::Tools };
        self.href(page, &[("edit", &tool.name)])
    }

    fn tool(&self, name: &str) -> Option<&CustomTool> {
        self.tools.iter().find(|tool| tool.name == name)
    }

    fn moment(&self, time: Time) -> String {
        self.visit.moment(time)
    }
}

fn href(workspace: &WorkspaceId, page: Page, query: &[(&str, &str)]) -> String {
    let own = (*workspace != WorkspaceId::default()).then(|| ("workspace", workspace.as_str()));
    shell::href(page, &[own.as_slice(), query].concat())
}

pub(crate) async fn view(visit: &Visit<'_>, address: Address) -> Result<Markup, Error> {
    let id = address.workspace.clone().unwrap_or_default();
    let all = visit.call(ListWorkspaces::default()).await?.workspaces;
    let Some(workspace) = all.iter().find(|it| it.id == id).cloned() else {
        let next = html! {
            p { "It may have been deleted." }
            a.button.is-primary href=(address.page.path()) { "Go to the default workspace" }
        };
        return Ok(empty("boxes", "There is no such workspace", next));
    };
    let tools = visit.call(ListTools::new(id.clone())).await?.tools;
    let scope = &Scope { visit, address, workspace, tools };
    let Address { page, tab, edit, new, .. } = &scope.address;
    let has_form = edit.is_some() || new.is_some();
    let content = match page {
        Page::Tools | Page::Alerts if has_form => editor::view(scope).await?,
        Page::Alerts => alerts::view(scope).await?,
        Page::Inbox if has_form || tab.is_some() => webhooks::view(scope).await?,
        Page::Inbox => inbox::view(scope).await?,
        Page::Activity => activity::view(scope).await?,
        Page::Connect => connect::view(scope).await?,
        Page::Workspace => settings::view(scope),
        _ => tools::view(scope),
    };
    let sidebar = sidebar::view(scope, &all).await?;
    Ok(html! {
        div.with-sidebar.workspace {
            (sidebar)
            div #workspace.stack data-key=(serde_json::json!([id, tab, edit, new])) data-id=(id) { (content) }
        }
        (dialogs::all())
    })
}
