//! Puts a template's cells on its grid.

use std::path::Path;

use herald_api::template::{Cell, Grid, Template, TrackSize};
use vello_cpu::kurbo::Rect;

use super::Composer;
use super::grid::Tracks;
use super::plan::{Occasion, Plan};
use crate::sketch::Sketch;

/// Points by which ink may leave its cell, since some scripts reach beyond the line's box.
const INK_OVERHANG: f64 = 2.0;

/// A grid with its cells drawn.
pub(crate) struct Solved {
    pub(crate) sketch: Sketch,
    pub(crate) rows: Tracks,
    pub(crate) columns: Tracks,
}

/// Room that the Designer adds, in pixels.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slack {
    /// The least sizes of flexible tracks.
    pub(crate) column: f64,
    pub(crate) row: f64,
    /// Above each cell's component.
    pub(crate) headroom: f64,
}

impl<'a> Composer<'a> {
    pub(super) fn plan<'t>(&mut self, template: &'t Template, grid: &'t Grid) -> Plan<'t>
    where
        'a: 't,
    {
        let (card, state) = (self.card, self.state);
        let is_asking = card.consent.is_some()
            || card.prompt.is_some()
            || card.recorder.is_some()
            || state.replying.is_some();
        let occasion = Occasion { is_asking, count: state.stacking.count() };
        Plan::new(template, grid, card, occasion, &mut |path| self.can_show(path))
    }

    pub(super) fn can_show(&mut self, picture: &Path) -> bool {
        self.shows_pictures && self.pictures.open(picture).is_some()
    }

    pub(super) fn solve(
        &mut self,
        plan: &Plan<'_>,
        grid: &Grid,
        width: f64,
        slack: Slack,
    ) -> Solved {
        let gap = self.pen.px(grid.gap.clamp(0.0, 64.0));
        let [mut rows, mut columns] = plan.tracks(|rule| self.in_pixels(rule), gap);
        let live: Vec<_> = plan.contents.iter().filter(|content| content.is_live).collect();

        let spans: Vec<_> = live.iter().map(|content| content.cell.cols()).collect();
        columns.solve_columns(width, slack.column, &spans, |index| {
            self.ideal_width(live[index], width) + 2.0 * self.padding(live[index].cell)
        });
        let mut parts = Vec::new();
        for content in &live {
            let (left, right) = columns.extent(content.cell.cols());
            let width = (right - left - 2.0 * self.padding(content.cell)).max(0.0);
            parts.push(self.component(content, width, Some(content.cell.align)));
        }
        let spans: Vec<_> = live.iter().map(|content| content.cell.rows()).collect();
        rows.solve_rows(slack.row, &spans, |index| {
            parts[index].size.height + 2.0 * self.padding(live[index].cell)
        });
        rows.widen(slack.headroom);

        let mut sketch = Sketch::new(width, rows.total().round());
        for (content, part) in live.iter().zip(parts) {
            let cell = content.cell;
            let ((x0, x1), (y0, y1)) = (columns.extent(cell.cols()), rows.extent(cell.rows()));
            let y0 = y0 + slack.headroom;
            sketch.place(self.framed(cell, part, x1 - x0, y1 - y0), x0, y0);
        }
        Solved { sketch, rows, columns }
    }

    /// A component aligned in its cell, and clipped to it.
    fn framed(&self, cell: &Cell, mut part: Sketch, width: f64, height: f64) -> Sketch {
        let cues = part.marks.iter_mut().filter_map(|mark| mark.cue.as_mut());
        cues.enumerate().for_each(|(index, cue)| cue.name = format!("{index} {}", cell.id));

        let mut frame = Sketch::new(width, height);
        let inside = Rect::new(0.0, 0.0, width, height).inset(-self.padding(cell));
        frame.align(part, inside, cell.align.horizontal().into(), cell.align.vertical().into());
        frame.clip_controls(frame.bounds());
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
