//! Sizing a grid's tracks. Lengths are pixels, and nothing here knows what a cell holds.

use std::ops::Range;

use herald_api::template::TrackSize;

/// The rows or the columns of a grid.
pub(crate) struct Tracks {
    /// `None` for a collapsed track, which has neither size nor gap.
    rules: Vec<Option<TrackSize>>,
    sizes: Vec<f64>,
    gap: f64,
}

/// The tracks that a cell covers, and whether it takes up room.
pub(super) struct Cover {
    pub(super) tracks: Range<usize>,
    pub(super) is_live: bool,
}

impl Tracks {
    /// A track stays if a live cell covers it. One that no cell covers follows `collapse_unused`.
    pub(super) fn new(
        rules: impl Iterator<Item = TrackSize>,
        gap: f64,
        covers: &[Cover],
        collapse_unused: bool,
    ) -> Self {
        let stays = |track: usize| {
            let covering = covers.iter().filter(|cover| cover.tracks.contains(&track));
            covering.map(|cover| cover.is_live).max().unwrap_or(!collapse_unused)
        };
        let rules: Vec<_> =
            rules.enumerate().map(|(track, rule)| stays(track).then_some(rule)).collect();
        let fixed_size = |rule: &Option<TrackSize>| match rule {
            Some(TrackSize::Fixed(size)) => f64::from(*size),
            _ => 0.0,
        };
        Self { sizes: rules.iter().map(fixed_size).collect(), rules, gap }
    }

    /// Shares `width` among columns. `ideal` gives a cell's unwrapped width by its index in `cells`,
    /// and is only asked where the answer matters. An `auto` column wants `least` even if empty.
    pub(super) fn solve_columns(
        &mut self,
        width: f64,
        least: f64,
        cells: &[Range<usize>],
        mut ideal: impl FnMut(usize) -> f64,
    ) {
        let mut budget = (width - self.total()).max(0.0);
        self.with_rule(self.all(), TrackSize::Auto).iter().for_each(|&it| self.sizes[it] = least);
        for (cell, span) in narrowest_first(cells) {
            let autos = self.with_rule(span.clone(), TrackSize::Auto);
            if !autos.is_empty() && self.with_rule(span.clone(), TrackSize::Fill).is_empty() {
                self.grow(&autos, ideal(cell) - self.length(span));
            }
        }

        // Modest columns are served first, so that one greedy column cannot starve them.
        let mut autos = self.with_rule(self.all(), TrackSize::Auto);
        autos.sort_by(|a, b| self.sizes[*a].total_cmp(&self.sizes[*b]));
        for (served, &column) in autos.iter().enumerate() {
            self.sizes[column] = self.sizes[column].min(budget / (autos.len() - served) as f64);
            budget -= self.sizes[column];
        }

        let mut fills = self.with_rule(self.all(), TrackSize::Fill);
        if fills.is_empty() {
            fills.extend(self.rules.iter().rposition(Option::is_some));
        }
        self.grow(&fills, budget);
    }

    /// Makes rows tall enough for `cells`, whose heights `height` gives by index. No flexible
    /// one is under `least`.
    pub(super) fn solve_rows(
        &mut self,
        least: f64,
        cells: &[Range<usize>],
        height: impl Fn(usize) -> f64,
    ) {
        for rule in [TrackSize::Auto, TrackSize::Fill] {
            self.with_rule(self.all(), rule).iter().for_each(|&row| self.sizes[row] = least);
        }
        for (cell, span) in narrowest_first(cells) {
            let is_flexible = |row: &usize| !matches!(self.rules[*row], Some(TrackSize::Fixed(_)));
            if let Some(row) = span.clone().rfind(is_flexible) {
                self.grow(&[row], height(cell) - self.length(span));
            }
        }
    }

    /// Adds to every track that has not collapsed.
    pub(super) fn widen(&mut self, by: f64) {
        let live = self.sizes.iter_mut().zip(&self.rules).filter(|(_, rule)| rule.is_some());
        live.for_each(|(size, _)| *size += by);
    }

