//! What takes one place in a column: a banner, a closed stack or an open one.

mod frame;
mod list;
mod scroll;

use std::sync::Arc;
use std::time::Instant;

use herald_api::scene::{Card, Pile, Report, Slot};
use jiff::ZonedDateTime;
use vello_cpu::kurbo::Vec2;

use self::list::List;
use crate::layout::{self, Stacking};
use crate::sketch::Sketch;
use crate::target::Target;
use crate::{CardView, CardViews, Cursor, Drawing, Handle, Look, PointerEvent, Renderer, Size};

/// One pile, shown through the views of its cards, which it adds to [`CardViews`] as it needs them.
/// Its cost does not grow with the number of cards that are out of sight.
pub struct PileView {
    pile: Pile,
    shape: Shape,
    needs_redraw: bool,
}

enum Shape {
    /// A banner by itself or a closed stack, with the card that was last laid out for it.
    Face(Option<Slot>),
    Open(Box<List>),
}

/// What a pile needs to lay itself out.
pub struct Easel<'a> {
    pub renderer: &'a mut Renderer,
    pub views: &'a mut CardViews,
    pub look: Look,
    pub now: &'a ZonedDateTime,
}

impl PileView {
    pub fn new(pile: Pile) -> Self {
        Self { shape: Shape::of(&pile), pile, needs_redraw: true }
    }

    pub fn pile(&self) -> &Pile {
        &self.pile
    }

    /// How many pixels wide `pile` is at most, which takes no layout to know.
    pub fn width_of(pile: &Pile, look: &Look) -> u32 {
        pile.cards.first().map_or(0.0, |top| layout::width_of(top, look)) as u32
    }

    /// Shows a newer version of the pile. An open stack stays scrolled to where it was.
    pub fn update(&mut self, pile: &Pile) {
        if pile.is_open() != self.pile.is_open() {
            self.shape = Shape::of(pile);
        }
        let slots = |pile: &Pile| pile.cards.iter().map(|card| card.slot).collect::<Vec<_>>();
        self.needs_redraw |= pile.stack != self.pile.stack || slots(pile) != slots(&self.pile);
        self.pile = pile.clone();
    }

    /// The size without the shadow. Nothing is rasterised.
    pub fn measure(&mut self, easel: &mut Easel<'_>) -> Size {
        if let Shape::Open(list) = &mut self.shape {
            return list.measure(&self.pile, easel);
        }
        let Some(face) = face_of(&self.pile, easel.views) else { return Size::default() };
        self.needs_redraw |= self.slots() != [face.slot];
        self.shape = Shape::Face(Some(face.slot));
        for covered in self.pile.cards.iter().filter(|card| card.slot != face.slot) {
            easel.views.get_mut(&covered.slot).and_then(CardView::close_menu);
        }
        let stacking = self.pile.stack.map(|stack| Stacking::Top { count: stack.count });
        let view = view_of(easel.views, face, stacking.unwrap_or_default());
        view.measure(easel.renderer, &easel.look, easel.now)
    }

    /// `None` if the pile has no cards.
    pub fn draw(&mut self, easel: &mut Easel<'_>) -> Option<Drawing> {
        self.measure(easel);
        self.needs_redraw = false;
        Some(match &mut self.shape {
            Shape::Open(list) => list.draw(easel),
            Shape::Face(slot) => {
                easel.views.get_mut(slot.as_ref()?)?.draw(easel.renderer, &easel.look, easel.now)
            }
        })
    }

    /// Whether the pile changed since it was last drawn. Its size may have changed too.
    pub fn needs_redraw(&self, views: &CardViews) -> bool {
        let has_moved = match &self.shape {
            Shape::Open(list) => list.needs_redraw(),
            Shape::Face(slot) => face_of(&self.pile, views).map(|card| card.slot) != *slot,
        };
        let is_stale = |slot| views.get(slot).is_none_or(CardView::needs_redraw);
        self.needs_redraw || has_moved || self.slots().iter().any(is_stale)
    }

