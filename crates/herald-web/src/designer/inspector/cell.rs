//! The selected cell and its component.

use herald_api::template::format::components::ALL;
use herald_api::template::format::document::CELL;
use herald_api::template::{Align, review};
use maud::{Markup, html};
use serde_json::json;

use super::{buttons, media, text};
use crate::button::{Button, Look};
use crate::controls::empty;
use crate::designer::components::{KINDS, Kind};
use crate::designer::desk::Desk;
use crate::designer::form::Form;
use crate::designer::parts::group;
use crate::designer::path::Path;
use crate::designer::property::{Choice, Property, Reads};
use crate::designer::{fields, issues};
use crate::words::in_words;

/// These always show something, so that `emptyBehavior` does nothing to them.
const NEVER_EMPTY: [&str; 4] = ["issuerIcon", "lottie", "rive", "spacer"];

pub(super) fn view(desk: &Desk) -> Markup {
    let Some(index) = desk.state.cell else { return no_cell(desk) };
    let cell = Form::new(desk, &CELL, Path::of("cells").at(index));
    let path = cell.path.key("component");
    let kind = Kind::of(desk.value(&path));
    let component =
        ALL.iter().find(|it| it.name == kind.word).map(|it| Form::new(desk, it, path.clone()));
    let places = [cell.path.to_string(), path.to_string(), "cells".to_owned()];
    let id = cell.value("id").as_str();
    html! {
        div data-key=(index) data-cell=(index) {
            (group("Component", true, html! {
                (kind_menu(desk, &path))
                (issues::notes(desk, |it| places.contains(&it.path) && it.cell_id.as_deref() == id))
                @if let Some(component) = &component { (properties(component)) }
            }))
            @if let Some(component) = component.filter(|_| !NEVER_EMPTY.contains(&kind.word)) {
                (group("Without data", true, html! { (component.only(&["emptyBehavior"])) (preview_without(&cell)) }))
            }
            (group("Cell", true, placement(&cell)))
        }
    }
}

fn no_cell(desk: &Desk) -> Markup {
    let Some(area) = desk.state.selected else {
        let next =
            html! { p { "Click a cell on the grid, or drag a component or a field onto it." } };
        return empty("square-dashed-mouse-pointer", "Nothing is selected", next);
    };
    let next = html! {
        p { "Click a component or a field in the palette to put it at " (area.in_words()) "." }
        @if desk.state.can_merge() { (Button::commanding("Merge", "merge").icon("table-cells-merge")) }
    };
    empty(
        "square-dashed",
        if desk.state.can_merge() { "Several slots" } else { "An empty slot" },
        next,
    )
}

fn kind_menu(desk: &Desk, path: &Path) -> Markup {
    let current = desk.value(path);
    Property::new(desk, path.key("type"), "Type").choose(KINDS.map(|kind| {
        let mut component = kind.starter(desk);
        if component["binding"].is_string() && current["binding"].is_string() {
            component["binding"] = current["binding"].clone();
        }
        Choice::new(kind.name, [path.set(component)], current["type"] == kind.word)
    }))
}

/// A few keys need more than their shape says. The table makes the controls of the rest.
fn properties(form: &Form<'_>) -> Markup {
    let (special, covered): (_, &[&str]) = match form.record.name {
        "text" => (text::editor(form), &["binding", "lines"]),
        "image" => (media::picture(form), &["binding"]),
        "timestamp" => (date_field(form), &["binding"]),
        "button" | "iconButton" => {
            (buttons::runs(form), &["action", "actionRef", "actionId", "destructive"])
        }
        "actions" => (buttons::which(form), &["include"]),
        "lottie" => (media::animation(form), &["asset", "path"]),
        "rive" => (
            html! { (media::animation(form)) (media::machine(form)) (buttons::runs(form)) },
            &["asset", "path", "stateMachine", "inputBindings", "action", "actionRef", "actionId"],
        ),
        _ => (html! {}, &[]),
    };
    let rest = form.all_but(&[covered, &["emptyBehavior", "symbol"]].concat());
    html! { div.fold-content data-key=(form.record.name) { (special) (rest) (form.only(&["symbol"])) } }
}

fn date_field(form: &Form<'_>) -> Markup {
    let field = form.property("binding").labelled("Date field").placeholder("Delivery time");
    field.beside(fields::inserter(form.desk)).text()
}

fn preview_without(cell: &Form<'_>) -> Markup {
    let desk = cell.desk;
    let alone = json!({"grid": desk.state.draft["grid"], "cells": [desk.value(&cell.path)]});
    let tokens = review(&alone, None).tokens;
    let names = fields::omissible(&tokens);
    html! {
        @if !names.is_empty() {
            (Property::new(desk, cell.path.key("without"), "Preview without").row(html! {
                input.switch type="checkbox" role="switch" data-absent=(json!(names))
                    checked[names.iter().all(|name| desk.state.absent.contains(name))];
            }))
        }
    }
}

fn placement(cell: &Form<'_>) -> Markup {
    let chosen = cell.value("align").as_str().unwrap_or(Align::default().as_str());
    let align = cell.path.key("align");
    html! {
        (cell.only(&["id"]))
        @for key in ["row", "col"] { (cell.property(key).about("From 1.").line(Reads::Ordinal)) }
        (cell.all_but(&["id", "row", "col", "align", "component"]))
        (issues::clashes_with(cell.desk, &cell.path))
        div.property data-key="align" {
            div.labelled role="radiogroup" aria-label="Align" {
                span { "Align" }
                div.pad {
                    @for &word in Align::WORDS {
                        input type="radio" name=(align) aria-label=(in_words(word)) title=(in_words(word))
                            data-changes value=(json!([align.set(word)])) checked[word == chosen];
                    }
                }
            }
        }
        div.row {
            (Button::commanding("Split", "split").disabled_if(!cell.desk.state.can_split()))
            (Button::commanding("Duplicate", "duplicate"))
            (Button::commanding("Delete", "delete").look(Look::Danger))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_of_every_component_has_a_control() {
        // Other ways to write a key that has one.
        let aliases = ["lines", "action", "actionId", "destructive", "asset"];
        for record in &ALL {
            let mut desk = Desk::default();
            let component =
                json!({"type": record.name, "binding": "{a} b", "inputBindings": {"in": "hover"}});
            (desk.state.draft, desk.state.cell) =
                (json!({"cells": [{"component": component}]}), Some(0));
            let page = view(&desk).into_string();
            for key in record.keys.iter().filter(|key| !aliases.contains(&key.name)) {
                let is_idle = key.name == "emptyBehavior" && NEVER_EMPTY.contains(&record.name);
                let is_there = page.contains(&format!("name=\"cells[0].component.{}", key.name));
                assert_eq!(is_there, !is_idle, "{} of {}", key.name, record.name);
            }
        }
    }
}