    pub(super) fn collapsed(&self) -> Vec<usize> {
        self.all().filter(|track| self.rules[*track].is_none()).collect()
    }

    /// Where a run of live tracks starts and ends, on whole pixels.
    pub(crate) fn extent(&self, span: Range<usize>) -> (f64, f64) {
        let end = self.length(0..span.end);
        ((end - self.length(span)).round(), end.round())
    }

    pub(super) fn total(&self) -> f64 {
        self.length(self.all())
    }

    fn length(&self, span: Range<usize>) -> f64 {
        let live = self.rules[span.clone()].iter().flatten().count();
        self.sizes[span].iter().sum::<f64>() + self.gap * live.saturating_sub(1) as f64
    }

    fn grow(&mut self, tracks: &[usize], amount: f64) {
        for &track in tracks {
            self.sizes[track] += amount.max(0.0) / tracks.len() as f64;
        }
    }

    fn with_rule(&self, span: Range<usize>, rule: TrackSize) -> Vec<usize> {
        span.filter(|track| self.rules[*track] == Some(rule)).collect()
    }

    fn all(&self) -> Range<usize> {
        0..self.rules.len()
    }
}

fn narrowest_first(cells: &[Range<usize>]) -> Vec<(usize, Range<usize>)> {
    let mut cells: Vec<_> = cells.iter().cloned().enumerate().collect();
    cells.sort_by_key(|(_, span)| span.len());
    cells
}

#[cfg(test)]
mod tests {
    use TrackSize::{Auto, Fill, Fixed};

    use super::*;

    /// Column widths in a grid 300 wide with padding 10 and gap 4.
    fn columns(rules: &[TrackSize], cells: &[(Range<usize>, f64)]) -> Vec<f64> {
        let spans: Vec<_> = cells.iter().map(|(span, _)| span.clone()).collect();
        let mut tracks = Tracks::new(rules.iter().copied(), 4.0, &[], false);
        tracks.solve_columns(280.0, 0.0, &spans, |cell| cells[cell].1);
        tracks.sizes
    }

    #[test]
    fn a_greedy_auto_column_takes_what_the_modest_leave() {
        let widths = columns(&[Auto, Fixed(30.0), Auto, Fill], &[(0..1, 50.0), (2..3, 260.0)]);
        assert_eq!(widths, [50.0, 30.0, 188.0, 0.0]);
    }

    #[test]
    fn a_spanning_cell_widens_its_auto_columns_unless_it_covers_a_fill() {
        let cells = [(0..2, 64.0), (0..1, 20.0), (1..3, 500.0)];
        assert_eq!(columns(&[Auto, Auto, Fill], &cells), [40.0, 20.0, 212.0]);
    }

    #[test]
    fn without_a_fill_column_the_last_absorbs_the_rest() {
        assert_eq!(columns(&[Auto, Fixed(30.0)], &[(0..1, 50.0)]), [50.0, 226.0]);
    }

    #[test]
    fn a_tall_cell_grows_its_last_flexible_row() {
        let mut rows = Tracks::new([Auto, Fill, Fixed(10.0)].into_iter(), 4.0, &[], false);
        rows.solve_rows(0.0, &[0..3, 0..1, 2..3], |cell| [100.0, 20.0, 50.0][cell]);
        assert_eq!(rows.sizes, [20.0, 62.0, 10.0]);
    }

    #[test]
    fn collapsed_tracks_lose_their_size_and_gap() {
        let covers =
            [Cover { tracks: 0..2, is_live: false }, Cover { tracks: 1..2, is_live: true }];
        let tracks = |collapse| Tracks::new([Fixed(10.0); 3].into_iter(), 4.0, &covers, collapse);
        assert_eq!((tracks(true).total(), tracks(true).extent(1..2)), (10.0, (0.0, 10.0)));
        assert_eq!(tracks(false).total(), 24.0);
    }
}
