//! One app's templates, with a form for those of version 1. Grids are the Designer's.

use herald_api::manifest::sample_notification;
use herald_api::person::{Page, ROOT};
use herald_api::template::Template;
use herald_api::{AppId, Error, ListTemplates, RenderPreview};
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::button::{Button, Look, route};
use crate::compose::{self, on_or_off};
use crate::controls::{Tone, card, empty, field, status};
use crate::faces::Faces;
use crate::icon::icon;
use crate::visit::Visit;
use crate::{settings, shell};

/// The page's path. It is a part of Settings, and so no [`Page`] of its own.
pub(crate) const NAME: &str = "templates";

const UNSET: &str = "Inherit";

#[derive(Deserialize)]
pub(crate) struct Address {
    app: Option<AppId>,
    /// Default: the first. Blank for a new one.
    template: Option<String>,
    /// The form outlasts every view until this changes.
    edition: u32,
}

/// With a blank `template`, of a new one.
pub(crate) fn href(app: &AppId, template: Option<&str>) -> String {
    let query = [("app", Some(app.as_str())), ("template", template)];
    let query = serde_urlencoded::to_string(query).unwrap_or_default();
    format!("{ROOT}/{NAME}?{query}")
}

pub(crate) async fn view(visit: &Visit<'_>, address: Address) -> Result<Markup, Error> {
    let Address { app, template: asked, edition } = address;
    let Some(app) = app.filter(|app| !app.as_str().trim().is_empty()) else {
        let next = html! { a.button href=(settings::href("apps", None)) { "Choose an app" } };
        return Ok(empty("layout-template", "Templates belong to an app", next));
    };
    let (faces, saved) = (Faces::load(visit).await?, saved(&app, visit).await?);
    let chosen = saved.iter().find(|it| asked.as_ref().is_none_or(|name| *name == it.name));
    let editor = match chosen {
        Some(grid) if grid.version() != 1 => designed(grid),
        None if asked.is_none() => none_yet(&app),
        _ => {
            let name = asked.unwrap_or_default();
            let new = Template { app: app.clone(), name, ..Template::default() };
            let has_history = faces.get(&app).is_some_and(|face| face.records > 0);
            form(chosen.unwrap_or(&new), &sample(&app, visit).await, has_history)
        }
    };
    let names: Vec<_> = saved.iter().map(|it| &it.name).collect();
    Ok(html! {
        div.with-sidebar.templates {
            (sidebar(&app, &faces, &saved, chosen))
            div #editor data-key=(edition) data-kept data-names=(json!(names))
                data-name=[chosen.map(|it| &it.name)] data-saved=[chosen.map(Template::document)] { (editor) }
        }
    })
}

async fn saved(app: &AppId, visit: &Visit<'_>) -> Result<Vec<Template>, Error> {
    let mut listing = ListTemplates::default();
    listing.app = Some(app.clone());
    let documents = visit.call(listing).await?.items.into_iter();
    Ok(documents.filter_map(|it| serde_json::from_value(it).ok()).collect())
}

async fn sample(app: &AppId, visit: &Visit<'_>) -> Value {
    let manifest = visit.manifest(app).await;
    json!(sample_notification(app, manifest.as_ref(), visit.now.timestamp().into()))
}

fn sidebar(app: &AppId, faces: &Faces, saved: &[Template], chosen: Option<&Template>) -> Markup {
    html! {
        nav.sidebar.stack aria-label="Templates" {
            a.back href=(settings::href("apps", Some(app))) {
                (icon("chevron-left")) bdi.clipped { (faces.name(app)) }
            }
            div.row {
                h1 { "Templates" }
                a.button.pushed href=(href(app, Some(""))) { (icon("plus")) "New" }
            }
            ul.plain-list {
                @for template in saved {
                    @let is_chosen = chosen.is_some_and(|it| it.name == template.name);
                    li.side-entry data-key=(template.name) {
                        a href=(href(app, Some(&template.name))) aria-current=[is_chosen.then_some("true")] {
                            bdi.clipped { (template.name) }
                            @if template.version() != 1 { " " (status(Tone::Neutral, "Grid")) }
                        }
                    }
                }
            }
        }
    }
}

fn none_yet(app: &AppId) -> Markup {
    let next = html! {
        p { "A template gives an app's banners their look, and fills in what a notification leaves out." }
        div.row {
            a.button.is-primary href=(href(app, Some(""))) { "New template" }
            a.button href=(shell::href(Page::Designer, &[("app", app)])) { "Design a grid" }
        }
    };
    empty("layout-template", "No templates yet", next)
}

fn designed(template: &Template) -> Markup {
    let Template { app, name, .. } = template;
    let designer = shell::href(Page::Designer, &[("app", app.as_str()), ("template", name)]);
    html! {
        (heading(name))
        div.card.empty.grid-template {
            img alt={ "Preview of " (name) } data-picture=(route::<RenderPreview>())
                data-body=(json!({"app": app, "template": name})) data-version=(template.document()) data-themed;
            p { "This template is laid out on a grid, which the Designer edits." }
            a.button.is-primary href=(designer) { (icon("layout-template")) "Open in Designer" }
        }
    }
}

fn heading(name: &str) -> Markup {
    html! {
        div.compose-heading {
            h2.clipped #template-name { @if name.is_empty() { "New template" } @else { (name) } }
            (Button::commanding("Duplicate", "duplicate").icon("copy"))
            (Button::commanding("Delete", "delete").icon("trash").look(Look::Danger))
        }
    }
}

fn form(template: &Template, sample: &Value, has_history: bool) -> Markup {
    let document = template.document();
    let name =
        html! { input name="name" value=(template.name) data-missing="give the template a name"; };
    let seconds = html! {
        input type="number" name="timeout" value=[template.timeout] min="0" step="any"
            placeholder=(UNSET) data-optional;
    };
    let lifetime = html! {
        div.side-by-side {
            (field("Stay until dismissed", "", on_or_off("persistent", UNSET, &document)))
            (field("Auto-dismiss after (seconds)", "", seconds))
        }
    };
    let fields = html! {
        (card("Template", "", field("Name", "A notification asks for the template by this.", name)))
        (compose::look("", &document))
        (compose::content("For a notification that has none of its own. In the text and the URL, {key} stands for its metadata.", &document))
        (compose::buttons("For a notification that has none of its own.", &document))
        (compose::behaviour(UNSET, &document, lifetime))
    };
    let source = html! {
        label.preview-source {
            input.switch #from-last type="checkbox" role="switch" disabled[!has_history];
            "Fill from the last notification"
        }
    };
    let save = html! {
        button.button.is-primary.pushed type="button" data-command="save" data-needs-valid
            title="Ctrl+S" aria-keyshortcuts="Control+S Meta+S" { "Save" }
    };
    html! {
        form #compose novalidate autocomplete="off" data-original=(document) data-sample=(sample) {
            (heading(&template.name))
            p.notice.is-warning #changed-elsewhere role="alert" hidden {
                (icon("triangle-exclamation-point"))
                span { "This template has changed elsewhere. Saving overwrites that change." }
                (Button::commanding("Reload", "reload"))
            }
            (compose::workbench(fields, source, save))
        }
    }
}
