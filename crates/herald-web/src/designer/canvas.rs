//! The grid that cells are arranged on, and the bar above it. `canvas.js` gives them their places.

use herald_api::template::MAX_TRACKS;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::components::Kind;
use super::desk::Desk;
use super::issues;
use super::parts::{changing, typed, zoom};
use super::path::Path;
use super::property::{Property, Reads};
use super::state::{Area, State};
use super::tracks::{self, Axis};
use crate::button::{Button, Look};
use crate::controls::{Tone, menu, status};
use crate::icon::icon;
use crate::words::counted;

pub(super) fn view(desk: &Desk) -> Markup {
    let [rows, cols] = Axis::BOTH.map(|axis| axis.count(desk).min(MAX_TRACKS) as u8);
    let width = desk.value(&Path::of("grid").key("width")).as_f64().unwrap_or(400.0);
    html! {
        section.canvas-pane aria-label="Editor" data-pane="canvas" {
            (editor_bar(desk))
            (notices(desk))
            div.canvas-scroller {
                div #sheet {
                    (slots(desk, rows, cols))
                    div.marker #selection data-kept {
                        @for edge in ["top", "right", "bottom", "left"] { span.handle data-edge=(edge) {} }
                    }
                    div.marker #landing data-kept {}
                    @for axis in Axis::BOTH { @for track in 0..axis.count(desk) { (ruler(desk, axis, track)) } }
                }
            }
            div.toolbar.canvas-note {
                p.field-help #canvas-caption {
                    (counted(cols.into(), "column", "columns")) " × " (counted(rows.into(), "row", "rows"))
                    ", " (width) " points wide"
                }
                p.unseen #canvas-keys {
                    "Arrows select, and with Shift several slots. Alt and an arrow moves a cell, "
                    "and with Shift resizes it. M merges, S splits, and Enter goes to the inspector."
                }
                (zoom("canvas"))
            }
        }
    }
}

fn editor_bar(desk: &Desk) -> Markup {
    let state = &desk.state;
    let name = Property::new(desk, Path::of("name"), "Template name").keeping_empty();
    let tool =
        |label, command, symbol, keys| Button::commanding(label, command).only_icon(symbol, keys);
    html! {
        div.toolbar.editor-bar {
            div.property.template-name { (name.input(Reads::Text)) (issues::at(desk, &name.path)) }
            span #saved-state role="status" { (saved_state(state)) }
            div.tools.pushed {
                (tool("Undo", "undo", "undo-2", "Ctrl+Z").disabled_if(!state.can_undo))
                (tool("Redo", "redo", "redo-2", "Ctrl+Shift+Z").disabled_if(!state.can_redo))
                (tool("Merge", "merge", "table-cells-merge", "M").disabled_if(!state.can_merge()))
                (tool("Split", "split", "table-cells-split", "S").disabled_if(!state.can_split()))
                (tool("Duplicate cell", "duplicate", "copy", "Ctrl+D").disabled_if(state.cell.is_none()))
                (tool("Delete cell", "delete", "trash", "Delete").disabled_if(state.cell.is_none()))
                (menu("Grid menu", grid_menu()))
            }
            (Button::commanding("Save", "save").look(Look::Primary))
        }
    }
}

fn saved_state(state: &State) -> Markup {
    match (&state.opened_as, state.is_dirty) {
        (_, true) => status(Tone::Warning, "Edited"),
        (None, false) => status(Tone::Neutral, "Not saved"),
        (Some(_), false) => status(Tone::Good, "Saved"),
    }
}

/// None is disabled, since a right click opens it before the new selection has been rendered.
fn grid_menu() -> Markup {
    html! {
        (Button::commanding("Merge", "merge").icon("table-cells-merge"))
        (Button::commanding("Split", "split").icon("table-cells-split"))
        (Button::commanding("Duplicate", "duplicate").icon("copy"))
        (Button::commanding("Delete", "delete").icon("trash"))
        hr;
        @for axis in Axis::BOTH { (axis.adder()) }
    }
}

fn notices(desk: &Desk) -> Markup {
    html! {
        @if desk.state.is_outdated {
            div.notice.is-warning role="alert" data-key="outdated" {
                (icon("triangle-exclamation-point"))
                p { "This template has been changed or deleted elsewhere. Saving overwrites that." }
                div.pushed { (Button::commanding("Reload", "reload")) }
            }
        }
        @if desk.state.was_version_1 {
            div.notice data-key="converted" {
                (icon("info"))
                p { "This version 1 template is shown as a grid. Saving an edit makes that its own." }
            }
        }
    }
}

