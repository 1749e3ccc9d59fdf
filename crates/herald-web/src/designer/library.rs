//! The app that is being designed for, and its templates.

use herald_api::person::Page;
use herald_api::template::Layout;
use herald_api::{Document, PutManifest, SetDefaultTemplate};
use maud::{Markup, html};
use serde_json::json;

use super::desk::Desk;
use super::path::Path;
use crate::button::{Button, Look};
use crate::controls::{Tone, labelled_menu, menu, status};
use crate::faces::Faces;
use crate::shell;
use crate::words::in_words;

pub(super) fn view(desk: &Desk, faces: &Faces) -> Markup {
    let opened = desk.state.opened_as.as_ref();
    let new = html! {
        (Button::commanding("Blank grid", "new").with(()))
        hr;
        @for layout in Layout::ALL {
            (Button::commanding(format!("Copy of “{}”", in_words(layout.as_str())), "new").with(layout.builtin_name()))
        }
    };
    html! {
        section.library aria-label="Templates" {
            label.field {
                span.field-label { "Issuer" }
                select #issuer {
                    @for face in &faces.all {
                        option value=(face.app) selected[face.app == desk.app] { (face.name) }
                    }
                    @if faces.get(&desk.app).is_none() { option selected { (desk.app) } }
                }
            }
            div.row {
                h2.field-label { "Templates" }
                div.row.pushed {
                    (labelled_menu("New", new))
                    @if let Some(name) = opened { (menu("This template", commands(desk, faces, name))) }
                }
            }
            ul.plain-list {
                @for name in &desk.templates {
                    @let query = [("app", desk.app.as_str()), ("template", name)];
                    li.side-entry data-key=(name) {
                        a href=(shell::href(Page::Designer, &query)) aria-current=[(Some(name) == opened).then_some("true")] {
                            span.clipped { (name) }
                            @if is_default(desk, name) { (status(Tone::Neutral, "Default")) }
                        }
                    }
                }
                @if opened.is_none() {
                    li.side-entry {
                        a aria-current="true" { span.clipped { (desk.text(&Path::of("name"))) } (status(Tone::Neutral, "New")) }
                    }
                }
            }
        }
    }
}

fn is_default(desk: &Desk, name: &str) -> bool {
    desk.manifest.as_ref().is_some_and(|it| it.default_template.as_deref() == Some(name))
}

fn commands(desk: &Desk, faces: &Faces, name: &str) -> Markup {
    let default =
        |name: Option<&str>| SetDefaultTemplate::new(desk.app.clone(), name.map(str::to_owned));
    let set = "Set as issuer default";
    html! {
        (Button::commanding("Duplicate", "duplicate-template").icon("copy"))
        @if is_default(desk, name) {
            (Button::calling("Stop using as default", &default(None)).icon("star-off"))
        } @else if desk.manifest.is_some() {
            (Button::calling(set, &default(Some(name))).icon("star"))
        } @else {
            // A manifest holds the default, so an app that has none gets one that says only that.
            @let manifest = [("app", desk.app.as_str()), ("appName", faces.name(&desk.app)), ("defaultTemplate", name)];
            @let manifest: Document = manifest.into_iter().map(|(key, text)| (key.to_owned(), json!(text))).collect();
            (Button::calling(set, &PutManifest::new(manifest)).icon("star"))
        }
        hr;
        (Button::commanding("Delete", "delete-template").icon("trash").look(Look::Danger))
    }
}
