//! What holds for the whole template.

use herald_api::template::format::document::{GRID, TEMPLATE};
use maud::{Markup, html};

use crate::designer::desk::Desk;
use crate::designer::form::Form;
use crate::designer::issues;
use crate::designer::parts::{group, hint};
use crate::designer::path::Path;
use crate::designer::property::Reads;
use crate::designer::tracks::{self, Axis};

const DEFAULTS: [&str; 11] = [
    "title",
    "subtitle",
    "body",
    "url",
    "image",
    "sound",
    "persistent",
    "timeout",
    "snooze",
    "priority",
    "reminder",
];

pub(super) fn view(desk: &Desk) -> Markup {
    let template = Form::new(desk, &TEMPLATE, Path::default());
    let grid = Form::new(desk, &GRID, Path::of("grid"));
    html! {
        (group("Template", true, html! {
            (template.property("name").keeping_empty().text())
            (template.only(&["accentColor", "collapseEmpty", "maxBodyLines", "onClick"]))
        }))
        (group("Grid", true, grid.only(&["width", "gap", "padding"])))
        (group("Columns", true, tracks::list(desk, Axis::Column)))
        (group("Rows", true, tracks::list(desk, Axis::Row)))
        (group("Defaults", false, html! {
            (hint("These fill in what a notification leaves out."))
            (template.only(&DEFAULTS))
            (template.property("buttons").placeholder("A list, as JSON").paragraph(Reads::Json))
            (issues::notes(desk, |it| it.path.starts_with("buttons[")))
        }))
        (group("Checks", true, html! {
            (issues::list(desk))
            @if desk.issues.is_empty() { (hint("No problems.")) }
        }))
    }
}
