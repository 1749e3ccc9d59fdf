//! Sorts a scene into columns, and those into lanes: the columns that must share a screen's height.

use std::collections::BTreeMap;

use herald_api::scene::{Pile, Placement, Scene};
use herald_render::PileView;

use super::layout::{Corner, Layout};
use crate::display::Screen;

pub(super) struct Lane<'a> {
    pub(super) screen: &'a Screen,
    pub(super) columns: Vec<Column<'a>>,
}

pub(super) struct Column<'a> {
    pub(super) corner: Corner,
    /// Best first.
    pub(super) piles: Vec<&'a Pile>,
    /// Banners beyond `piles`.
    pub(super) unlisted: usize,
}

/// What was meant for a screen that is not connected joins the main one's column in that corner.
pub(super) fn of<'a>(scene: &'a Scene, screens: &'a [Screen]) -> Vec<Lane<'a>> {
    let ids: Vec<_> = screens.iter().map(|screen| screen.id.0.to_string()).collect();
    let key = |Placement { display, corner }: &Placement| {
        let screen = ids.iter().position(|id| Some(id) == display.as_ref());
        (screen.unwrap_or(0), Corner::from(corner))
    };
    let mut columns = BTreeMap::new();
    let empty = |&(_, corner): &(_, _)| Column { corner, piles: Vec::new(), unlisted: 0 };
    for pile in &scene.piles {
        columns.entry(key(&pile.placement)).or_insert_with_key(empty).piles.push(pile);
    }
    for (placement, count) in &scene.overflow {
        columns.entry(key(placement)).or_insert_with_key(empty).unlisted += count;
    }

    let mut lanes = Vec::new();
    for (index, screen) in screens.iter().enumerate() {
        let own = columns.extract_if(.., |key, _| key.0 == index).map(|(_, column)| column);
        let (mut left, mut right): (Vec<_>, _) = own.partition(|column| column.corner.is_left);
        let layout = Layout::new(screen);
        if !layout.has_room_across(width(&left, &layout), width(&right, &layout)) {
            right.append(&mut left);
        }
        let sides = [right, left].into_iter().filter(|columns| !columns.is_empty());
        lanes.extend(sides.map(|columns| Lane { screen, columns }));
    }
    lanes
}

/// How many banners a pile stands for.
pub(super) fn count(pile: &Pile) -> usize {
    pile.stack.map_or(1, |stack| stack.count)
}

fn width(side: &[Column<'_>], layout: &Layout<'_>) -> u32 {
    let (piles, look) = (side.iter().flat_map(|column| &column.piles), layout.look(1));
    piles.map(|pile| PileView::width_of(pile, &look)).max().unwrap_or(0)
}
