//! A question's choices.

use herald_api::scene::Prompt;
use herald_api::template::TextAlign;
use vello_cpu::kurbo::Rect;

use super::Composer;
use super::controls::Finish;
use super::footer::{GAP, RADIUS, ROW_HEIGHT, TEXT_INSET};
use crate::sketch::Sketch;
use crate::symbol::Icon;
use crate::target::Target;
use crate::text::{Flow, Font};

// In points.
/// Kept free whether or not digits show, so that taking the keyboard moves nothing.
const DIGIT_ROOM: f64 = 24.0;
const TICK_BOX: f64 = 14.0;

impl Composer<'_> {
    /// Side by side if one press answers and every label is short; otherwise one under another.
    pub(super) fn choices(&mut self, prompt: &Prompt, width: f64) -> Sketch {
        let (gap, count) = (self.pen.px(GAP), prompt.choices.len() as f64);
        let share = (width + gap) / count;
        let (font, room) = (self.choice_font(prompt), share - gap - 2.0 * self.pen.px(DIGIT_ROOM));
        let is_short = |label: &String| !self.pen.label(label, &font, room).is_cut;
        let is_row = !prompt.multiple && prompt.choices.iter().all(is_short);

        let mut sketch = Sketch::default();
        for index in 0..prompt.choices.len() {
            if is_row {
                let [left, next] = [index, index + 1].map(|edge| (share * edge as f64).round());
                let choice = self.choice(prompt, index, next - gap - left, TextAlign::Center);
                sketch.size = (width, choice.size.height).into();
                sketch.place(choice, left, 0.0);
            } else {
                sketch.stack(self.choice(prompt, index, width, TextAlign::Leading), self.pen.px(4));
            }
        }
        sketch
    }

    fn choice(
        &mut self,
        prompt: &Prompt,
        index: usize,
        width: f64,
        alignment: TextAlign,
    ) -> Sketch {
        let (palette, label) = (self.pen.palette, &prompt.choices[index]);
        let is_ticked = self.state.ticked.contains(&index);
        let (inset, digit_room) = (self.pen.px(TEXT_INSET), self.pen.px(DIGIT_ROOM));
        let left = match alignment {
            TextAlign::Center => digit_room,
            _ if prompt.multiple => inset + self.pen.px(TICK_BOX + 8.0),
            _ => inset,
        };
        let flow = Flow::wrapped(width - left - digit_room, self.room);
        let flow = Flow { alignment: Some(alignment), keeps_ending: true, ..flow };
        let font = self.choice_font(prompt);
        let mut text = self.pen.text(label, &font, &flow);
        text.clip(text.bounds().inflate(0.0, self.pen.px(2)));

        let (first_row, radius) = (self.pen.px(ROW_HEIGHT), self.pen.px(RADIUS));
        let padding = first_row - font.line_height(self.pen.scale);
        let mut choice = Sketch::new(width, first_row.max(text.size.height + padding));
        let fill = if prompt.multiple && !is_ticked {
            palette.primary.with_alpha(0.05)
        } else {
            Finish::tinted(palette.accent).fill
        };
        choice.fill(choice.bounds(), radius, fill);
        choice.place(text, left, (padding / 2.0).floor());
        if prompt.multiple {
            choice.align(
                self.tick_box(is_ticked),
                Rect::new(inset, 0.0, left, first_row),
                0.0,
                0.5,
            );
        }
        if self.state.shows_digits {
            let font = Font::semibold(10.0, palette.secondary);
            let digit = self.pen.label(&(index + 1).to_string(), &font, digit_room);
            choice.align(digit, Rect::new(width - digit_room, 0.0, width, first_row), 0.5, 0.5);
        }
        choice.control(Target::Choice(index), label, radius, palette.accent)
    }

    fn choice_font(&self, prompt: &Prompt) -> Font {
        let palette = &self.pen.palette;
        if prompt.multiple {
            Font::new(12.0, palette.primary)
        } else {
            Font::semibold(12.0, palette.accent)
        }
    }

    fn tick_box(&mut self, is_ticked: bool) -> Sketch {
        let (palette, side, radius) = (self.pen.palette, self.pen.px(TICK_BOX), self.pen.px(4));
        let mut sketch = Sketch::new(side, side);
        if is_ticked {
            let Finish { ink, fill, .. } = Finish::solid(palette.accent_fill);
            sketch.fill(sketch.bounds(), radius, fill);
            sketch.center(self.pen.icon(&Icon::named("checkmark"), 12.0, side, ink));
        } else {
            sketch.fill(sketch.bounds(), radius, palette.well);
            sketch.outline(
                sketch.bounds(),
                radius,
                self.pen.hairline(),
                palette.primary.with_alpha(0.4),
            );
        }
        sketch
    }
}
