//! A picture of a banner that is not on any screen.

mod film;

use std::sync::Arc;

use herald_api::action::{Action, ActionKind};
use herald_api::scene::{Card, Pile, Placement, Slot, Stack, StackId};
use jiff::ZonedDateTime;

use crate::{CardView, CardViews, Easel, Image, Look, PileView, Renderer, Theme};

/// As many as a stack's count has room for.
const MOST_COPIES: usize = 99;

/// How a card is to be pictured.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    pub theme: Theme,
    /// Pixels per point.
    pub scale: f32,
    /// Above 1, the card tops a stack of its copies.
    pub stack_count: usize,
    pub stack_expanded: bool,
    /// Opens the reply field, holding this text.
    pub reply: Option<String>,
}

impl Default for Pose {
    fn default() -> Self {
        Self { theme: Theme::Light, scale: 1.0, stack_count: 1, stack_expanded: false, reply: None }
    }
}

impl Renderer {
    /// The pixels that a screen with room for all of the banner would show, without a shadow and
    /// with all motion at rest.
    pub fn preview(&mut self, card: Arc<Card>, pose: &Pose, now: &ZonedDateTime) -> Image {
        let mut views = CardViews::new();
        let card = match &pose.reply {
            Some(text) => {
                let card = with_reply_action(card);
                let mut view = CardView::new(Arc::clone(&card));
                view.draft_reply(self, text);
                views.insert(card.slot, view);
                card
            }
            None => card,
        };
        let look = Look::unbounded(pose.theme, pose.scale);
        let mut easel = Easel { renderer: self, views: &mut views, look, now };
        let drawing = PileView::new(pile_of(card, pose)).draw(&mut easel);
        drawing.expect("the pile has a card").image
    }
}

fn with_reply_action(mut card: Arc<Card>) -> Arc<Card> {
    if card.reply_action().is_none() {
        // It belongs to no cell that exists, so no button shows for it.
        let reply =
            Action { cell: Some(String::new()), ..Action::new(".", "Reply", ActionKind::Reply) };
        Arc::make_mut(&mut card).actions.push(reply);
    }
    card
}

fn pile_of(card: Arc<Card>, pose: &Pose) -> Pile {
    let (count, is_open) = (pose.stack_count, pose.stack_expanded);
    let listed = if is_open { count.min(MOST_COPIES) } else { 1 };
    let copy =
        |age| Arc::new(Card { slot: Slot(card.slot.0.wrapping_sub(age)), ..(*card).clone() });
    Pile {
        placement: Placement::default(),
        newest: card.slot,
        cards: [Arc::clone(&card)].into_iter().chain((1..listed as u64).map(copy)).collect(),
        stack: (count > 1).then_some(Stack { id: StackId(0), count, is_open }),
    }
}
