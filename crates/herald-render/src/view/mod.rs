//! A card on screen, and the state of the person's dealings with it.

mod drawing;
mod hover;
mod keyboard;
mod pointer;
mod presses;
mod tooltip;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Instant;

use herald_api::action::{Action, ActionKind};
use herald_api::person::Page;
use herald_api::scene::{Card, RecorderStage, Report, Slot};
use vello_cpu::kurbo::Rect;

pub(crate) use hover::{Hover, position};

use self::tooltip::Tooltip;
use crate::field::Field;
use crate::layout::{Menu, Stacking};
use crate::motion::Motion;
use crate::sketch::Sketch;
use crate::target::{RecorderControl, Target};
use crate::{Look, Response};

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
    motion: Motion,
    /// When a timestamp such as "5 min ago" may no longer be true.
    aged_at: Option<Instant>,
    /// The part of it that an open stack shows.
    window: Option<Rect>,

    hover: Hover,
    tooltip: Tooltip,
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
            motion: Motion::default(),
            aged_at: None,
            window: None,
            hover: Hover::default(),
            tooltip: Tooltip::default(),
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
        let is_new_consent = old.consent != self.card.consent;
        let has_new_buttons = old.actions != self.card.actions || old.running != self.card.running;
        let recorder_came_or_went = old.recorder.is_some() != self.card.recorder.is_some();
        if is_new_prompt || is_new_consent || has_new_buttons || recorder_came_or_went {
            // A click must not land on a button other than the one the person saw.
            self.hover.held = None;
            self.close_menu();
            self.sketch.regions.retain(|region| region.target == Target::Field);
        }
        if is_new_prompt {
            self.ticked.clear();
            self.blur();
        }
        let has_stopped =
            self.focused == Some(Target::Recorder(RecorderControl::Stop)) && !self.is_listening();
        if has_stopped || (recorder_came_or_went && self.focused.is_some()) {
            self.focused = Some(self.first_stop());
        }
        if is_new_consent && self.focused.is_some() {
            // A key that is still held must land on the answer that does no harm.
            self.focused = Some(self.first_stop());
            self.is_steering |= self.card.consent.is_some();
        }
        if self.replying.is_some() && self.reply_action().is_none() {
            match self.card.reply_action() {
                Some(renamed) => self.replying = Some(renamed.id.clone()),
                None => self.close_reply(),
            }
        }
        self.invalidate();
    }

    /// Whether the person is in the middle of answering, so that the banner should not time out.
    pub fn is_composing(&self) -> bool {
        // A consent prompt hides the field, and the draft waits behind it.
        let has_draft =
            self.can_send() || (self.card.consent.is_some() && !self.typed().is_empty());
        let is_replying = self.replying.is_some() || self.card.recorder.is_some();
        is_replying || self.menu.is_some() || self.wants_keyboard() || has_draft
    }

    /// What to tell the daemon of a response, with the revision that the person was looking at.
    pub fn report(&self, response: Response) -> Option<Report> {
        let Card { slot, revision, .. } = *self.card;
        match response {
            Response::Press(press) => Some(Report::Pressed { slot, revision, press }),
            Response::OpenDashboard => Some(Report::Open(Page::Now)),
            _ => None,
        }
    }

    /// Whether the person asked to see all of the text.
    pub fn is_expanded(&self) -> bool {
        self.expanded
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
        let asked = self.card.prompt.as_ref();
        let is_covered = self.card.consent.is_some() || self.card.recorder.is_some();
        self.takes_reason()
            || !is_covered && asked.map_or(self.replying.is_some(), |it| it.allow_text)
    }

    fn takes_reason(&self) -> bool {
        self.card.consent.as_ref().is_some_and(|consent| consent.takes_reason)
    }

    fn is_listening(&self) -> bool {
        self.card.recorder.as_ref().is_some_and(|it| it.stage == RecorderStage::Listening)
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
