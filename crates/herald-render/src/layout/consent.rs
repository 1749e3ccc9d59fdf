//! Herald's own question before an action runs.
//!
//! Nothing of the template reaches it: not its colours, its padding or its line limits. It offers
//! a yes only if every word of it fits.

use herald_api::action::ActionStyle;
use herald_api::consent::{Consent, Grant, Subject};
use herald_api::template::spelled_out;
use vello_cpu::kurbo::Rect;

use super::controls::{BUTTON_HEIGHT, Finish};
use super::footer::{GAP, RADIUS, text_field};
use super::{Composer, MAX_LINES};
use crate::palette::Palette;
use crate::pen::Pen;
use crate::sketch::{Region, Sketch};
use crate::symbol::Icon;
use crate::target::Target;
use crate::text::{Flow, Font, exact_lines};

pub(crate) const TOO_LONG: &str = "This is too long to show in full, so it cannot be allowed here. \
                                   Read and allow it in the dashboard.";

// In points.
const INSET: f64 = 12.0;
const CODE_SIZE: f64 = 11.0;
const CODE_PADDING: f64 = 8.0;
/// Of the embedded monospaced font, as a share of its size.
const CODE_ADVANCE: f64 = 0.6;
/// Of a question that cannot be answered anyway.
const REFUSAL_LINES: usize = 2;

impl Composer<'_> {
    /// The prompt takes its room first, and the template gets whatever is left.
    pub(super) fn above_prompt(&mut self, consent: &Consent, limit: f64) -> Sketch {
        let own_colors = Palette::new(self.pen.palette.theme, None);
        let Pen { typesetter, figures, scale, .. } = &mut self.pen;
        let pen = &mut Pen { typesetter, figures, palette: own_colors, scale: *scale };
        let (width, has_place) = (self.width - 2.0 * pen.px(INSET), self.card.has_place);
        let hint = match self.state.shows_digits {
            true => "1 and Return allows. Or type a reason to deny…",
            false => "Reason to deny (optional)…",
        };
        let hint = Some(hint).filter(|_| self.state.field_is_empty);
        let reason = consent.takes_reason.then(|| text_field(pen, "Reason to deny", hint, width));
        let prompt = lay_out(Writer { pen, width, reason, has_place }, consent, self.width, limit);
        let rule = pen.hairline();
        let room = (limit - prompt.size.height - rule).max(0.0);
        let mut sketch = self.within(room);
        sketch.size.height = sketch.size.height.min(room);
        sketch.clip(sketch.bounds());
        if room > 0.0 {
            let top = sketch.size.height;
            sketch.size.height += rule;
            let line = Rect::new(rule, top, sketch.size.width - rule, top + rule);
            sketch.fill(line, 0.0, own_colors.primary.with_alpha(0.1));
        }
        sketch.stack(prompt, 0.0);
        sketch
    }
}

/// The prompt, as wide as its card and if at all possible within `height`.
fn lay_out(mut writer: Writer<'_, '_>, consent: &Consent, width: f64, height: f64) -> Sketch {
    let inset = writer.pen.px(INSET);
    let whole =
        writer.whole(consent).filter(|it| !it.is_cut && it.size.height + 2.0 * inset <= height);
    let words = whole.unwrap_or_else(|| writer.refusal(consent));

    let mut prompt = Sketch::new(width, words.size.height + 2.0 * inset);
    prompt.place(words, inset, inset);
    prompt.regions.push(Region::unmarked(Target::Prompt, prompt.bounds()));
    Sketch { is_cut: false, ..prompt }
}

struct Writer<'a, 'p> {
    pen: &'a mut Pen<'p>,
    width: f64,
    /// The field for the reason of a no.
    reason: Option<Sketch>,
    has_place: bool,
}

impl Writer<'_, '_> {
    /// `None`, or cut, if some of it is too long for any screen.
    fn whole(&mut self, consent: &Consent) -> Option<Sketch> {
        let gap = self.pen.px(8);
        let mut sketch = self.question(consent, MAX_LINES);
        let mut lines_left = MAX_LINES;
        for subject in &consent.subjects {
            sketch.stack(self.subject(subject, &mut lines_left)?, gap);
        }
        for note in &consent.notes {
            sketch.stack(self.small_print(note), gap);
        }
        sketch.stack(self.answers(consent, &consent.offers), self.pen.px(10));
        Some(sketch)
    }

    fn refusal(&mut self, consent: &Consent) -> Sketch {
        let mut sketch = self.question(consent, REFUSAL_LINES);
        let font = Font::new(11.0, self.pen.palette.warning);
        let reason = self.pen.text(TOO_LONG, &font, &Flow::wrapped(self.width, MAX_LINES));
        sketch.stack(reason, self.pen.px(8));
        sketch.stack(self.answers(consent, &[]), self.pen.px(10));
        sketch
    }

