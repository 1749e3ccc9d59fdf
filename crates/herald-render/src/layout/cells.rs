//! Puts a template's cells on its grid.

use std::ops::Range;

use herald_api::template::{Cell, Component, EmptyBehavior, Grid, Template, TrackSize};
use vello_cpu::kurbo::Rect;

use super::Composer;
use super::actions::assign;
use super::components::Content;
use super::grid::{Cover, Tracks};
use crate::sketch::Sketch;

/// Points by which ink may leave its cell, since some scripts reach beyond the line's box.
const INK_OVERHANG: f64 = 2.0;

impl<'a> Composer<'a> {
    pub(super) fn grid(&mut self, template: &Template, grid: &Grid, width: f64) -> Sketch {
        let cells = self.contents(template, grid);
        let gap = self.pen.px(grid.gap.clamp(0.0, 64.0));
        let tracks = |rules: &[TrackSize], span: fn(&Cell) -> _| {
            let cover = |(cell, content): &(&Cell, Option<Content<'_>>)| Cover {
                tracks: span(cell),
                is_live: content.is_some(),
            };
            let covers: Vec<_> = cells.iter().map(cover).collect();
            let rules = rules.iter().map(|rule| self.in_pixels(*rule));
            Tracks::new(rules, gap, &covers, template.collapse_empty)
        };
        let mut columns = tracks(&grid.col_sizes, Cell::cols);
        let mut rows = tracks(&grid.row_sizes, Cell::rows);
        let live: Vec<_> = cells.into_iter().filter_map(|(cell, it)| Some((cell, it?))).collect();

        let spans: Vec<_> = live.iter().map(|(cell, _)| cell.cols()).collect();
        columns.solve_columns(width, &spans, |index| {
            let (cell, content) = &live[index];
            self.ideal_width(content, width) + 2.0 * self.padding(cell)
        });
        let mut parts = Vec::new();
        for (cell, content) in &live {
            let (left, right) = columns.extent(cell.cols());
            let width = (right - left - 2.0 * self.padding(cell)).max(0.0);
            parts.push(self.component(content, width, Some(cell.align)));
        }
        let spans: Vec<_> = live.iter().map(|(cell, _)| cell.rows()).collect();
        rows.solve_rows(&spans, |index| {
            parts[index].size.height + 2.0 * self.padding(live[index].0)
        });

        let mut sketch = Sketch::new(width, rows.total().round());
        for ((cell, _), part) in live.iter().zip(parts) {
            let ((x0, x1), (y0, y1)) = (columns.extent(cell.cols()), rows.extent(cell.rows()));
            sketch.place(self.framed(cell, part, x1 - x0, y1 - y0), x0, y0);
        }
        sketch
    }

    /// The cells that lie on the grid, in reading order, each with its content unless it collapses.
    fn contents<'t>(
        &self,
        template: &'t Template,
        grid: &Grid,
    ) -> Vec<(&'t Cell, Option<Content<'t>>)>
    where
        'a: 't,
    {
        let is_on_grid = |cell: &&Cell| {
            let fits = |span: Range<usize>, count: usize| !span.is_empty() && span.end <= count;
            fits(cell.rows(), grid.row_sizes.len()) && fits(cell.cols(), grid.col_sizes.len())
        };
        let mut cells: Vec<_> = template.cells.iter().filter(is_on_grid).collect();
        cells.sort_by_key(|cell| (cell.row, cell.col));

        let is_asking = self.card.prompt.is_some() || self.state.replying.is_some();
        let assigned = assign(&cells, self.card);
        let resolve = |(cell, share): (&'t Cell, _)| {
            let content = self.content(&cell.component, share);
            let collapses = match cell.component.empty_behavior() {
                _ if is_asking && matches!(cell.component, Component::Actions(_)) => true,
                Some(behavior) => content.is_empty && behavior == EmptyBehavior::Collapse,
                None => content.is_empty && template.collapse_empty,
            };
            (cell, (!collapses).then_some(content))
        };
        cells.into_iter().zip(assigned).map(resolve).collect()
    }

    /// A component aligned in its cell, and clipped to it.
    fn framed(&self, cell: &Cell, part: Sketch, width: f64, height: f64) -> Sketch {
        let mut frame = Sketch::new(width, height);
        let inside = Rect::new(0.0, 0.0, width, height).inset(-self.padding(cell));
        frame.align(part, inside, cell.align.horizontal().into(), cell.align.vertical().into());
        frame.clip(frame.bounds().inflate(0.0, self.pen.px(INK_OVERHANG)));
        frame
    }

    fn padding(&self, cell: &Cell) -> f64 {
        self.pen.px(cell.padding.clamp(0.0, 64.0))
    }

    fn in_pixels(&self, rule: TrackSize) -> TrackSize {
        match rule {
            TrackSize::Fixed(points) => {
                TrackSize::Fixed(self.pen.px(points.clamp(0.0, 4000.0)) as f32)
            }
            flexible => flexible,
        }
    }
}
