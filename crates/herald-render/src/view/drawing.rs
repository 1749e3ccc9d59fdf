//! Laying a card out when it has changed, and painting it.

use std::time::{Duration, Instant};

use herald_api::consent::Grant;
use herald_api::scene::Prompt;
use herald_api::template::{Cell, Component};
use jiff::ZonedDateTime;
use vello_cpu::kurbo::{Rect, Vec2};

use super::CardView;
use crate::layout::{self, Stacking, State};
use crate::paint::{self, Ground};
use crate::sketch::{Region, Sketch, to_frame};
use crate::target::{RecorderControl, Target};
use crate::{Drawing, Look, Renderer, Row, Size};

/// A layout is reused for at most this long, so that its timestamp stays true.
const LAYOUT_LIFETIME_SECONDS: i64 = 30;

impl CardView {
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
        let (ground, moment) = (self.ground(), self.begin_frame(renderer));
        let mut posed = self.motion.pose(&self.sketch, moment);
        if !overlay.floating.is_empty() {
            posed.to_mut().floating = overlay.floating;
        }
        let drawing = renderer.painter.paint(&posed, &overlay.marks, ground, &self.look);
        let frame = to_frame(self.sketch.bounds() + self.offset());
        let row = Row { slot: self.card.slot, frame, controls: drawing.controls.clone() };
        Drawing { rows: vec![row], ..drawing }
    }

    /// Whether the card changed since it was last drawn. Its size may have changed too.
    pub fn needs_redraw(&self) -> bool {
        self.needs_redraw
    }

    /// When the latest drawing will be out of date though nothing was done to the card.
    pub fn next_frame(&self) -> Option<Instant> {
        self.motion
            .next_frame()
            .into_iter()
            .chain(self.aged_at)
            .chain(self.tooltip.next_frame())
            .min()
    }

    pub(crate) fn set_window(&mut self, window: Rect) {
        self.window = Some(window);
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
        let moment = self.begin_frame(renderer);
        let mut row = self.motion.pose(&self.sketch, moment).into_owned();
        row.place(self.overlay(renderer), 0.0, 0.0);
        self.needs_redraw = false;
        row
    }

    /// Where the card lies in its own drawing.
    pub(crate) fn offset(&self) -> Vec2 {
        Vec2::splat(paint::margin(&self.look))
    }

    /// The moment to draw for, or `None` to draw at rest.
    fn begin_frame(&mut self, renderer: &Renderer) -> Option<Instant> {
        let tells_age = |cell: &Cell| matches!(&cell.component, Component::Timestamp(it) if it.relative == Some(true));
        let moment = renderer.moment.filter(|_| self.card.template.cells.iter().any(tells_age));
        self.aged_at = moment.map(|now| now + Duration::from_secs(LAYOUT_LIFETIME_SECONDS as u64));
        renderer.moment.filter(|_| !self.look.is_still)
    }

    fn lay_out(&mut self, renderer: &mut Renderer, look: &Look, now: &ZonedDateTime) {
        let max_height = look.max_height.saturating_sub(self.ground().depth(look) as u32);
        let look = Look { max_height, ..*look };
        (self.sketch, self.look) =
            layout::lay_out_to_fit(renderer, &self.card, &self.state(), &look, now);
        if self.card.consent.is_some() {
            // The sender's words must not lie over Herald's question.
            self.sketch.tips.clear();
        }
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
            ticked: self.ticked.clone(),
            field_is_empty: self.field.text().is_empty(),
            can_send: self.can_send(),
            shows_digits: self.is_steering
                && !self.is_typing()
                && self.card.prompt.as_ref().is_some_and(Prompt::is_numbered),
        }
    }

    /// What follows the pointer and keys without a new layout.
    fn overlay(&mut self, renderer: &mut Renderer) -> Sketch {
        let accent = self.card.accent_color().filter(|_| self.card.consent.is_none());
        let (moment, pen) = (renderer.moment, &mut renderer.pen(&self.look, accent));
        let mut overlay = self.hover.highlight(&self.sketch);
        let is_typing = self.is_typing();
        if let Some(region) = self.sketch.region(&Target::Field) {
            let text = self.field.sketch(pen, region.frame, is_typing);
            overlay.place(text, region.frame.x0, region.frame.y0);
        }
        let focused = self.focused.as_ref().filter(|_| self.is_steering || is_typing);
        if let Some(region) = focused.and_then(|target| self.sketch.region(target)) {
            // The ring stands off a solid button, on which it would not show.
            let is_solid = matches!(
                region.target,
                Target::Send
                    | Target::Recorder(RecorderControl::Send)
                    | Target::Consent(Some(Grant::Once))
            );
            let outset = if is_solid { pen.px(3) } else { 0.0 };
            let (frame, radius) = (region.frame.inflate(outset, outset), region.radius + outset);
            overlay.outline(frame, radius, pen.px(1.5), pen.palette.accent);
        }
        let bubble = moment.and_then(|now| self.tooltip.sketch(pen, &self.sketch, now));
        overlay.floating.extend(bubble.into_iter().flat_map(|it| it.marks));
        overlay
    }
}