fn slots(desk: &Desk, rows: u8, cols: u8) -> Markup {
    let State { areas, cell: chosen, selected, .. } = &desk.state;
    let is_selected = |area| selected.is_some_and(|it| it.covers(area)).to_string();
    let id = |area: Area| format!("slot-{}-{}", area.row, area.col);
    let active = chosen.map(|index| format!("cell-{index}")).or(selected.map(id));
    html! {
        div #slots role="listbox" tabindex="0" aria-label="Grid" aria-multiselectable="true"
            aria-describedby="canvas-keys" aria-activedescendant=[active]
        {
            @for slot in (0..rows).flat_map(|row| (0..cols).map(move |col| Area::slot(row, col))) {
                @let is_covered = areas.iter().any(|area| area.covers(slot));
                div.slot id=(id(slot)) data-area=(grid_area(slot)) data-row=(slot.row) data-col=(slot.col)
                    role="option" aria-hidden=[is_covered.then_some("true")]
                    aria-label={ "Empty, " (slot.in_words()) } aria-selected=(is_selected(slot)) {}
            }
            @for (index, &area) in areas.iter().enumerate() { (cell(desk, index, area, &is_selected(area))) }
        }
    }
}

fn cell(desk: &Desk, index: usize, area: Area, is_selected: &str) -> Markup {
    let path = Path::of("cells").at(index);
    let (id, component) = (desk.text(&path.key("id")), desk.value(&path.key("component")));
    let (kind, gist) = (Kind::of(component), gist(component));
    let collapses = desk.outcome.iter().flat_map(|it| &it.collapsed_cells).any(|it| it == id);
    let issue = desk.issues.iter().find(|issue| path.holds(&issue.path));
    let has_error = issue.is_some_and(issues::is_error);
    let remark = if collapses { ", collapses" } else { "" };
    html! {
        div.cell.collapses[collapses].has-error[has_error].has-warning[issue.is_some() && !has_error]
            id={ "cell-" (index) } data-area=(grid_area(area)) role="option" aria-selected=(is_selected)
            aria-label={ (kind.name) " " (id) ", " (area.in_words()) (remark) }
            title=[collapses.then_some("Empty with this data, so it collapses")]
        {
            span.cell-kind { (icon(if collapses { "eye-off" } else { kind.icon })) span.clipped { (kind.name) } }
            @if !gist.is_empty() { span.cell-gist.clipped { (gist) } }
        }
    }
}

/// What tells it from others of its kind.
fn gist(component: &Value) -> String {
    let first_run = &component["lines"][0]["runs"][0];
    let own = ["binding", "actionRef", "asset", "path"].map(|key| &component[key]);
    let nested = [&component["action"]["label"], &first_run["text"], &first_run["token"]];
    own.into_iter().chain(nested).find_map(Value::as_str).unwrap_or_default().to_owned()
}

fn grid_area(Area { row, col, row_span, col_span }: Area) -> String {
    format!("{} / {} / span {row_span} / span {col_span}", u16::from(row) + 1, u16::from(col) + 1)
}

fn ruler(desk: &Desk, axis: Axis, track: usize) -> Markup {
    let (size, name) = (axis.sizes().at(track), axis.name_of(track));
    let (row, col) = if axis == Axis::Row { (track as u8, 0) } else { (0, track as u8) };
    let collapses = desk.outcome.as_ref().is_some_and(|outcome| match axis {
        Axis::Row => outcome.collapsed_rows.contains(&track),
        Axis::Column => outcome.collapsed_cols.contains(&track),
    });
    html! {
        div.ruler.collapses[collapses] data-axis=(axis.word()) data-area=(grid_area(Area::slot(row, col))) {
            details.menu.opens-right {
                summary.clipped aria-label={ (name) ": " (typed(desk.value(&size))) } { (typed(desk.value(&size))) }
                div.menu-entries {
                    @for choice in tracks::sizings(desk, axis, track) { (changing(choice.name, &choice.changes)) }
                    hr;
                    (axis.remover(desk, track))
                }
            }
            span.track-edge data-track=(json!([axis.word(), track])) {}
        }
    }
}
