//! A card on screen, and the state of the person's dealings with it.

mod hover;
mod keyboard;
mod pointer;

use std::collections::BTreeSet;
use std::sync::Arc;

use herald_api::action::{Action, ActionKind};
use herald_api::scene::{Card, Press, Prompt};
use jiff::ZonedDateTime;

pub(crate) use hover::Hover;

use crate::field::Field;
use crate::layout::{self, State};
use crate::palette::Palette;
use crate::pen::Pen;
use crate::sketch::{Sketch, Target};
use crate::{Drawing, Look, Renderer, Response, Size};

/// In points.
const CORNER_RADIUS: f64 = 14.0;
/// A layout is reused for at most this long, so that its timestamp stays true.
const LAYOUT_LIFETIME_SECONDS: i64 = 30;

/// One card, drawn on demand and changed by input.
///
/// Input is matched against the latest layout, so it does nothing until the card was measured or
/// drawn. After any input, look at [`needs_redraw`](Self::needs_redraw),
/// [`wants_keyboard`](Self::wants_keyboard) and [`is_composing`](Self::is_composing).
pub struct CardView {
    card: Arc<Card>,
    sketch: Sketch,
    /// As the desktop asked for it.
    asked_look: Look,
    /// The same, or smaller if the controls would not all fit.
    look: Look,
    /// The period of time that `sketch` is for; `None` once it is out of date.
    laid_out_in: Option<i64>,
    needs_redraw: bool,

    hover: Hover,
    expanded: bool,
    /// The id of the action whose reply field is open.
    replying: Option<String>,
    field: Field,
    ticked: BTreeSet<usize>,
    /// The control that keys go to, while the card has the keyboard.
    focused: Option<Target>,
    /// Whether the person is steering by keyboard, and so needs to see the focus.
    is_steering: bool,
}

impl CardView {
    pub fn new(card: Arc<Card>) -> Self {
        Self {
            card,
            sketch: Sketch::default(),
            asked_look: Look::default(),
            look: Look::default(),
            laid_out_in: None,
            needs_redraw: true,
            hover: Hover::default(),
            expanded: false,
            replying: None,
            field: Field::default(),
            ticked: BTreeSet::new(),
            focused: None,
            is_steering: false,
        }
    }

    pub fn card(&self) -> &Arc<Card> {
        &self.card
    }

    /// Shows a newer version of the same banner. Typed text stays for as long as its field does.
    pub fn update(&mut self, card: Arc<Card>) {
        if card == self.card {
            return;
        }
        let old = std::mem::replace(&mut self.card, card);
        let is_new_prompt = old.prompt != self.card.prompt;
        if is_new_prompt || old.actions != self.card.actions {
            // A click must not land on a button other than the one the person saw.
            self.hover.held = None;
            self.sketch.regions.retain(|region| region.target == Target::Field);
        }
        if is_new_prompt {
            self.ticked.clear();
            self.blur();
        }
        if self.replying.is_some() && self.reply_action().is_none() {
            match self.card.reply_action() {
                Some(renamed) => self.replying = Some(renamed.id.clone()),
                None => self.close_reply(),
            }
        }
        self.invalidate();
    }

    /// The card's size without its shadow. Nothing is rasterised, and the layout is kept.
    pub fn measure(&mut self, renderer: &mut Renderer, look: &Look, now: &ZonedDateTime) -> Size {
        let period = Some(now.timestamp().as_second() / LAYOUT_LIFETIME_SECONDS);
        if self.laid_out_in != period || self.asked_look != *look {
            (self.sketch, self.look) =
                layout::lay_out_to_fit(renderer, &self.card, &self.state(), look, now);
            (self.laid_out_in, self.asked_look, self.needs_redraw) = (period, *look, true);
        }
        Size { width: self.sketch.size.width as u32, height: self.sketch.size.height as u32 }
    }

    pub fn draw(&mut self, renderer: &mut Renderer, look: &Look, now: &ZonedDateTime) -> Drawing {
        self.measure(renderer, look, now);
        self.needs_redraw = false;
        let look = self.look;
        let palette = Palette::new(look.theme, self.card.template.accent_color.as_deref());
        let pen = Pen::new(&mut renderer.typesetter, palette, &look);
        let overlay = self.overlay(&pen);
        renderer.painter.paint(&self.sketch, &overlay.marks, pen.px(CORNER_RADIUS), &look)
    }

    /// Whether the card changed since it was last drawn. Its size may have changed too.
    pub fn needs_redraw(&self) -> bool {
        self.needs_redraw
    }

