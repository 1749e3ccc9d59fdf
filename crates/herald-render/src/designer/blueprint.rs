//! A template's grid with nothing collapsed, and every track, cell and free slot marked.

use herald_api::scene::Card;
use herald_api::template::{Cell, TrackSize};
use jiff::ZonedDateTime;
use vello_cpu::kurbo::{Rect, Vec2};

use super::{Canvas, RULER, SCALE, look_at};
use crate::layout::{self, Slack, Solved};
use crate::pen::Pen;
use crate::sketch::Sketch;
use crate::text::Font;
use crate::{Renderer, outline};

// In points.
const TAG_HEIGHT: f64 = 13.0;
const LEAST_COLUMN: f64 = 28.0;
const LEAST_ROW: f64 = 10.0;
const RULER_HEIGHT: f64 = 20.0;
const RADIUS: f64 = 4.0;

/// The grid is drawn at `zoom`, and the marks on it keep their size whatever that is. It has a
/// ruler's width free on either side.
pub(super) fn lay_out(
    renderer: &mut Renderer,
    card: &Card,
    canvas: &Canvas,
    zoom: f64,
    now: &ZonedDateTime,
) -> Sketch {
    let Some(grid) = &card.template.grid else { return Sketch::default() };
    let (look, unit) = (&look_at(zoom), f64::from(SCALE));
    let scale = look.pixels_per_point();
    let [column, row] = [LEAST_COLUMN, LEAST_ROW].map(|points| (points * scale).round());
    let slack = Slack { column, row, headroom: TAG_HEIGHT * unit };
    let (Solved { sketch: contents, rows, columns }, padding) =
        layout::lay_out_unfolded(renderer, card, grid, slack, look, now);

    let pen = &mut super::pen(renderer);
    let corner = Vec2::new(pen.px(RULER), pen.px(RULER_HEIGHT));
    let sheet = contents.bounds().inflate(padding, padding).with_origin(corner.to_point());
    let origin = corner + Vec2::splat(padding);
    let mut sketch = Sketch::new(sheet.x1 + corner.x, sheet.y1);
    sketch.fill(sheet, (14.0 * scale).round(), pen.palette.card);
    sketch.outline(sheet, (14.0 * scale).round(), 1.0, pen.palette.primary.with_alpha(0.2));
    sketch.place(contents, origin.x, origin.y);

    let frame = |down, across| {
        let ((x0, x1), (y0, y1)) = (columns.extent(across), rows.extent(down));
        Rect::new(x0, y0, x1, y1) + origin
    };
    let cells = || card.template.cells.iter().filter(|cell| layout::is_on(cell, grid));
    for (row, size) in grid.row_sizes.iter().enumerate() {
        let track = Rect { x0: 0.0, x1: corner.x - pen.px(6), ..frame(row..row + 1, 0..0) };
        sketch.align(size_label(pen, size), track, 1.0, 0.5);
        let is_taken = |col| cells().any(|it| it.rows().contains(&row) && it.cols().contains(&col));
        for col in (0..grid.col_sizes.len()).filter(|col| !is_taken(*col)) {
            let faint = pen.palette.primary.with_alpha(0.25);
            sketch.dashes(frame(row..row + 1, col..col + 1), pen.px(RADIUS), pen.hairline(), faint);
        }
    }
    for (col, size) in grid.col_sizes.iter().enumerate() {
        let track = Rect { y0: 0.0, y1: corner.y - pen.px(4), ..frame(0..0, col..col + 1) };
        sketch.align(size_label(pen, size), track.inflate(pen.px(RULER), 0.0), 0.5, 1.0);
    }
    let collapsed = outline(card).collapsed_cells;
    for cell in cells() {
        let frame = frame(cell.rows(), cell.cols());
        let marks = mark_cell(pen, cell, frame, canvas, collapsed.contains(&cell.id));
        sketch.place(marks, frame.x0, frame.y0);
    }
    sketch
}

fn size_label(pen: &mut Pen<'_>, size: &TrackSize) -> Sketch {
    let words = match size {
        TrackSize::Auto => "auto".to_owned(),
        TrackSize::Fill => "fill".to_owned(),
        TrackSize::Fixed(points) => format!("{points:.0} pt"),
    };
    pen.label(&words, &Font::new(10.0, pen.palette.secondary), pen.px(RULER - 6.0))
}

fn mark_cell(
    pen: &mut Pen<'_>,
    cell: &Cell,
    frame: Rect,
    canvas: &Canvas,
    collapses: bool,
) -> Sketch {
    let palette = pen.palette;
    let remarks = canvas.remarks.iter().filter(|remark| remark.cell.as_ref() == Some(&cell.id));
    let is_selected = canvas.selected.as_ref() == Some(&cell.id);
    let color = match remarks.map(|remark| remark.is_error).max() {
        Some(true) => palette.danger,
        Some(false) => palette.warning,
        None if collapses && !is_selected => palette.secondary,
        None => palette.accent,
    };
    let mut marks = Sketch::new(frame.width(), frame.height());
    let (bounds, radius) = (marks.bounds(), pen.px(RADIUS));
    marks.fill(bounds, radius, color.with_alpha(if collapses || is_selected { 0.1 } else { 0.03 }));
    marks.outline(bounds, radius, 1.0, color.with_alpha(0.55));
    if is_selected {
        let ring = pen.px(2);
        marks.outline(bounds.inflate(ring, ring), radius + ring, ring, palette.accent_fill);
    }
    let tag = Rect { y1: pen.px(TAG_HEIGHT), ..bounds }.inflate(-pen.px(2.5), 0.0);
    let id = pen.label(&cell.id, &Font::semibold(8.0, color), tag.width());
    marks.align(id, tag, 0.0, 0.7);
    if collapses {
        let note = pen.label("collapses", &Font::new(9.0, palette.secondary), bounds.width());
        let note = if note.is_cut {
            pen.label("–", &Font::new(9.0, color), bounds.width())
        } else {
            note
        };
        marks.align(note, Rect { y0: tag.y1 / 2.0, ..bounds }, 0.5, 0.5);
    }
    marks
}
