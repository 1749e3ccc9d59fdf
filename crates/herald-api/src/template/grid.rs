//! A template's tracks, and the cells placed on them.

use std::ops::Range;

use serde::{Deserialize, Serialize, Serializer};

use super::Component;

pub const MAX_TRACKS: usize = 12;
const NARROWEST_FIXED_COLUMN: f32 = 24.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", try_from = "WrittenGrid")]
#[non_exhaustive]
pub struct Grid {
    pub rows: usize,
    pub cols: usize,
    pub row_sizes: Vec<TrackSize>,
    pub col_sizes: Vec<TrackSize>,
    pub gap: f32,
    pub padding: f32,
    pub width: f32,
}

impl Grid {
    /// The shape of Herald's own templates: the standard width, and rows as tall as their content.
    pub(super) fn standard(rows: usize, col_sizes: &[TrackSize], gap: f32, padding: f32) -> Self {
        let (row_sizes, col_sizes) = (vec![TrackSize::Auto; rows], col_sizes.to_vec());
        Self { rows, cols: col_sizes.len(), row_sizes, col_sizes, gap, padding, width: 380.0 }
    }

    /// Keeps fixed columns wide enough to see and, if all are fixed, makes them fill the width.
    /// Says what it changed.
    pub(super) fn fit_columns(&mut self) -> Vec<String> {
        let mut changes = Vec::new();
        let mut fixed = Vec::new();
        for (index, size) in self.col_sizes.iter_mut().enumerate() {
            let TrackSize::Fixed(points) = size else { continue };
            if *points < NARROWEST_FIXED_COLUMN {
                let widened = format!("from {points} to {NARROWEST_FIXED_COLUMN} points");
                changes.push(format!("column {index} was widened {widened}"));
                *points = NARROWEST_FIXED_COLUMN;
            }
            fixed.push(points);
        }
        let room = self.width - 2.0 * self.padding - self.gap * (self.cols - 1) as f32;
        let mut spare = room - fixed.iter().map(|points| **points).sum::<f32>();
        if fixed.len() < self.cols || spare.abs() <= 0.5 {
            return changes;
        }
        for (index, points) in fixed.into_iter().enumerate().rev() {
            let fitted = (*points + spare).max(NARROWEST_FIXED_COLUMN);
            if (fitted - *points).abs() > 0.01 {
                let changed = format!("from {points} to {fitted} points");
                changes.push(format!("column {index} was changed {changed} to fill the width"));
                spare -= fitted - std::mem::replace(points, fitted);
            }
        }
        changes
    }
}

/// A grid as authors write it, where counts and sizes imply each other.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WrittenGrid {
    rows: Option<usize>,
    cols: Option<usize>,
    row_sizes: Option<Vec<TrackSize>>,
    col_sizes: Option<Vec<TrackSize>>,
    gap: Option<f32>,
    padding: Option<f32>,
    width: Option<f32>,
}

impl TryFrom<WrittenGrid> for Grid {
    type Error = String;

    fn try_from(grid: WrittenGrid) -> Result<Self, String> {
        let rows = grid.rows.or(grid.row_sizes.as_ref().map(Vec::len)).unwrap_or(3);
        let cols = grid.cols.or(grid.col_sizes.as_ref().map(Vec::len)).unwrap_or(4);
        for (key, count) in [("rows", rows), ("cols", cols)] {
            if !(1..=MAX_TRACKS).contains(&count) {
                return Err(format!("{key} must be 1 to {MAX_TRACKS}"));
            }
        }
        Ok(Self {
            rows,
            cols,
            row_sizes: grid.row_sizes.unwrap_or_else(|| vec![TrackSize::Auto; rows]),
            col_sizes: grid.col_sizes.unwrap_or_else(|| vec![TrackSize::Fill; cols]),
            gap: grid.gap.unwrap_or(8.0),
            padding: grid.padding.unwrap_or(14.0),
            width: grid.width.unwrap_or(400.0),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "WrittenSize")]
pub enum TrackSize {
    /// As large as its content.
    Auto,
    /// A column that shares what the others leave. For a row, the same as `Auto`.
    Fill,
    Fixed(f32),
}

impl Serialize for TrackSize {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Auto => serializer.serialize_str("auto"),
            Self::Fill => serializer.serialize_str("fill"),
            Self::Fixed(points) => serializer.serialize_f32(*points),
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a size is \"auto\", \"fill\" or a number of points")]
enum WrittenSize {
    Number(f32),
    Text(String),
}

impl TryFrom<WrittenSize> for TrackSize {
    type Error = String;

