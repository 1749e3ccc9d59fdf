//! The snooze menu and the `+N` menu, and the buttons that open them.

use herald_api::action::{Action, ActionStyle};
use herald_api::scene::SnoozeChoice;

use super::controls::{self, BUTTON_HEIGHT, Finish};
use super::footer::{GAP, RADIUS, ROW_HEIGHT, TEXT_INSET};
use super::{Composer, Menu};
use crate::sketch::Sketch;
use crate::symbol::Icon;
use crate::target::Target;
use crate::text::Font;

const SNOOZE_CHOICES: [(SnoozeChoice, &str); 4] = [
    (SnoozeChoice::Minutes(5), "5 minutes"),
    (SnoozeChoice::Minutes(15), "15 minutes"),
    (SnoozeChoice::Minutes(60), "1 hour"),
    (SnoozeChoice::Tomorrow, "Tomorrow 9:00"),
];
/// In points, on either side of a label, for the snooze choices to go side by side.
const LEAST_PADDING: f64 = 5.0;

impl Composer<'_> {
    pub(super) fn snooze_clock(&mut self, action: &Action) -> Sketch {
        let style = opener_style(self.state.menu == Some(&Menu::Snooze));
        let Finish { ink, fill, tint, .. } = Finish::of(style, &self.pen.palette);
        let side = self.pen.px(BUTTON_HEIGHT);
        let mut circle = Sketch::new(side, side);
        circle.fill(circle.bounds(), side / 2.0, fill);
        circle.center(self.pen.icon(&Icon::named("clock"), 14.0, side, ink));
        let clock = circle
            .control(Target::Clock(action.id.clone()), &action.label, side / 2.0, tint)
            .with_tip(&action.label);
        self.dimmed_while_waiting(clock, None)
    }

    pub(super) fn more_button(&mut self, rest: &[&Action], widest: f64) -> Sketch {
        let ids: Vec<_> = rest.iter().map(|action| action.id.clone()).collect();
        let style = opener_style(self.state.menu == Some(&Menu::More(ids.clone())));
        let label = format!("+{}", ids.len());
        let running = rest.iter().copied().find(|it| self.card.running.as_ref() == Some(&it.id));
        let icon = running.and_then(|action| self.busy_icon(action));
        let button =
            controls::button(&mut self.pen, Target::More(ids), icon, &label, style, widest);
        self.dimmed_while_waiting(button, running)
    }

    pub(super) fn menu(&mut self, menu: &Menu, width: f64) -> Sketch {
        let card = self.card;
        let entries: Vec<_> = match menu {
            Menu::Snooze => {
                if let Some(row) = self.snooze_row(width) {
                    return row;
                }
                let entry = |(choice, label)| (Target::Snooze(choice), label, ActionStyle::Normal);
                SNOOZE_CHOICES.map(entry).into()
            }
            Menu::More(ids) => (ids.iter().filter_map(|id| card.action(id)))
                .map(|it| (Target::Action(it.id.clone()), it.label.as_str(), it.style))
                .collect(),
        };
        let mut list = Sketch::default();
        for (target, label, style) in entries {
            list.stack(self.entry(target, label, style, width, 0.0), self.pen.px(4));
        }
        list
    }

    /// The choices side by side with equal padding, unless the card is too narrow.
    fn snooze_row(&mut self, width: f64) -> Option<Sketch> {
        let (gap, count) = (self.pen.px(GAP), SNOOZE_CHOICES.len() as f64);
        let font = entry_font(&Finish::tinted(self.pen.palette.accent));
        let lengths =
            SNOOZE_CHOICES.map(|(_, label)| self.pen.label(label, &font, width).size.width);
        let padding = (width - gap * (count - 1.0) - lengths.iter().sum::<f64>()) / count;
        if padding < 2.0 * self.pen.px(LEAST_PADDING) {
            return None;
        }
        let (mut row, mut left) = (Sketch::new(width, self.pen.px(ROW_HEIGHT)), 0.0_f64);
        for ((choice, label), length) in SNOOZE_CHOICES.into_iter().zip(lengths) {
            let right = left + length + padding;
            let width = right.round() - left.round();
            let entry = self.entry(Target::Snooze(choice), label, ActionStyle::Normal, width, 0.5);
            row.place(entry, left, 0.0);
            left = right + gap;
        }
        Some(row)
    }

    /// `across` is the share of spare room that precedes the label.
    fn entry(
        &mut self,
        target: Target,
        label: &str,
        style: ActionStyle,
        width: f64,
        across: f64,
    ) -> Sketch {
        let (finish, radius) = (Finish::of(style, &self.pen.palette), self.pen.px(RADIUS));
        let mut entry = Sketch::new(width, self.pen.px(ROW_HEIGHT));
        entry.fill(entry.bounds(), radius, finish.fill);
        let inset = self.pen.px(if across == 0.0 { TEXT_INSET } else { LEAST_PADDING - 1.0 });
        let inside = entry.bounds().inflate(-inset, 0.0);
        let text = self.pen.label(label, &entry_font(&finish), inside.width());
        entry.align(text, inside, across, 0.5);
        entry.control(target, label, radius, finish.tint)
    }
}

/// A button stays lit while its menu is open, and another press closes it.
fn opener_style(is_open: bool) -> ActionStyle {
    if is_open { ActionStyle::Prominent } else { ActionStyle::Cancel }
}

fn entry_font(finish: &Finish) -> Font {
    Font::semibold(11.5, finish.ink)
}
