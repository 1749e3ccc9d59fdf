//! The rules of the grid, and of where cells lie on it.

use std::collections::BTreeSet;
use std::ops::Range;

use serde_json::{Value, json};

use super::{Object, Reviewer, at, quote, typed};
use crate::template::format::Record;
use crate::template::{Grid, MAX_TRACKS};

impl Reviewer<'_> {
    pub(super) fn grid(&mut self, object: &mut Object) {
        for (count, sizes) in [("rows", "rowSizes"), ("cols", "colSizes")] {
            let Some(entries) = object.get(sizes).and_then(Value::as_array).map(Vec::len) else {
                continue;
            };
            let message = match object.get(count) {
                Some(stated) if stated != entries => {
                    format!("{sizes} has {entries} entries but {count} is {stated}")
                }
                _ if (1..=MAX_TRACKS).contains(&entries) => continue,
                _ => format!("{sizes} must have 1 to {MAX_TRACKS} entries"),
            };
            self.error(&at("grid", sizes), message);
        }
        let Some(mut grid) = typed::<Grid>(object).filter(|_| !self.has_error_within("grid"))
        else {
            return;
        };
        for change in grid.fit_columns() {
            self.warn("grid.colSizes", change);
        }
        object.insert("colSizes".to_owned(), json!(grid.col_sizes));
    }

    pub(super) fn cell(&mut self, record: &Record, object: &mut Object, path: &str) {
        self.cell = id_of(object).map(|id| quote(&id).to_owned());
        self.keys(record, object, path);
        if object.get("id").and_then(Value::as_str).is_some_and(|id| id.trim().is_empty()) {
            self.error(&at(path, "id"), "a cell needs an id");
        }
        self.cell = None;
    }

    /// Calls `check` with the path of each cell, which is meanwhile the one under review.
    pub(super) fn each_cell<'d>(
        &mut self,
        cells: impl Iterator<Item = (usize, &'d Object)>,
        mut check: impl FnMut(&mut Self, &str, &'d Object),
    ) {
        for (index, cell) in cells {
            self.cell = id_of(cell).map(|id| quote(&id).to_owned());
            check(self, &format!("cells[{index}]"), cell);
        }
        self.cell = None;
    }

    pub(super) fn placements(&mut self, document: &Object) {
        let counts = ["grid.rows", "grid.cols", "grid.rowSizes", "grid.colSizes"];
        let is_doubtful = self.review.errors.iter().any(|it| counts.contains(&it.path.as_str()));
        let size = document.get("grid").filter(|_| !is_doubtful).map(|grid| {
            let count = |count: &str, sizes: &str, usual| {
                let listed = grid[sizes].as_array().map(|sizes| sizes.len() as u64);
                grid[count].as_u64().or(listed).unwrap_or(usual)
            };
            (count("rows", "rowSizes", 3), count("cols", "colSizes", 4))
        });
        let (mut ids, mut placed) = (BTreeSet::new(), Vec::<(String, Area)>::new());
        self.each_cell(cells_of(document), |this, path, cell| {
            let name = this.cell.clone().unwrap_or_default();
            if id_of(cell).is_some_and(|id| !ids.insert(id)) {
                this.error(&at(path, "id"), format!("cell id '{name}' is used twice"));
            }
            let Some(area) = Area::of(cell) else { return };
            let Area { rows, cols } = &area;
            if let Some((height, width)) = size.filter(|it| rows.end > it.0 || cols.end > it.1) {
                let (row, col) = (rows.start, cols.start);
                let span = format!("{} x {}", rows.end - row, cols.end - col);
                let place = format!("row {row}, col {col}, {span}");
                let message =
                    format!("cell '{name}' ({place}) does not fit the {height} x {width} grid");
                return this.error(path, message);
            }
            for (other, (row, col)) in
                placed.iter().filter_map(|it| Some((&it.0, area.meets(&it.1)?)))
            {
                let message =
                    format!("cell '{name}' overlaps cell '{other}' at row {row}, col {col}");
                this.error(path, message);
            }
            placed.push((name, area));
        });
    }
}

pub(super) fn cells_of(document: &Object) -> impl Iterator<Item = (usize, &Object)> {
    let cells = document.get("cells").and_then(Value::as_array).into_iter().flatten();
    cells.enumerate().filter_map(|(index, cell)| Some((index, cell.as_object()?)))
}

fn id_of(cell: &Object) -> Option<String> {
    match cell.get("id").and_then(Value::as_str) {
        Some(id) => Some(id.to_owned()).filter(|id| !id.trim().is_empty()),
        None => Some(format!("r{}c{}", cell.get("row")?.as_f64()?, cell.get("col")?.as_f64()?)),
    }
}

struct Area {
    rows: Range<u64>,
    cols: Range<u64>,
}

impl Area {
    fn of(cell: &Object) -> Option<Self> {
        let tracks = |start: &str, span: &str| {
            let start = cell.get(start)?.as_u64()?;
            Some(start..start + cell.get(span).and_then(Value::as_u64).unwrap_or(1))
        };
        Some(Self { rows: tracks("row", "rowSpan")?, cols: tracks("col", "colSpan")? })
    }

    /// The first slot that both cover.
    fn meets(&self, other: &Self) -> Option<(u64, u64)> {
        let first =
            |a: &Range<u64>, b: &Range<u64>| (a.start.max(b.start)..a.end.min(b.end)).next();
        first(&self.rows, &other.rows).zip(first(&self.cols, &other.cols))
    }
}
