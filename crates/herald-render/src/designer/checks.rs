//! The Designer's side panel: the selected cell, what collapses, and the template's issues.

use herald_api::scene::Card;
use herald_api::template::Cell;
use serde_json::Value;
use vello_cpu::kurbo::Size;

use super::{Canvas, Remark};
use crate::pen::Pen;
use crate::sketch::Sketch;
use crate::symbol::Icon;
use crate::text::{Flow, Font};

const LINES_PER_REMARK: usize = 6;
const MOST_KEYS: usize = 10;

pub(super) fn lay_out(pen: &mut Pen<'_>, card: &Card, canvas: &Canvas, room: Size) -> Sketch {
    let (palette, gap) = (pen.palette, pen.px(8));
    let selected = card.template.cells.iter().find(|it| canvas.selected.as_ref() == Some(&it.id));
    let mut panel = selected.map(|cell| describe(pen, cell, room.width)).unwrap_or_default();
    let heading = Font::semibold(12.0, palette.primary);
    let (font, collapsed) =
        (Font::new(11.0, palette.primary), crate::outline(card).collapsed_cells);
    if !collapsed.is_empty() {
        panel.stack(pen.label("Collapses with this data", &heading, room.width), pen.px(22));
        let flow = Flow::wrapped(room.width, LINES_PER_REMARK);
        panel.stack(pen.text(&collapsed.join(", "), &font, &flow), pen.px(4));
    }

    panel.stack(pen.label("Checks", &heading, room.width), pen.px(22));
    if canvas.remarks.is_empty() {
        let (icon, green) = (Icon::named("checkmark.circle.fill"), palette.success);
        panel.stack(pen.beside_icon(&icon, green, "No issues", &font, room.width, 1), gap);
    }
    let mut remarks: Vec<_> = canvas.remarks.iter().collect();
    remarks.sort_by_key(|remark| !remark.is_error);
    for (index, Remark { is_error, cell, text }) in remarks.iter().enumerate() {
        let (icon, color) = match is_error {
            true => ("xmark.octagon.fill", palette.danger),
            false => ("exclamationmark.triangle.fill", palette.warning),
        };
        let words = cell.as_ref().map_or(text.clone(), |cell| format!("{cell}: {text}"));
        let line =
            pen.beside_icon(&Icon::named(icon), color, &words, &font, room.width, LINES_PER_REMARK);
        if panel.size.height + line.size.height + pen.px(32) > room.height {
            let rest = format!("and {} more", remarks.len() - index);
            panel.stack(pen.label(&rest, &Font::new(11.0, palette.secondary), room.width), gap);
            break;
        }
        panel.stack(line, gap);
    }
    panel
}

/// Where it lies, and its component's keys as its author writes them.
fn describe(pen: &mut Pen<'_>, cell: &Cell, width: f64) -> Sketch {
    let palette = pen.palette;
    let Cell { id, row, col, row_span, col_span, .. } = cell;
    let mut panel = pen.label(&format!("Cell {id}"), &Font::semibold(12.0, palette.primary), width);
    let place = format!("row {row}, col {col}, spanning {row_span} × {col_span}");
    panel.stack(pen.label(&place, &Font::new(11.0, palette.secondary), width), pen.px(4));

    // By way of text, because a `Value` would widen 0.7 to 0.699999988079071.
    let json = serde_json::to_string(&cell.component).unwrap_or_default();
    let keys: serde_json::Map<String, Value> = serde_json::from_str(&json).unwrap_or_default();
    let mut keys: Vec<_> = keys.into_iter().collect();
    keys.sort_by_key(|(key, _)| key != "type");
    let font = Font::monospaced(10.5, palette.primary);
    for (key, value) in keys.into_iter().take(MOST_KEYS) {
        panel.stack(
            pen.text(&format!("{key}: {value}"), &font, &Flow::wrapped(width, 2)),
            pen.px(4),
        );
    }
    panel
}
