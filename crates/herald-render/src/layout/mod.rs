//! Lays a card out: the template's grid, and beneath it whatever the person is being asked.

mod actions;
mod animations;
mod badges;
mod buttons;
mod cells;
mod choices;
mod claims;
mod components;
mod consent;
mod controls;
mod footer;
mod grid;
mod menus;
mod pictures;
mod plan;
mod texts;
mod time;
mod voice;

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeSet;

use herald_api::action::Action;
use herald_api::fields::FieldValue;
use herald_api::scene::Card;
use herald_api::template::Grid;
use jiff::ZonedDateTime;

pub(crate) use cells::{Slack, Solved};
pub(crate) use consent::TOO_LONG;
pub(crate) use controls::{BUTTON_HEIGHT, button, round_button};
pub(crate) use plan::is_on;
pub use plan::{Outline, outline};
pub(crate) use texts::markup_of;

use crate::lottie::Lotties;
use crate::palette::Palette;
use crate::pen::Pen;
use crate::picture::Pictures;
use crate::sketch::Sketch;
use crate::{Look, Renderer};

/// More lines than a screen can be read at.
const MAX_LINES: usize = 120;
/// Enough to fit the longest body to the tallest screen. Past it, the search for the best fit
/// settles for what it has, so that no template can hold up the other banners.
const MOST_EFFORT: usize = 400_000;
const SHRINK: f32 = 0.85;
/// Text is no longer legible below this.
const SMALLEST_SCALE: f32 = 0.7;

/// Where a card is in its stack, and how many banners that holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stacking {
    #[default]
    Alone,
    /// On top of a closed stack.
    Top { count: usize },
    /// In an open stack, which is `width` pixels wide.
    Row { count: usize, width: f64 },
}

impl Stacking {
    fn count(self) -> Option<usize> {
        match self {
            Self::Alone => None,
            Self::Top { count } | Self::Row { count, .. } => Some(count),
        }
    }
}

/// A menu opens inside its card, so it needs no window and no grab of the keyboard.
#[derive(Clone, PartialEq)]
pub(crate) enum Menu {
    Snooze,
    /// The ids of the actions that their row has no room for.
    More(Vec<String>),
}

/// What the person has done to a card, as far as it changes the layout.
#[derive(Default)]
pub(crate) struct State<'a> {
    /// Whether the template's line limits are lifted.
    pub(crate) expanded: bool,
    /// The action whose reply field is open.
    pub(crate) replying: Option<&'a Action>,
    pub(crate) menu: Option<&'a Menu>,
    pub(crate) stacking: Stacking,
    pub(crate) ticked: BTreeSet<usize>,
    pub(crate) field_is_empty: bool,
    pub(crate) can_send: bool,
    /// Whether choices show the digit that picks them.
    pub(crate) shows_digits: bool,
}

/// One attempt at laying out a card.
struct Composer<'a> {
    pen: Pen<'a>,
    pictures: &'a mut Pictures,
    icons: &'a mut Pictures,
    lotties: &'a mut Lotties,
    card: &'a Card,
    state: &'a State<'a>,
    now: &'a ZonedDateTime,
    shows_pictures: bool,
    /// Of the whole card, in pixels.
    width: f64,
    /// The most lines that any one text may take.
    room: usize,
}

/// Lays `card` out within the look's height, and says in which look. Long text gives way first,
/// then the pictures, then the scale; only when none of that is enough is the card cut off.
pub(crate) fn lay_out_to_fit(
    renderer: &mut Renderer,
    card: &Card,
    state: &State<'_>,
    look: &Look,
    now: &ZonedDateTime,
) -> (Sketch, Look) {
    let (mut look, limit) = (*look, look.height_limit());
    renderer.typesetter.effort = 0;
    let mut sketch = lay_out(renderer, card, state, &look, now);
    while sketch.size.height > limit
        && renderer.typesetter.effort < MOST_EFFORT
        && look.is_bounded()
        && look.scale * SHRINK >= SMALLEST_SCALE
    {
        look.scale *= SHRINK;
        sketch = lay_out(renderer, card, state, &look, now);
    }
    sketch.size.height = sketch.size.height.clamp(1.0, limit);
    sketch.clip(sketch.bounds());
    (sketch, look)
}

fn lay_out(
    renderer: &mut Renderer,
    card: &Card,
    state: &State<'_>,
    look: &Look,
    now: &ZonedDateTime,
) -> Sketch {
    let card = &*counted(card, state.stacking);
    let mut composer = Composer::new(renderer, card, state, look, now);
    let limit = look.height_limit();
    match &card.consent {
        Some(consent) => composer.above_prompt(consent, limit),
        None => composer.within(limit),
    }
}

