//! Lays a card out: the template's grid, and beneath it whatever the person is being asked.

mod actions;
mod cells;
mod components;
mod controls;
mod footer;
mod grid;
mod time;

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use herald_api::action::Action;
use herald_api::scene::Card;
use jiff::ZonedDateTime;

pub(crate) use controls::button;

use crate::palette::Palette;
use crate::pen::Pen;
use crate::picture::{Picture, Pictures};
use crate::sketch::Sketch;
use crate::{Look, Renderer};

/// More lines than a screen can be read at.
const MAX_LINES: usize = 120;
const SHRINK: f32 = 0.85;
/// Text is no longer legible below this.
const SMALLEST_SCALE: f32 = 0.7;

/// What the person has done to a card, as far as it changes the layout.
pub(crate) struct State<'a> {
    /// Whether the template's line limits are lifted.
    pub(crate) expanded: bool,
    /// The action whose reply field is open.
    pub(crate) replying: Option<&'a Action>,
    pub(crate) ticked: &'a BTreeSet<usize>,
    pub(crate) field_is_empty: bool,
    pub(crate) can_send: bool,
    /// Whether choices show the digit that picks them.
    pub(crate) shows_digits: bool,
}

/// One attempt at laying out a card.
struct Composer<'a> {
    pen: Pen<'a>,
    pictures: &'a mut Pictures,
    card: &'a Card,
    state: &'a State<'a>,
    now: &'a ZonedDateTime,
    picture: Option<Picture>,
    /// The most lines that any one text may take.
    room: usize,
}

/// Lays `card` out within the look's height, and says in which look. Long text gives way first,
/// then the picture, then the scale; only when none of that is enough is the card cut off.
pub(crate) fn lay_out_to_fit(
    renderer: &mut Renderer,
    card: &Card,
    state: &State<'_>,
    look: &Look,
    now: &ZonedDateTime,
) -> (Sketch, Look) {
    let (mut look, limit) = (*look, look.height_limit());
    let mut sketch = lay_out(renderer, card, state, &look, now);
    while sketch.size.height > limit && look.scale * SHRINK >= SMALLEST_SCALE {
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
    let palette = Palette::new(look.theme, card.template.accent_color.as_deref());
    let mut composer = Composer {
        pen: Pen::new(&mut renderer.typesetter, palette, look),
        picture: card.picture.as_deref().and_then(|path| renderer.pictures.open(path)),
        pictures: &mut renderer.pictures,
        card,
        state,
        now,
        room: MAX_LINES,
    };
    let limit = look.height_limit();
    let sketch = composer.tallest_within(limit);
    if sketch.size.height > limit && composer.picture.take().is_some() {
        return composer.tallest_within(limit);
    }
    sketch
}

impl Composer<'_> {
    /// The layout with the most lines that fits, or else the one with the fewest.
    fn tallest_within(&mut self, limit: f64) -> Sketch {
        let most = (limit / self.pen.px(12)).clamp(1.0, MAX_LINES as f64) as usize;
        let roomy = self.compose(most);
        if roomy.size.height <= limit {
            return roomy;
        }
        let rooms: Vec<_> = (1..most).collect();
        let fitting = rooms.partition_point(|room| self.compose(*room).size.height <= limit);
        self.compose(fitting.max(1))
    }

    fn compose(&mut self, room: usize) -> Sketch {
        self.room = room;
        let has_subtitle = self.card.fields.contains_key("subtitle");
        let template = self.card.template.closed_up(self.picture.is_some(), has_subtitle);
        let Some(grid) = &template.grid else { return Sketch::new(1.0, 1.0) };
        let width = self.pen.px(grid.width.clamp(160.0, 800.0));
        let padding = self.pen.px(grid.padding.clamp(0.0, 64.0));

        let inner_width = width - 2.0 * padding;
        let mut content = self.grid(&template, grid, inner_width);
        for part in self.footer(inner_width) {
            content.stack(part, self.pen.px(8));
        }
        let mut card = Sketch::new(width, content.size.height + 2.0 * padding);
        card.place(content, padding, padding);
        card
    }
}