    fn question(&mut self, consent: &Consent, most_lines: usize) -> Sketch {
        let palette = self.pen.palette;
        let (icon, color) = match consent.is_destructive {
            true => ("exclamationmark.triangle.fill", palette.danger),
            false => ("lock.shield.fill", palette.accent),
        };
        let (font, question) =
            (Font::semibold(12.5, palette.primary), spelled_out(&consent.question));
        self.pen.beside_icon(&Icon::named(icon), color, &question, &font, self.width, most_lines)
    }

    fn subject(&mut self, subject: &Subject, lines_left: &mut usize) -> Option<Sketch> {
        let (palette, padding) = (self.pen.palette, self.pen.px(CODE_PADDING));
        let room = self.width - 2.0 * padding;
        let columns = (room / self.pen.scale / (CODE_SIZE * CODE_ADVANCE)) as usize;
        let lines = exact_lines(&subject.text, columns, *lines_left)?;
        *lines_left -= lines.len();
        let font = Font::monospaced(CODE_SIZE, palette.primary);
        let code = self.pen.rich_text(&lines, &font, &Flow::wrapped(room, 2 * MAX_LINES));

        let mut well = Sketch::new(self.width, code.size.height + 2.0 * self.pen.px(6));
        let radius = self.pen.px(RADIUS);
        well.fill(well.bounds(), radius, palette.well);
        well.outline(well.bounds(), radius, self.pen.hairline(), palette.primary.with_alpha(0.18));
        well.place(code, padding, self.pen.px(6));

        let mut sketch =
            subject.caption.as_ref().map(|it| self.small_print(it)).unwrap_or_default();
        sketch.stack(well, self.pen.px(3));
        Some(sketch)
    }

    fn small_print(&mut self, words: &str) -> Sketch {
        let font = Font::new(11.0, self.pen.palette.secondary);
        self.pen.text(&spelled_out(words), &font, &Flow::wrapped(self.width, MAX_LINES))
    }

    /// The offers, or else the way to them, and then the no, on as many lines as they need.
    fn answers(&mut self, consent: &Consent, offers: &[(Grant, String)]) -> Sketch {
        let offers = offers.iter().map(|(grant, label)| {
            let style = match grant {
                _ if consent.is_destructive => ActionStyle::Destructive,
                Grant::Once => ActionStyle::Prominent,
                Grant::ThisCode | Grant::Always => ActionStyle::Normal,
            };
            (Target::Consent(Some(*grant)), label.as_str(), style)
        });
        let no = if consent.takes_reason { ActionStyle::Normal } else { ActionStyle::Cancel };
        let elsewhere = (offers.len() == 0).then_some((
            Target::OpenDashboard,
            "Dashboard",
            ActionStyle::Prominent,
        ));
        let answers =
            offers.chain(elsewhere).chain([(Target::Consent(None), consent.refusal(), no)]);
        let answers =
            answers.chain(self.has_place.then_some((Target::Visit, "Open", ActionStyle::Cancel)));
        let buttons =
            answers.map(|(target, label, style)| self.answer(target, label, style)).collect();
        let (gap, mut sketch) = (self.pen.px(GAP), Sketch::default());
        for line in Sketch::lines(buttons, self.width, gap) {
            sketch.stack(Sketch::row(line, gap), gap);
        }
        self.reason.iter().for_each(|field| sketch.stack(field.clone(), self.pen.px(8)));
        sketch
    }

    /// Unlike other buttons it wraps, since the end of its label may say whom it trusts.
    fn answer(&mut self, target: Target, label: &str, style: ActionStyle) -> Sketch {
        let (finish, label) = (Finish::of(style, &self.pen.palette), spelled_out(label));
        let (padding, height) = (self.pen.px(10), self.pen.px(BUTTON_HEIGHT));
        let font = Font::semibold(11.5, finish.ink);
        let flow = Flow::wrapped(self.width - 2.0 * padding, MAX_LINES);
        let text = self.pen.text(&label, &font, &flow);
        let spare = height - font.line_height(self.pen.scale);
        let size = (text.size.width + 2.0 * padding, height.max(text.size.height + spare));

        let mut button = Sketch::new(size.0, size.1);
        finish.apply(&mut button, height / 2.0, self.pen.hairline());
        let is_cut = text.is_cut;
        button.align(text, Rect::new(0.0, 0.0, size.0, size.1), 0.5, 0.5);
        let button = button.control(target, &label, height / 2.0, finish.tint);
        Sketch { is_cut, ..button }
    }
}