    /// When something in sight will have moved. Drawing it again then needs no new layout.
    pub fn next_frame(&self, views: &CardViews) -> Option<Instant> {
        self.slots().iter().filter_map(|slot| views.get(slot)?.next_frame()).min()
    }

    /// The cards in sight in the latest layout.
    fn slots(&self) -> Vec<Slot> {
        match &self.shape {
            Shape::Face(slot) => slot.iter().copied().collect(),
            Shape::Open(list) => list.rows().map(|(slot, _)| slot).collect(),
        }
    }

    /// Whether the latest layout rests on this card's view, which is then worth keeping.
    pub fn uses(&self, slot: Slot) -> bool {
        match &self.shape {
            Shape::Face(face) => *face == Some(slot),
            Shape::Open(list) => list.has_measured(slot),
        }
    }

    pub fn pointer(&mut self, views: &mut CardViews, event: PointerEvent) -> Option<Report> {
        match &mut self.shape {
            Shape::Open(list) => list.pointer(views, event),
            Shape::Face(slot) => {
                let view = views.get_mut(slot.as_ref()?)?;
                let response = view.pointer(event);
                view.report(response)
            }
        }
    }

    /// Presses a control for a screen reader, if it is still there.
    pub fn press(&mut self, views: &mut CardViews, handle: &Handle) -> Option<Report> {
        let Handle { slot, target } = handle.clone();
        let Some(slot) = slot else {
            let Shape::Open(list) = &mut self.shape else { return None };
            return list.press_footer(views, target);
        };
        let view = views.get_mut(&slot)?;
        if target != Target::Body {
            view.sketch().region(&target)?;
        }
        self.reveal(slot);
        let response = view.activate(target);
        view.report(response)
    }

    /// Scrolls an open stack towards its older members, by this many points.
    pub fn scroll(&mut self, points: f64) {
        if let Shape::Open(list) = &mut self.shape {
            list.scroll(points);
        }
    }

    /// Scrolls an open stack so that this card is in sight.
    pub fn reveal(&mut self, slot: Slot) {
        if let Shape::Open(list) = &mut self.shape {
            list.reveal(slot);
        }
    }

    pub fn cursor(&self, views: &CardViews) -> Cursor {
        match &self.shape {
            Shape::Open(list) => list.cursor(views),
            Shape::Face(slot) => {
                slot.and_then(|slot| views.get(&slot)).map(CardView::cursor).unwrap_or_default()
            }
        }
    }

    /// The cards in sight, each with where it lies in the drawing.
    pub(crate) fn cards<'a>(&self, views: &'a CardViews) -> Vec<(&'a CardView, Vec2)> {
        match &self.shape {
            Shape::Open(list) => {
                list.rows().filter_map(|(slot, at)| Some((views.get(&slot)?, at))).collect()
            }
            Shape::Face(slot) => {
                let view = slot.and_then(|slot| views.get(&slot));
                view.map(|view| (view, view.offset())).into_iter().collect()
            }
        }
    }

    /// An open stack's own controls, and where they lie in the drawing.
    pub(crate) fn footer(&self) -> Option<(&Sketch, Vec2)> {
        let Shape::Open(list) = &self.shape else { return None };
        Some(list.frame())
    }
}

impl Shape {
    fn of(pile: &Pile) -> Self {
        if pile.is_open() { Self::Open(Box::default()) } else { Self::Face(None) }
    }
}

/// The first card, unless another has the keyboard: were its field covered, the rest of the
/// sentence would go to some other window. One that asks for consent comes next.
fn face_of<'a>(pile: &'a Pile, views: &CardViews) -> Option<&'a Arc<Card>> {
    let is_typed_on = |it: &&Arc<Card>| views.get(&it.slot).is_some_and(CardView::wants_keyboard);
    let asking = pile.cards.iter().find(|card| card.consent.is_some());
    pile.cards.iter().find(is_typed_on).or(asking).or(pile.cards.first())
}

fn view_of<'a>(views: &'a mut CardViews, card: &Arc<Card>, stacking: Stacking) -> &'a mut CardView {
    let view = views.entry(card.slot).or_insert_with(|| CardView::new(Arc::clone(card)));
    view.set_stacking(stacking);
    view
}
