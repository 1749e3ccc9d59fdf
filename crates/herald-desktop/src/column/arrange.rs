//! Chooses what each column shows, and draws whatever of that has changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;
use std::time::Instant;

use herald_api::Frame;
use herald_api::scene::{Pile, Slot, StackId};
use herald_render::{CardView, CardViews, Easel, Look, PileView, Renderer, Size};
use jiff::ZonedDateTime;

use super::Columns;
use super::lanes::{self, Column, Lane};
use super::layout::{Corner, Layout};
use super::panes::Panes;
use super::tile::{Content, Tile};
use crate::display::{Display, Pane, Result, Screen, ScreenId};

/// A tile that has been measured.
struct Candidate {
    pane: Pane,
    tile: Tile,
    look: Look,
    size: Size,
}

/// One pass over the scene.
struct Arranger<'a> {
    renderer: &'a mut Renderer,
    views: &'a mut CardViews,
    panes: &'a mut Panes,
    now: &'a ZonedDateTime,
    attention: Attention,
    has_held: bool,
    /// The last pass's tiles. A pile takes over the one that showed it, and so keeps its window.
    spare: BTreeMap<Pane, Tile>,
    placed: Vec<(Candidate, Frame)>,
    /// Measured and found not to fit. Their layouts are kept, as they will be asked for again.
    next_in_line: Vec<Tile>,
}

/// What the person is busy with, which nothing may push off the screen.
struct Attention {
    keyboard: Option<Slot>,
    hovered: Option<Slot>,
    opened: Option<StackId>,
}

impl Columns {
    /// Whatever has moved by `frame_time` is drawn too.
    pub(super) fn arrange(
        &mut self,
        screens: &[Screen],
        frame_time: Option<Instant>,
        display: &mut dyn Display,
    ) -> Result<()> {
        let are_screens_new = self.drawn_for.replace(screens.to_vec()).as_deref() != Some(screens);
        let (now, hovered) = (&ZonedDateTime::now(), self.hovered_card());
        let Self { renderer, views, panes, tiles, scene, keyboard, opened, .. } = self;
        let mut arranger = Arranger {
            renderer,
            views,
            panes,
            now,
            attention: Attention { keyboard: *keyboard, hovered, opened: *opened },
            has_held: scene.has_held,
            spare: mem::take(tiles),
            placed: Vec::new(),
            next_in_line: Vec::new(),
        };
        lanes::of(scene, screens).into_iter().for_each(|lane| arranger.fill(lane));
        let Arranger { placed, next_in_line, .. } = arranger;

        let measured = || placed.iter().map(|(it, _)| &it.tile).chain(&next_in_line);
        views.retain(|&slot, view| view.is_composing() || measured().any(|tile| tile.uses(slot)));
        panes.retain(&placed.iter().map(|(it, _)| it.pane).collect::<Vec<_>>());
        for (Candidate { pane, mut tile, look, .. }, frame) in placed {
            let has_moved = tile.next_frame(views).is_some_and(|due| Some(due) <= frame_time);
            if !are_screens_new && !has_moved && !tile.needs_redraw(views) && panes.contains(pane) {
                panes.shift(pane, frame, display)?;
            } else if let Some(drawing) = tile.draw(&mut Easel { renderer, views, look, now }) {
                panes.draw(pane, tile.screen, frame, drawing, display)?;
            }
            tiles.insert(pane, tile);
        }
        Ok(())
    }
}

