//! What each cell has to show for a card, and so which cells and tracks collapse.

use std::ops::Range;
use std::path::Path;

use herald_api::scene::Card;
use herald_api::template::{
    Badge, Cell, Component, EmptyBehavior, FilledLine, Grid, Progress, Template, TrackSize,
};

use super::claims::{self, Share};
use super::grid::{Cover, Tracks};

/// Shared evenly by a card's texts. A built-in's three each have room for a whole body.
const MOST_TEXT_BYTES: usize = 51 << 10;

/// What a card's data does to its template.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// The ids of the cells that have nothing to show, in reading order.
    pub empty_cells: Vec<String>,
    /// Those of them that give up their room.
    pub collapsed_cells: Vec<String>,
    pub collapsed_rows: Vec<usize>,
    pub collapsed_cols: Vec<usize>,
}

/// For the card by itself, as it first appears. Its pictures are taken to decode.
pub fn outline(card: &Card) -> Outline {
    let (template, Some(grid)) = (&card.template, &card.template.grid) else {
        return Outline::default();
    };
    let occasion = Occasion { is_asking: card.is_asking(), count: None };
    let plan = Plan::new(template, grid, card, occasion, &mut |_| true);
    let ids = |wanted: fn(&&Content<'_>) -> bool| {
        plan.contents.iter().filter(wanted).map(|content| content.cell.id.clone()).collect()
    };
    let [rows, columns] = plan.tracks(|rule| rule, 0.0);
    let mut collapsed_cols = columns.collapsed();
    collapsed_cols.extend(template.picture_column().filter(|_| card.picture.is_none()));
    collapsed_cols.sort_unstable();
    collapsed_cols.dedup();
    Outline {
        empty_cells: ids(|content| content.is_empty),
        collapsed_cells: ids(|content| !content.is_live),
        collapsed_rows: rows.collapsed(),
        collapsed_cols,
    }
}

/// What matters to a plan beyond the card itself.
#[derive(Clone, Copy, Default)]
pub(super) struct Occasion {
    /// Whether something beneath the grid takes the place of its buttons.
    pub(super) is_asking: bool,
    /// Of the stack that the card is in.
    pub(super) count: Option<usize>,
}

pub(super) struct Plan<'a> {
    /// Of the cells that lie on the grid, in reading order.
    pub(super) contents: Vec<Content<'a>>,
    grid: &'a Grid,
    collapses_unused: bool,
}

/// A cell with its bindings filled in.
pub(super) struct Content<'a> {
    pub(super) cell: &'a Cell,
    /// Of a badge or a progress bar.
    pub(super) value: String,
    pub(super) lines: Vec<FilledLine>,
    pub(super) picture: Option<&'a Path>,
    pub(super) share: Share<'a>,
    pub(super) is_empty: bool,
    /// Whether it takes up room.
    pub(super) is_live: bool,
    /// Whether the control that replays the card's speech stands beside it.
    pub(super) has_speaker: bool,
}

impl<'a> Plan<'a> {
    /// `can_show` says whether a picture is there to be drawn.
    pub(super) fn new(
        template: &'a Template,
        grid: &'a Grid,
        card: &'a Card,
        occasion: Occasion,
        can_show: &mut dyn FnMut(&Path) -> bool,
    ) -> Self {
        let mut cells: Vec<_> = template.cells.iter().filter(|cell| is_on(cell, grid)).collect();
        cells.sort_by_key(|cell| (cell.row, cell.col));
        let shares = claims::assign(&cells, card);
        let texts = cells.iter().filter(|it| matches!(it.component, Component::Text(_))).count();
        let most_bytes = MOST_TEXT_BYTES / texts.max(1);
        let content =
            |(cell, share)| Content::new(cell, share, card, occasion, most_bytes, can_show);
        let contents = cells.into_iter().zip(shares).map(content).collect();
        Self { contents, grid, collapses_unused: template.collapse_empty }
    }