    /// Whether the person is in the middle of answering, so that the banner should not time out.
    pub fn is_composing(&self) -> bool {
        self.replying.is_some() || self.wants_keyboard() || self.can_send()
    }

    fn state(&self) -> State<'_> {
        State {
            expanded: self.expanded,
            replying: self.reply_action(),
            ticked: &self.ticked,
            field_is_empty: self.field.text().is_empty(),
            can_send: self.can_send(),
            shows_digits: self.is_steering
                && !self.is_typing()
                && self.card.prompt.as_ref().is_some_and(Prompt::is_numbered),
        }
    }

    /// What follows the pointer and keys without a new layout.
    fn overlay(&mut self, pen: &Pen<'_>) -> Sketch {
        let mut overlay = self.hover.highlight(&self.sketch);
        let is_typing = self.is_typing();
        if let Some(region) = self.sketch.region(&Target::Field) {
            let text = self.field.sketch(pen, region.frame, is_typing);
            overlay.place(text, region.frame.x0, region.frame.y0);
        }
        let focused = self.focused.as_ref().filter(|_| self.is_steering || is_typing);
        if let Some(region) = focused.and_then(|target| self.sketch.region(target)) {
            // The ring stands off a solid button, on which it would not show.
            let outset = if region.target == Target::Send { pen.px(3) } else { 0.0 };
            let (frame, radius) = (region.frame.inflate(outset, outset), region.radius + outset);
            overlay.outline(frame, radius, pen.px(1.5), pen.palette.accent);
        }
        overlay
    }

    /// Does what a click on `target` does.
    fn activate(&mut self, target: Target) -> Response {
        let press = match target {
            Target::Close => Some(Press::Close),
            Target::Link(link) => Some(Press::Link(link)),
            Target::Body => self.click_body(),
            Target::Action(id) => self.run_action(id),
            Target::Choice(index) => self.choose(index),
            Target::Send => self.send(),
            Target::Cancel => {
                self.close_reply();
                None
            }
            Target::Field | Target::DismissAll => None,
        };
        press.map_or(Response::Nothing, Response::Press)
    }

    fn click_body(&mut self) -> Option<Press> {
        let can_expand = self.sketch.is_cut && !self.expanded;
        // A click that just misses the field must not throw the reply away.
        if !can_expand && self.card.has_target && self.replying.is_none() {
            return Some(Press::Body);
        }
        if self.expanded != can_expand {
            self.expanded = can_expand;
            self.invalidate();
        }
        None
    }

    fn run_action(&mut self, id: String) -> Option<Press> {
        if self.card.action(&id)?.kind != ActionKind::Reply {
            return Some(Press::Action(id));
        }
        self.replying = Some(id);
        self.move_focus(Target::Field);
        None
    }

    fn choose(&mut self, index: usize) -> Option<Press> {
        let prompt = self.card.prompt.as_ref().filter(|prompt| index < prompt.choices.len())?;
        if !prompt.multiple {
            return Some(Press::Answer { choices: vec![index], text: self.draft() });
        }
        if !self.ticked.remove(&index) {
            self.ticked.insert(index);
        }
        self.invalidate();
        None
    }

    /// The draft stays afterwards: if it cannot be saved, the card comes back for another try.
    fn send(&self) -> Option<Press> {
        if self.card.prompt.is_some() {
            let choices = self.ticked.iter().copied().collect();
            return self.can_send().then(|| Press::Answer { choices, text: self.draft() });
        }
        Some(Press::Reply { action: self.replying.clone()?, text: self.draft()? })
    }

    fn close_reply(&mut self) {
        self.replying = None;
        self.field = Field::default();
        self.blur();
        self.invalidate();
    }

    fn reply_action(&self) -> Option<&Action> {
        let id = self.replying.as_ref()?;
        self.card.action(id).filter(|action| action.kind == ActionKind::Reply)
    }

    fn has_field(&self) -> bool {
        self.card.prompt.as_ref().map_or(self.replying.is_some(), |prompt| prompt.allow_text)
    }

    fn draft(&self) -> Option<String> {
        let text = self.field.text().trim();
        (self.has_field() && !text.is_empty()).then(|| text.to_owned())
    }

    fn can_send(&self) -> bool {
        !self.ticked.is_empty() || self.draft().is_some()
    }

    fn invalidate(&mut self) {
        self.laid_out_in = None;
        self.needs_redraw = true;
    }
}