impl Arranger<'_> {
    fn fill(&mut self, Lane { screen, mut columns }: Lane<'_>) {
        let mut layout = Layout::new(screen);
        let look = layout.look(columns.len());
        for column in &mut columns {
            column.piles.sort_by_cached_key(|pile| Reverse(self.attention.on(pile, self.views)));
        }

        let mut measured: Vec<_> = columns.iter().map(|_| BTreeMap::new()).collect();
        let listed: Vec<_> = columns.iter().map(|it| (it.piles.len(), it.unlisted > 0)).collect();
        let fits = layout.fit_all(&listed, |column, index| {
            let (piles, measured) = (&columns[column].piles, &mut measured[column]);
            let mut height_in = |look, index: usize| {
                let candidate = measured.entry(index);
                candidate.or_insert_with(|| self.pile(piles[index], screen.id, look)).size.height
            };
            if !piles[index].is_open() {
                return height_in(look, index);
            }
            // An open stack scrolls sooner rather than lose its place, or hide the newest banner.
            let least = look.max_height / 4;
            let newest = (0..piles.len()).max_by_key(|&other| piles[other].newest);
            let spared = (0..index).chain(newest.filter(|&newest| newest > index)).map(|other| {
                let will_shrink = other > index && piles[other].is_open();
                layout.gap + if will_shrink { 2 * least } else { height_in(look, other) }
            });
            let max_height = look.max_height.saturating_sub(spared.sum()).max(least);
            height_in(Look { max_height, ..look }, index)
        });

        for ((column, mut shown), fit) in columns.iter().zip(measured).zip(fits) {
            self.next_in_line.extend(shown.split_off(&fit.count).into_values().map(|it| it.tile));
            let mut shown: Vec<_> = shown.into_values().collect();
            shown.sort_by_key(|it| Reverse(it.tile.pile().map(|pile| pile.newest)));
            shown.extend(self.pill(column, fit.count, screen.id, look));
            for candidate in shown {
                let frame = layout.place(column.corner, candidate.size);
                self.placed.push((candidate, frame));
            }
        }
    }

    fn pile(&mut self, pile: &Pile, screen: ScreenId, look: Look) -> Candidate {
        let (pane, mut view) = match self.take_spare(screen, |content| content.showed(pile)) {
            Some((pane, Content::Pile(view))) => (pane, view),
            _ => (self.panes.unused(), PileView::new(pile.clone())),
        };
        view.update(pile);
        let Self { renderer, views, now, .. } = self;
        let size = view.measure(&mut Easel { renderer, views, look, now });
        Candidate { pane, tile: Tile { screen, content: Content::Pile(view) }, look, size }
    }

    /// The pill for a column that shows its first `shown` piles, if that hides any banner.
    fn pill(
        &mut self,
        &Column { corner, ref piles, unlisted }: &Column<'_>,
        shown: usize,
        screen: ScreenId,
        look: Look,
    ) -> Option<Candidate> {
        let hidden = piles[shown..].iter().copied().map(lanes::count).sum::<usize>() + unlisted;
        if hidden == 0 {
            return None;
        }
        let (pane, mut view) = match self.take_spare(screen, |it| is_pill_at(it, corner)) {
            Some((pane, Content::Pill(view, _))) => (pane, view),
            _ => (self.panes.unused(), Box::default()),
        };
        view.update(hidden, self.has_held && unlisted > 0);
        let size = view.measure(self.renderer, &look);
        let tile = Tile { screen, content: Content::Pill(view, corner) };
        Some(Candidate { pane, tile, look, size })
    }

    fn take_spare(
        &mut self,
        screen: ScreenId,
        suits: impl Fn(&Content) -> bool,
    ) -> Option<(Pane, Content)> {
        let mut suitable =
            self.spare.extract_if(.., |_, it| it.screen == screen && suits(&it.content));
        suitable.next().map(|(pane, tile)| (pane, tile.content))
    }
}

impl Attention {
    /// Greater for a pile with a better claim to its column.
    fn on(&self, pile: &Pile, views: &CardViews) -> [bool; 5] {
        let slots = || pile.cards.iter().map(|card| card.slot);
        let is = |slot, state: fn(&CardView) -> bool| views.get(&slot).is_some_and(state);
        let is_being_read = |slot| self.hovered == Some(slot) && is(slot, CardView::is_expanded);
        let was_opened = pile.is_open() && pile.stack.map(|stack| stack.id) == self.opened;
        [
            slots().any(|slot| self.keyboard == Some(slot)),
            slots().any(|slot| is(slot, CardView::is_composing)),
            slots().any(is_being_read),
            // A stack may stay open for hours, and any sender can open one.
            pile.cards.iter().any(|card| card.awaits_the_person() || card.consent.is_some()),
            was_opened,
        ]
    }
}

fn is_pill_at(content: &Content, corner: Corner) -> bool {
    matches!(content, Content::Pill(_, own) if *own == corner)
}