/// The grid as its author wrote it, with nothing collapsed, and the pixels of padding around it.
pub(crate) fn lay_out_unfolded(
    renderer: &mut Renderer,
    card: &Card,
    grid: &Grid,
    slack: Slack,
    look: &Look,
    now: &ZonedDateTime,
) -> (Solved, f64) {
    let state = State::default();
    let mut composer = Composer::new(renderer, card, &state, look, now);
    let (plan, padding) = (composer.plan(&card.template, grid).unfolded(), composer.margin(grid));
    (composer.solve(&plan, grid, composer.width - 2.0 * padding, slack), padding)
}

/// The card with the `stack.count` token, if it is in a stack.
fn counted(card: &Card, stacking: Stacking) -> Cow<'_, Card> {
    let mut card = Cow::Borrowed(card);
    if let Some(count) = stacking.count() {
        card.to_mut().fields.insert("stack.count".to_owned(), FieldValue::Number(count.into()));
    }
    card
}

/// How many pixels wide a card is by itself.
pub(crate) fn width_of(card: &Card, look: &Look) -> f64 {
    let points = card.template.grid.as_ref().map_or(0.0, |grid| grid.width);
    (f64::from(points.clamp(160.0, 800.0)) * look.pixels_per_point()).round()
}

impl<'a> Composer<'a> {
    fn new(
        renderer: &'a mut Renderer,
        card: &'a Card,
        state: &'a State<'a>,
        look: &Look,
        now: &'a ZonedDateTime,
    ) -> Self {
        let Renderer { typesetter, figures, pictures, icons, lotties, .. } = renderer;
        let palette = Palette::new(look.theme, card.accent_color());
        let width = match state.stacking {
            Stacking::Row { width, .. } => width,
            Stacking::Alone | Stacking::Top { .. } => width_of(card, look),
        };
        let pen = Pen::new(typesetter, figures, palette, look);
        Self {
            pen,
            pictures,
            icons,
            lotties,
            card,
            state,
            now,
            shows_pictures: true,
            width,
            room: MAX_LINES,
        }
    }

    fn within(&mut self, limit: f64) -> Sketch {
        let sketch = self.tallest_within(limit);
        let has_pictures = self.card.picture.is_some() || !self.card.media.is_empty();
        if sketch.size.height <= limit || !has_pictures {
            return sketch;
        }
        self.shows_pictures = false;
        let bare = self.tallest_within(limit);
        if bare.marks.is_empty() { sketch } else { bare }
    }

    /// The layout with the most lines that fits, or else the one with the fewest.
    fn tallest_within(&mut self, limit: f64) -> Sketch {
        let most = (limit / self.pen.px(12)).clamp(1.0, MAX_LINES as f64) as usize;
        let roomy = self.compose(most);
        if roomy.size.height <= limit {
            return roomy;
        }
        let rooms: Vec<_> = (1..most).collect();
        let fitting = rooms.partition_point(|room| {
            self.pen.typesetter.effort < MOST_EFFORT && self.compose(*room).size.height <= limit
        });
        self.compose(fitting.max(1))
    }

    fn compose(&mut self, room: usize) -> Sketch {
        self.room = room;
        let card = self.card;
        let has_picture = card.picture.as_deref().is_some_and(|path| self.can_show(path));
        let mut template =
            card.template.closed_up(has_picture, card.fields.contains_key("subtitle"));
        if matches!(self.state.stacking, Stacking::Top { .. }) && !template.has_stack_badge() {
            template.to_mut().add_stack_badge();
        }
        let Some(grid) = &template.grid else { return Sketch::new(1.0, 1.0) };
        let padding = self.margin(grid);

        let inner_width = self.width - 2.0 * padding;
        let mut plan = self.plan(&template, grid);
        let needs_speaker_row = card.has_speech && !plan.place_speaker();
        self.pen.typesetter.effort += plan.effort();
        let mut content = self.solve(&plan, grid, inner_width, Slack::default()).sketch;
        if needs_speaker_row {
            content.stack(self.speaker_row(inner_width), self.pen.px(2));
        }
        let beneath = match card.consent {
            Some(_) => self.outcomes(inner_width),
            None => self.footer(inner_width),
        };
        for part in beneath {
            content.stack(part, self.pen.px(8));
        }
        let mut sketch = Sketch::new(self.width, content.size.height + 2.0 * padding);
        sketch.place(content, padding, padding);
        sketch
    }

    fn margin(&self, grid: &Grid) -> f64 {
        self.pen.px(grid.padding.clamp(0.0, 64.0))
    }
}
