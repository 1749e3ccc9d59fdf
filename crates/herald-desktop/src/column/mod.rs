//! The column of banners, on any display.
//!
//! Scenes and input only change state here. [`Column::refresh`] then makes the display match
//! that state and reports the differences, so the order in which things happened never matters.

mod clicks;
mod input;
mod layout;
mod panes;
mod parting;
mod reports;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use herald_api::scene::{Card, Report, Scene, Shown, Slot};
use herald_api::{Banner, Frame};
use herald_render::{CardView, Look, PillView, Renderer, Size};
use jiff::ZonedDateTime;

use self::input::Pointer;
use self::layout::Layout;
use self::panes::Panes;
use self::parting::Parting;
use self::reports::Reported;
use crate::appearance::Appearance;
use crate::display::{Display, Pane, Result, Screen};

pub(crate) struct Column {
    renderer: Renderer,
    appearance: Appearance,
    scene: Scene,
    /// Of the cards that are on screen, are next in line, or hold a draft.
    views: BTreeMap<Slot, CardView>,
    pill: PillView,
    panes: Panes,
    /// What the panes were drawn for; `None` if they must be drawn anew.
    drawn_for: Option<Screen>,
    is_scene_new: bool,
    pointer: Pointer,
    /// The card that should have the keyboard.
    keyboard: Option<Slot>,
    /// Whether the last thing done to that card was to type on it, without sending.
    is_mid_answer: bool,
    parting: Option<Parting>,
    reported: Reported,
}

impl Column {
    /// A request for the keyboard in `scene` was meant for an earlier display, and is ignored.
    pub(crate) fn new(renderer: Renderer, appearance: Appearance, scene: Scene) -> Self {
        Self {
            renderer,
            appearance,
            scene,
            views: BTreeMap::new(),
            pill: PillView::new(0),
            panes: Panes::default(),
            drawn_for: None,
            is_scene_new: true,
            pointer: Pointer::default(),
            keyboard: None,
            is_mid_answer: false,
            parting: None,
            reported: Reported::default(),
        }
    }

    pub(crate) fn set_scene(&mut self, mut scene: Scene) {
        self.stand_in(&mut scene);
        let card_in = |slot| scene.cards.iter().find(|card| card.slot == slot);
        self.views.retain(|&slot, view| {
            let Some(card) = card_in(slot) else { return false };
            if card.revision != view.card().revision {
                view.update(Arc::clone(card));
            }
            true
        });
        if scene.focus != self.scene.focus
            && let Some(card) = scene.focus.and_then(|request| card_in(request.slot))
        {
            view_of(&mut self.views, card).focus();
            self.give_keyboard(card.slot);
        }
        self.scene = scene;
        self.is_scene_new = true;
    }

    /// Makes the display match the scene and the views, and reports what changed.
    pub(crate) fn refresh(
        &mut self,
        display: &mut dyn Display,
        report: &dyn Fn(Report),
    ) -> Result<()> {
        self.end_parting_if_due();
        let screen = display.screen().map(|screen| self.appearance.adjust(screen));
        if self.is_scene_new || screen != self.drawn_for || self.needs_redraw() {
            let aimed_at = self.target_under_pointer();
            self.arrange(screen, display)?;
            // Cards may have come or gone under a still pointer.
            self.guard_against_swap(aimed_at);
            self.track_pointer(report);
            if self.needs_redraw() {
                self.arrange(screen, display)?;
            }
        }
        let keyboard = self.keyboard_holder().map(Pane::Card);
        self.panes.commit(keyboard, display)?;
        self.update_cursor(display)?;

        let composing = self.views.iter().filter(|(_, view)| view.is_composing());
        self.reported.composing(composing.map(|(&slot, _)| slot).collect(), report);
        self.reported.hovered(self.pointer.hovered_card(), report);
        let shown = self.shown(display);
        self.reported.shown(shown, mem::take(&mut self.is_scene_new), report);
        Ok(())
    }

    /// Takes back what was reported about a display that is gone.
    pub(crate) fn abandon(mut self, report: &dyn Fn(Report)) {
        self.reported.composing(Vec::new(), report);
        self.reported.hovered(None, report);
    }

    fn needs_redraw(&self) -> bool {
        self.panes.newest_first().any(|pane| self.is_stale(pane))
    }