    /// What making it took. Reading a byte costs a small part of shaping it.
    pub(super) fn effort(&self) -> usize {
        let read = |content: &Content<'_>| match &content.cell.component {
            Component::Text(text) => text.written_bytes(),
            _ => content.value.len(),
        };
        self.contents.iter().map(read).sum::<usize>() / 4
    }

    /// The same with nothing collapsed, as its author sees it.
    pub(super) fn unfolded(mut self) -> Self {
        self.contents.iter_mut().for_each(|content| content.is_live = true);
        Self { collapses_unused: false, ..self }
    }

    /// The rows and the columns, yet to be solved.
    pub(super) fn tracks(
        &self,
        in_pixels: impl Fn(TrackSize) -> TrackSize,
        gap: f64,
    ) -> [Tracks; 2] {
        let tracks = |rules: &[TrackSize], span: fn(&Cell) -> Range<usize>| {
            let cover = |it: &Content<'_>| Cover { tracks: span(it.cell), is_live: it.is_live };
            let covers: Vec<_> = self.contents.iter().map(cover).collect();
            Tracks::new(rules.iter().copied().map(&in_pixels), gap, &covers, self.collapses_unused)
        };
        [tracks(&self.grid.row_sizes, Cell::rows), tracks(&self.grid.col_sizes, Cell::cols)]
    }
}

impl<'a> Content<'a> {
    fn new(
        cell: &'a Cell,
        share: Share<'a>,
        card: &'a Card,
        occasion: Occasion,
        most_bytes: usize,
        can_show: &mut dyn FnMut(&Path) -> bool,
    ) -> Self {
        let (component, fields) = (&cell.component, &card.fields);
        let keeps_room = keeps_room(component, card);
        let (mut value, mut lines, mut picture) = (None, Vec::new(), None);
        let has_content = match component {
            Component::Text(text) => {
                lines = text.fill_within(fields, keeps_room, most_bytes);
                !lines.is_empty()
            }
            Component::Badge(Badge { binding, .. })
            | Component::Progress(Progress { binding, .. }) => {
                value = binding.fill(fields);
                value.is_some()
            }
            Component::StackBadge(_) => {
                value = occasion.count.map(|count| count.to_string());
                value.is_some()
            }
            Component::Image(image) => {
                let named = || card.media.get(&component.source(fields)?)?.as_deref().ok();
                let file =
                    if image.is_the_notifications() { card.picture.as_deref() } else { named() };
                picture = file.filter(|file| can_show(file));
                picture.is_some()
            }
            Component::Timestamp(timestamp) => {
                super::time::binding_of(timestamp).is_none_or(|it| it.fill(fields).is_some())
            }
            Component::IconButton(button) if button.is_close_button() => true,
            Component::Button(_) | Component::IconButton(_) | Component::Actions(_) => {
                !share.is_empty()
            }
            Component::IssuerIcon(_)
            | Component::Rive(_)
            | Component::Lottie(_)
            | Component::Spacer => true,
        };
        let gives_way =
            occasion.is_asking && matches!(component, Component::Actions(_) | Component::Button(_));
        let is_live = !gives_way && (has_content || keeps_room);
        let value = value.unwrap_or_default();
        Self {
            cell,
            value,
            lines,
            picture,
            share,
            is_empty: !has_content,
            is_live,
            has_speaker: false,
        }
    }
}

pub(crate) fn is_on(cell: &Cell, grid: &Grid) -> bool {
    let fits = |span: Range<usize>, count: usize| !span.is_empty() && span.end <= count;
    fits(cell.rows(), grid.row_sizes.len()) && fits(cell.cols(), grid.col_sizes.len())
}

/// Whether a component takes its size even when it is empty.
fn keeps_room(component: &Component, card: &Card) -> bool {
    component.empty_behavior().map_or(!card.template.collapse_empty, |it| it == EmptyBehavior::Keep)
}
