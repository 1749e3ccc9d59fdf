//! What sits under the grid: a question's choices, a text field, a menu, the last failure, and
//! what came of the follow-up.

use herald_api::relay::CloudApp;
use herald_api::scene::{FollowUpLine, Prompt};

use super::controls::{Finish, round_button};
use super::{Composer, time};
use crate::palette::Color;
use crate::pen::Pen;
use crate::sketch::Sketch;
use crate::symbol::Icon;
use crate::target::Target;
use crate::text::Font;
use crate::{field, words_of_follow_up};

// In points.
pub(super) const ROW_HEIGHT: f64 = 28.0;
pub(super) const RADIUS: f64 = 8.0;
pub(super) const GAP: f64 = 6.0;
pub(super) const TEXT_INSET: f64 = 10.0;

impl Composer<'_> {
    pub(super) fn footer(&mut self, width: f64) -> Vec<Sketch> {
        let Self { card, state, .. } = *self;
        let mut parts = Vec::new();
        let offered = card.prompt.as_ref().filter(|prompt| !prompt.choices.is_empty());
        parts.extend(offered.map(|prompt| self.choices(prompt, width)));
        if let Some(recorder) = &card.recorder {
            parts.push(self.recorder(recorder, width));
        } else if let Some(prompt) = &card.prompt {
            parts.extend(self.answer_row(prompt, width));
        } else if let Some(action) = state.replying {
            let send = self.send_button(Target::Send, state.can_send);
            let buttons = vec![send, self.cancel_button(Target::Cancel)];
            parts.push(self.field_beside(action.placeholder().unwrap_or("Reply…"), buttons, width));
        }
        parts.extend(self.state.menu.map(|menu| self.menu(menu, width)));
        parts.extend(self.outcomes(width));
        parts
    }

    /// `None` if one press on a choice is all that it offers.
    fn answer_row(&mut self, prompt: &Prompt, width: f64) -> Option<Sketch> {
        let send = self.send_button(Target::Send, self.state.can_send);
        // A local agent has a pane to look at before answering, and a cloud agent may have a link.
        let link =
            self.card.action(CloudApp::OPEN_LINK).map(|it| (Target::Action(it.id.clone()), "Link"));
        let visit = self.card.has_place.then_some((Target::Visit, "Open")).or(link).map(
            |(target, label)| {
                self.row_button(target, label, Finish::tinted(self.pen.palette.secondary))
            },
        );
        if !prompt.allow_text {
            let buttons: Vec<_> =
                prompt.multiple.then_some(send).into_iter().chain(visit).collect();
            let (is_needed, mut row) =
                (!buttons.is_empty(), Sketch::new(width, self.pen.px(ROW_HEIGHT)));
            row.align(Sketch::row(buttons, self.pen.px(GAP)), row.bounds(), 1.0, 0.0);
            return is_needed.then_some(row);
        }
        let hint = match prompt {
            Prompt { multiple: true, .. } => "Add a note…",
            Prompt { choices, .. } if choices.is_empty() => "Type an answer…",
            _ => "Or type an answer…",
        };
        // A spoken answer would leave a typed one behind.
        let can_dictate = self.card.takes_dictation && self.state.field_is_empty;
        let buttons =
            can_dictate.then(|| self.microphone()).into_iter().chain([send]).chain(visit).collect();
        Some(self.field_beside(hint, buttons, width))
    }

    /// The lines that tell how the last press and the follow-up went.
    pub(super) fn outcomes(&mut self, width: f64) -> Vec<Sketch> {
        let (card, palette) = (self.card, self.pen.palette);
        let failure = card.failure.as_ref().map(|reason| {
            ("exclamationmark.triangle", palette.danger, format!("Action failed · {reason}"))
        });
        let follow_up =
            card.follow_up.as_ref().map(|line| match (line, words_of_follow_up(line)) {
                (FollowUpLine::Ran { at, .. }, words) => (
                    "checkmark.circle",
                    palette.secondary,
                    format!("{words} · {}", time::absolute(*at, self.now)),
                ),
                (FollowUpLine::Failed { .. }, words) => {
                    ("exclamationmark.triangle", palette.warning, words)
                }
            });
        let line = |(icon, color, words): (_, _, String)| {
            let (icon, font) = (Icon::named(icon), Font::new(11.0, color));
            let line = self.pen.beside_icon(&icon, color, &words, &font, width, self.room.min(3));
            Sketch { is_cut: false, ..line }
        };
        failure.into_iter().chain(follow_up).map(line).collect()
    }

    /// The field, in the room that `buttons` leave.
    fn field_beside(&mut self, hint: &str, buttons: Vec<Sketch>, width: f64) -> Sketch {
        let gap = self.pen.px(GAP);
        let buttons = Sketch::row(buttons, gap);
        let (shown, room) =
            (self.state.field_is_empty.then_some(hint), width - buttons.size.width - gap);
        Sketch::row([text_field(&mut self.pen, hint, shown, room.max(0.0)), buttons], gap)
    }

    pub(super) fn send_button(&mut self, target: Target, is_enabled: bool) -> Sketch {
        let palette = self.pen.palette;
        let finish = if is_enabled {
            Finish::solid(palette.accent_fill)
        } else {
            let (ink, fill) = (palette.primary.with_alpha(0.38), palette.primary.with_alpha(0.07));
            Finish { ink, fill, tint: Color::TRANSPARENT, rim: None }
        };
        self.row_button(target, "Send", finish)
    }

    pub(super) fn row_button(&mut self, target: Target, label: &str, finish: Finish) -> Sketch {
        let (mut button, radius) =
            (Sketch::new(self.pen.px(54), self.pen.px(ROW_HEIGHT)), self.pen.px(RADIUS));
        button.fill(button.bounds(), radius, finish.fill);
        button.center(self.pen.label(label, &Font::semibold(12.0, finish.ink), button.size.width));
        button.control(target, label, radius, finish.tint)
    }

    pub(super) fn cancel_button(&mut self, target: Target) -> Sketch {
        let color = self.pen.palette.secondary;
        round_button(&mut self.pen, target, "Cancel", &Icon::named("xmark"), 22.0, color)
    }
}

/// The field's frame, and the hint of an empty one. Its text is drawn over it.
pub(super) fn text_field(pen: &mut Pen<'_>, label: &str, hint: Option<&str>, width: f64) -> Sketch {
    let (palette, radius) = (pen.palette, pen.px(RADIUS));
    let mut well = Sketch::new(width, pen.px(ROW_HEIGHT));
    well.fill(well.bounds(), radius, palette.well);
    well.outline(well.bounds(), radius, pen.hairline(), palette.primary.with_alpha(0.18));
    if let Some(hint) = hint {
        // Just clear of the caret.
        let inside = well.bounds().inflate(-pen.px(field::INSET + 2.0), 0.0);
        let font = Font::new(field::FONT_SIZE, palette.secondary);
        well.align(pen.label(hint, &font, inside.width()), inside, 0.0, 0.5);
    }
    well.control(Target::Field, label, radius, Color::TRANSPARENT)
}
