//! The apps whose History can be shown, and what can be done to all of one's records.

use herald_api::person::AppFace;
use herald_api::{AppId, ClearHistory, support};
use maud::{Markup, html};

use super::Place;
use crate::button::{Button, Look};
use crate::controls::menu;
use crate::faces::Faces;
use crate::icon::icon;
use crate::words::grouped;

pub(super) fn apps(current: &Place, faces: &Faces) -> Markup {
    let entry = |app: Option<&AppId>, records: u64, unread: u64| {
        let name = app.map_or("All apps", |app| faces.name(app));
        let place = Place { app: app.cloned(), q: current.q.clone(), pages: None };
        html! {
            li.side-entry data-key=(app.map_or("", AppId::as_str)) data-has-menu {
                a href=(place.href()) aria-current=[(place.app == current.app).then_some("true")] {
                    @if let Some(app) = app { (faces.icon(app)) } @else { span.all-apps { (icon("layers")) } }
                    bdi.clipped { (name) }
                    span.pushed {}
                    @if unread > 0 { span.count.is-unread { (grouped(unread)) span.unseen { " unread of" } } }
                    span.count { (grouped(records)) }
                }
                (menu(&format!("More for {name}"), entries(app, faces)))
            }
        }
    };
    let (records, unread) =
        faces.all.iter().fold((0, 0), |sum, it| (sum.0 + it.records, sum.1 + it.unread));
    let is_listed = |face: &&AppFace| face.records > 0 || face.app.as_str() != support::OWN_APP;
    html! {
        nav.sidebar.history-apps aria-label="Apps" {
            ul.plain-list {
                (entry(None, records, unread))
                @for face in faces.all.iter().filter(is_listed) {
                    (entry(Some(&face.app), face.records, face.unread))
                }
            }
        }
    }
}

pub(super) fn entries(app: Option<&AppId>, faces: &Faces) -> Markup {
    html! {
        button.button type="button" data-command="export-app" data-app=[app] {
            (icon("download")) "Export JSON"
        }
        (clearing(app, faces))
    }
}

pub(super) fn clearing(app: Option<&AppId>, faces: &Faces) -> Button {
    let mut request = ClearHistory::default();
    request.app = app.cloned();
    let (label, question) = match app.map(|app| faces.name(app)) {
        Some(name) => ("Clear this app's History", format!("Clear the History of {name}?")),
        None => ("Clear all History", "Clear the History of every app?".to_owned()),
    };
    Button::calling(label, &request).icon("eraser").look(Look::Danger).confirming(
        question,
        "The records are deleted for good. Their banners close, and their questions go unanswered.",
    )
}