    fn try_from(size: WrittenSize) -> Result<Self, String> {
        let text = match size {
            WrittenSize::Number(points) => return Ok(Self::Fixed(points)),
            WrittenSize::Text(text) => text.trim().to_lowercase(),
        };
        let number = text.strip_suffix("pt").or(text.strip_suffix("px")).unwrap_or(&text);
        match (text.as_str(), number.trim().parse::<f32>()) {
            ("auto", _) => Ok(Self::Auto),
            ("fill", _) => Ok(Self::Fill),
            (_, Ok(points)) if points.is_finite() => Ok(Self::Fixed(points)),
            _ => Err(format!("'{text}' is not \"auto\", \"fill\" or a number of points")),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", from = "WrittenCell")]
#[non_exhaustive]
pub struct Cell {
    pub id: String,
    pub row: usize,
    pub col: usize,
    pub row_span: usize,
    pub col_span: usize,
    pub align: Align,
    pub padding: f32,
    pub component: Component,
}

impl Cell {
    pub fn rows(&self) -> Range<usize> {
        self.row..self.row.saturating_add(self.row_span)
    }

    pub fn cols(&self) -> Range<usize> {
        self.col..self.col.saturating_add(self.col_span)
    }

    pub(super) fn new(id: &str, (row, col): (usize, usize), component: Component) -> Self {
        let (id, align) = (id.to_owned(), Align::default());
        Self { id, row, col, row_span: 1, col_span: 1, align, padding: 0.0, component }
    }

    pub(super) fn spanning(self, row_span: usize, col_span: usize) -> Self {
        Self { row_span, col_span, ..self }
    }

    pub(super) fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

/// A cell as authors write it, where the id may be left to the position.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WrittenCell {
    id: Option<String>,
    row: usize,
    col: usize,
    row_span: Option<usize>,
    col_span: Option<usize>,
    #[serde(default)]
    align: Align,
    #[serde(default)]
    padding: f32,
    component: Component,
}

impl From<WrittenCell> for Cell {
    fn from(cell: WrittenCell) -> Self {
        let WrittenCell { id, row, col, row_span, col_span, align, padding, component } = cell;
        let id = id.unwrap_or_else(|| format!("r{row}c{col}"));
        let (row_span, col_span) = (row_span.unwrap_or(1), col_span.unwrap_or(1));
        Self { id, row, col, row_span, col_span, align, padding, component }
    }
}

keywords! {
    /// Where a component sits in its cell.
    #[derive(Default)]
    Align {
        #[default]
        TopLeading = "topLeading",
        Top = "top",
        TopTrailing = "topTrailing",
        Leading = "leading",
        Center = "center",
        Trailing = "trailing",
        BottomLeading = "bottomLeading",
        Bottom = "bottom",
        BottomTrailing = "bottomTrailing",
    }
}

impl Align {
    /// The share of the spare width that lies left of the component.
    pub fn horizontal(self) -> f32 {
        match self {
            Self::TopLeading | Self::Leading | Self::BottomLeading => 0.0,
            Self::Top | Self::Center | Self::Bottom => 0.5,
            Self::TopTrailing | Self::Trailing | Self::BottomTrailing => 1.0,
        }
    }

    /// The share of the spare height that lies above the component.
    pub fn vertical(self) -> f32 {
        match self {
            Self::TopLeading | Self::Top | Self::TopTrailing => 0.0,
            Self::Leading | Self::Center | Self::Trailing => 0.5,
            Self::BottomLeading | Self::Bottom | Self::BottomTrailing => 1.0,
        }
    }
}
