//! Settings > Apps: the list.

use herald_api::person::Page;
use herald_api::{AppId, AppSettings, DeleteApp, Error, GetAppSettings, support};
use maud::{Markup, html};

use super::{app, href};
use crate::button::{Button, Look};
use crate::controls::{Tone, empty, menu, status};
use crate::faces::Faces;
use crate::icon::icon;
use crate::visit::Visit;

/// An app that is not there, perhaps because it has just been removed, gives the list.
pub(super) async fn view(visit: &Visit<'_>, chosen: Option<&AppId>) -> Result<Markup, Error> {
    let (list, faces) = (visit.call(GetAppSettings::default()).await?, Faces::load(visit).await?);
    if let Some(chosen) = list.apps.iter().find(|it| Some(&it.app) == chosen) {
        return app::view(chosen, &list, &faces, visit).await;
    }
    let next = html! {
        p { "An app appears here once it has sent something." }
        div.row {
            a.button.is-primary href=(href("mcp", None)) { "Connect an agent" }
            a.button href=(Page::Send.path()) { "Send a notification" }
        }
    };
    Ok(html! {
        h1 { "Apps" }
        ul.plain-list.rows { @for app in &list.apps { (row(app, &faces)) } }
        @if list.apps.iter().all(is_heralds_own) { (empty("layout-grid", "No other apps yet", next)) }
    })
}

fn row(app: &AppSettings, faces: &Faces) -> Markup {
    let href = href("apps", Some(&app.app));
    let entries = html! {
        a.button href=(href) { (icon("settings")) "Settings" }
        @if let Some(button) = removing(app) { (button.icon("trash")) }
    };
    let approvals = &app.approvals;
    html! {
        li.app-row data-key=(app.app) data-has-menu {
            a href=(href) {
                (faces.icon(&app.app))
                span.entry-words { bdi.entry-title { (app.app_name) } span.field-help { (app.app) } }
                @if app.settings.mute_banners { (status(Tone::Neutral, "Muted")) }
                @if approvals.commands_allowed { (status(Tone::Warning, "Runs code")) }
            }
            (menu(&format!("More for {}", app.app_name), entries))
        }
    }
}

/// Herald's own app stays.
pub(super) fn removing(app: &AppSettings) -> Option<Button> {
    let button = Button::calling("Remove app", &DeleteApp::new(app.app.clone())).confirming(
        format!("Remove {}?", app.app_name),
        "Its History, templates, settings and approvals are deleted. It returns if it sends again.",
    );
    (!is_heralds_own(app)).then(|| button.look(Look::Danger))
}

fn is_heralds_own(app: &AppSettings) -> bool {
    app.app.as_str() == support::OWN_APP
}
