//! Scrolling through rows whose heights are known only once they are asked for.
//!
//! The position is a row and a distance into it, so no row out of sight need be measured.

use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Position {
    pub(super) row: usize,
    /// The pixels of that row above the window. Any value will do until it is settled.
    pub(super) offset: f64,
}

/// A window of `height` pixels on `count` rows, each of which is at least a pixel tall.
pub(super) struct Window<F> {
    pub(super) height: f64,
    pub(super) count: usize,
    pub(super) height_of: F,
}

impl<F: FnMut(usize) -> f64> Window<F> {
    /// The nearest position at which the window is full and `offset` lies within its row.
    pub(super) fn settle(&mut self, position: Position) -> Position {
        let position = self.normalise(position);
        let bottom = self.spans(position).last().map_or(0.0, |span| span.end);
        let unfilled = (self.height - bottom).max(0.0);
        self.normalise(Position { offset: position.offset - unfilled, ..position })
    }

    /// The nearest position at which `row` is whole, or at which its end shows if it cannot be.
    pub(super) fn reveal(&mut self, position: Position, row: usize) -> Position {
        let span =
            row.checked_sub(position.row).and_then(|at| self.spans(position).into_iter().nth(at));
        let excess = (self.height_of)(row) - self.height;
        let is_above = row < position.row || span.as_ref().is_some_and(|span| span.start < 0.0);
        match span {
            _ if is_above => self.settle(Position { row, offset: excess.max(0.0) }),
            Some(span) if span.end <= self.height => position,
            _ => self.settle(Position { row, offset: excess }),
        }
    }

    /// Where each row in sight begins and ends, from the top of the window.
    pub(super) fn spans(&mut self, position: Position) -> Vec<Range<f64>> {
        let (mut spans, mut top) = (Vec::new(), -position.offset);
        for row in position.row..self.count {
            if top >= self.height {
                break;
            }
            let bottom = top + (self.height_of)(row);
            spans.push(top..bottom);
            top = bottom;
        }
        spans
    }

    fn normalise(&mut self, Position { mut row, mut offset }: Position) -> Position {
        while offset < 0.0 && row > 0 {
            row -= 1;
            offset += (self.height_of)(row);
        }
        while row + 1 < self.count && offset >= (self.height_of)(row) {
            offset -= (self.height_of)(row);
            row += 1;
        }
        Position { row, offset: offset.max(0.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEIGHTS: [f64; 5] = [40.0, 60.0, 30.0, 150.0, 50.0];

    fn window() -> Window<impl FnMut(usize) -> f64> {
        Window { height: 100.0, count: HEIGHTS.len(), height_of: |row: usize| HEIGHTS[row] }
    }

    fn at(row: usize, offset: f64) -> Position {
        Position { row, offset }
    }

    #[test]
    fn scrolling_crosses_rows_and_stops_at_both_ends() {
        assert_eq!(window().settle(at(0, 110.0)), at(2, 10.0));
        assert_eq!(window().settle(at(2, -70.0)), at(0, 30.0));
        assert_eq!(window().settle(at(1, -500.0)), at(0, 0.0));
        assert_eq!(window().settle(at(1, 5000.0)), at(3, 100.0));
    }

    #[test]
    fn revealing_moves_no_further_than_it_must() {
        assert_eq!(window().reveal(at(0, 0.0), 1), at(0, 0.0));
        assert_eq!(window().reveal(at(0, 0.0), 2), at(0, 30.0));
        assert_eq!(window().reveal(at(1, 20.0), 1), at(1, 0.0));
        assert_eq!(window().reveal(at(3, 0.0), 0), at(0, 0.0));
    }

    #[test]
    fn a_row_taller_than_the_window_shows_the_end_that_has_its_buttons() {
        assert_eq!(window().reveal(at(0, 0.0), 3), at(3, 50.0));
        assert_eq!(window().reveal(at(3, 50.0), 3), at(3, 50.0));
    }
}
