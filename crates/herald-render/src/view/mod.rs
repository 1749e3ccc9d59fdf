//! A card on screen, and the state of the person's dealings with it.

mod hover;
mod keyboard;
mod pointer;
mod presses;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use herald_api::action::{Action, ActionKind};
use herald_api::scene::{Card, Prompt, Report, Slot};
use jiff::ZonedDateTime;
use vello_cpu::kurbo::{Rect, Vec2};

pub(crate) use hover::{Hover, position};

use crate::field::Field;
use crate::layout::{self, Menu, Stacking, State};
use crate::paint::{self, Ground};
use crate::palette::Palette;
use crate::pen::Pen;
use crate::sketch::{Region, Sketch, to_frame};
use crate::target::Target;
use crate::{Drawing, Look, Renderer, Response, Row, Size};

/// A layout is reused for at most this long, so that its timestamp stays true.
const LAYOUT_LIFETIME_SECONDS: i64 = 30;

/// The views outlive the piles that show them, so a draft survives any regrouping.
pub type CardViews = BTreeMap<Slot, CardView>;

/// One card, drawn on demand and changed by input.
///
/// Input is matched against the latest layout, so it does nothing until the card was measured or
/// drawn. After any input, look at [`needs_redraw`](Self::needs_redraw),
/// [`wants_keyboard`](Self::wants_keyboard) and [`is_composing`](Self::is_composing).
pub struct CardView {
    card: Arc<Card>,
    stacking: Stacking,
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
    menu: Option<Menu>,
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
            stacking: Stacking::Alone,
            sketch: Sketch::default(),
            asked_look: Look::default(),
            look: Look::default(),
            laid_out_in: None,
            needs_redraw: true,
            hover: Hover::default(),
            expanded: false,
            menu: None,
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
            self.close_menu();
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
            self.lay_out(renderer, look, now);
            (self.laid_out_in, self.asked_look, self.needs_redraw) = (period, *look, true);
        }
        let height = self.sketch.size.height + self.ground().depth(&self.look);
        Size { width: self.sketch.size.width as u32, height: height as u32 }
    }

    pub fn draw(&mut self, renderer: &mut Renderer, look: &Look, now: &ZonedDateTime) -> Drawing {
        self.measure(renderer, look, now);
        self.needs_redraw = false;
        let overlay = self.overlay(renderer);
        let drawing =
            renderer.painter.paint(&self.sketch, &overlay.marks, self.ground(), &self.look);
        let frame = to_frame(self.sketch.bounds() + self.offset());
        let row = Row { slot: self.card.slot, frame, controls: drawing.controls.clone() };
        Drawing { rows: vec![row], ..drawing }
    }

    /// Whether the card changed since it was last drawn. Its size may have changed too.
    pub fn needs_redraw(&self) -> bool {
        self.needs_redraw
    }

    /// Whether the person is in the middle of answering, so that the banner should not time out.
    pub fn is_composing(&self) -> bool {
        self.replying.is_some() || self.menu.is_some() || self.wants_keyboard() || self.can_send()
    }

    /// What to tell the daemon of a response, with the revision that the person was looking at.
    pub fn report(&self, response: Response) -> Option<Report> {
        let Response::Press(press) = response else { return None };
        Some(Report::Pressed { slot: self.card.slot, revision: self.card.revision, press })
    }

    /// Whether the person asked to see all of the text.
    pub fn is_expanded(&self) -> bool {
        self.expanded
    }

    pub(crate) fn set_stacking(&mut self, stacking: Stacking) {
        if std::mem::replace(&mut self.stacking, stacking) != stacking {
            self.invalidate();
        }
    }

    pub(crate) fn sketch(&self) -> &Sketch {
        &self.sketch
    }

    /// The latest layout with its overlay, for an open stack to paint among its other rows.
    pub(crate) fn sketch_as_row(&mut self, renderer: &mut Renderer) -> Sketch {
        let mut row = self.sketch.clone();
        row.place(self.overlay(renderer), 0.0, 0.0);
        self.needs_redraw = false;
        row
    }

    /// Where the card lies in its own drawing.
    pub(crate) fn offset(&self) -> Vec2 {
        Vec2::splat(paint::margin(&self.look))
    }

    fn lay_out(&mut self, renderer: &mut Renderer, look: &Look, now: &ZonedDateTime) {
        let max_height = look.max_height.saturating_sub(self.ground().depth(look) as u32);
        let look = Look { max_height, ..*look };
        (self.sketch, self.look) =
            layout::lay_out_to_fit(renderer, &self.card, &self.state(), &look, now);
        if self.is_on_top() {
            let card = self.sketch.bounds();
            let frame = Rect::new(0.0, card.y1, card.x1, card.y1 + Ground::Stack.depth(&self.look));
            self.sketch.regions.push(Region::unmarked(Target::Edges, frame));
        }
    }

    fn ground(&self) -> Ground {
        if self.is_on_top() { Ground::Stack } else { Ground::Card }
    }

    fn state(&self) -> State<'_> {
        State {
            expanded: self.expanded,
            menu: self.menu.as_ref(),
            stacking: self.stacking,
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
    fn overlay(&mut self, renderer: &mut Renderer) -> Sketch {
        let palette = Palette::new(self.look.theme, self.card.template.accent_color.as_deref());
        let pen = &Pen::new(&mut renderer.typesetter, palette, &self.look);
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