    fn is_stale(&self, pane: Pane) -> bool {
        match pane {
            Pane::Pill => self.pill.needs_redraw(),
            Pane::Card(slot) => self.views.get(&slot).is_none_or(CardView::needs_redraw),
        }
    }

    fn arrange(&mut self, screen: Option<Screen>, display: &mut dyn Display) -> Result<()> {
        let is_screen_new = mem::replace(&mut self.drawn_for, screen) != screen;
        let Some(screen) = screen else {
            self.panes.retain(&[]);
            return Ok(());
        };
        let layout = Layout::new(screen);
        let now = ZonedDateTime::now();
        let pill_height = self.pill.measure(&mut self.renderer, &layout.look(0)).height;
        let look = layout.look(pill_height);

        let (panes, sizes): (Vec<_>, Vec<_>) =
            self.choose(&layout, &look, pill_height, &now).into_iter().unzip();
        self.panes.retain(&panes);
        for (pane, frame) in panes.into_iter().zip(layout.stack(sizes)) {
            if is_screen_new || self.is_stale(pane) || !self.panes.contains(pane) {
                self.draw(pane, frame, &look, &now, display)?;
            } else {
                self.panes.shift(pane, frame, display)?;
            }
        }
        Ok(())
    }

    /// The panes to show, from the corner down.
    fn choose(
        &mut self,
        layout: &Layout,
        look: &Look,
        pill_height: u32,
        now: &ZonedDateTime,
    ) -> Vec<(Pane, Size)> {
        let Self { scene, views, renderer, keyboard, .. } = self;
        // What the person is working on comes first, so that nothing can push it off.
        let mut claims: Vec<_> = scene.cards.iter().collect();
        claims.sort_by_key(|card| {
            let is_composing = views.get(&card.slot).is_some_and(CardView::is_composing);
            (*keyboard != Some(card.slot), !is_composing)
        });

        let mut measured = Vec::new();
        let count = layout.fit(&claims, scene.unlisted > 0, pill_height, |card| {
            let size = view_of(views, card).measure(renderer, look, now);
            measured.push((Pane::Card(card.slot), size));
            size.height
        });
        views.retain(|&slot, view| {
            view.is_composing() || measured.iter().any(|&(pane, _)| pane == Pane::Card(slot))
        });
        measured.truncate(count);
        measured.sort_by_key(|&(pane, _)| std::cmp::Reverse(pane));

        let hidden = claims.len() - count + scene.unlisted;
        if hidden > 0 {
            self.pill.update(hidden);
            measured.push((Pane::Pill, self.pill.measure(renderer, look)));
        }
        measured
    }

    fn draw(
        &mut self,
        pane: Pane,
        frame: Frame,
        look: &Look,
        now: &ZonedDateTime,
        display: &mut dyn Display,
    ) -> Result<()> {
        let drawing = match pane {
            Pane::Pill => self.pill.draw(&mut self.renderer, look),
            Pane::Card(slot) => {
                let view = self.views.get_mut(&slot).expect("a chosen card has been measured");
                view.draw(&mut self.renderer, look, now)
            }
        };
        self.panes.draw(pane, frame, drawing, display)
    }

    fn shown(&self, display: &dyn Display) -> Shown {
        // Asked again, as a display may learn where its work area is only by drawing in it.
        let origin = display.screen().map(|screen| screen.origin).unwrap_or_default();
        let banner = |pane| {
            let Pane::Card(slot) = pane else { return None };
            let card = self.views.get(&slot)?.card();
            let (frame, controls) = self.panes.on_screen(pane, origin)?;
            Some(Banner::new(card.app.clone(), card.id.clone(), frame, controls))
        };
        let mut banners: Vec<_> = self.panes.newest_first().filter_map(banner).collect();
        let hidden = self.scene.cards.len() + self.scene.unlisted - banners.len();
        if let Some(Parting { notice, .. }) = &self.parting {
            banners.retain(|it| (&it.app, &it.id) != (&notice.app, &notice.id));
        }
        Shown { generation: self.scene.generation, banners, hidden, ..Shown::default() }
    }
}

fn view_of<'a>(views: &'a mut BTreeMap<Slot, CardView>, card: &Arc<Card>) -> &'a mut CardView {
    views.entry(card.slot).or_insert_with(|| CardView::new(Arc::clone(card)))
}
