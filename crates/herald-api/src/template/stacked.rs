//! Makes room in any template for the badge that counts a stack, so that it covers nothing.

use super::{Align, Cell, Component, StackBadge, Template, TrackSize};

impl Template {
    pub fn has_stack_badge(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell.component, Component::StackBadge(_)))
    }

    /// Adds a badge beside the close button if that is at the right edge and text can give way,
    /// and otherwise on a row of its own at the top.
    pub fn add_stack_badge(&mut self) {
        let Some(grid) = &self.grid else { return };
        let columns = grid.col_sizes.len();
        let can_give_way = grid.col_sizes.contains(&TrackSize::Fill);
        let close = self.cells.iter().find(|cell| {
            can_give_way && is_close_button(cell) && cell.cols() == (columns - 1..columns)
        });
        let badge = Cell::new("stack", (0, 0), Component::StackBadge(StackBadge::default()));
        let badge = match close.map(|cell| (cell.row, cell.col, cell.align)) {
            Some((row, col, align)) => {
                self.insert_column(col, row);
                Cell { row, col, align, ..badge }
            }
            None => {
                self.insert_top_row();
                badge.spanning(1, columns).aligned(Align::TopTrailing)
            }
        };
        self.cells.push(badge);
    }

    /// Inserts a column before the last, which is `last`. Outside `free_row`, the cells of the last
    /// column take both, so that a wide one does not part the badge from the close button.
    fn insert_column(&mut self, last: usize, free_row: usize) {
        let Some(grid) = &mut self.grid else { return };
        grid.col_sizes.insert(last, TrackSize::Auto);
        grid.cols += 1;
        for cell in self.cells.iter_mut().filter(|cell| cell.cols().end > last) {
            if cell.rows().contains(&free_row) {
                cell.col = cell.col.saturating_add(1);
            } else {
                cell.col_span = cell.col_span.saturating_add(1);
            }
        }
    }

    fn insert_top_row(&mut self) {
        let Some(grid) = &mut self.grid else { return };
        grid.row_sizes.insert(0, TrackSize::Auto);
        grid.rows += 1;
        for cell in &mut self.cells {
            cell.row = cell.row.saturating_add(1);
        }
    }
}

fn is_close_button(cell: &Cell) -> bool {
    matches!(&cell.component, Component::IconButton(button) if button.is_close_button())
}
