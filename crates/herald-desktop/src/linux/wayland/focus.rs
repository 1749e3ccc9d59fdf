//! Takes the keyboard for a pane without trapping it there.
//!
//! Only exclusive interactivity makes a compositor hand the keyboard over. Once it has, the pane
//! relaxes to on-demand, under which a click on another window takes the keyboard away again.

use smithay_client_toolkit::reexports::client::Proxy;
use smithay_client_toolkit::reexports::client::protocol::wl_surface::WlSurface;
use smithay_client_toolkit::shell::WaylandSurface;
use smithay_client_toolkit::shell::wlr_layer::{KeyboardInteractivity, SurfaceKind};

use super::Wayland;
use super::state::State;
use super::veil::Veil;
use crate::display::{Event, Pane, Result};

const ON_DEMAND_SINCE_VERSION: u32 = 4;

#[derive(Default)]
pub(super) struct Focus {
    claim: Option<(Pane, Progress)>,
    /// Some compositors take the keyboard back as soon as a surface relaxes.
    must_stay_exclusive: bool,
    pub(super) veils: Vec<Veil>,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Asked,
    Entered,
    Settled,
    Left,
}

impl Wayland {
    /// The veils go up first, so that no click from then on can get past them.
    pub(super) fn move_keyboard(&mut self, pane: Option<Pane>) -> Result<()> {
        let State { focus, monitors, globals, .. } = &mut self.state;
        if pane.is_some() && focus.veils.is_empty() {
            focus.veils.extend(monitors.iter().filter_map(|it| Veil::new(globals, it)));
            self.roundtrip()?;
        }
        self.state.claim_keyboard(pane);
        Ok(())
    }

    /// Acts on the keyboard's having entered or left.
    pub(super) fn settle_focus(&mut self) -> Result<()> {
        if let Some((pane, Progress::Entered)) = self.state.focus.claim {
            self.state.focus.claim = Some((pane, Progress::Settled));
            if self.state.can_relax(pane) {
                self.relax(pane)?;
            }
        }
        if let Some((_, Progress::Left)) = self.state.focus.claim {
            self.state.lose_keyboard();
        }
        Ok(())
    }

    fn relax(&mut self, pane: Pane) -> Result<()> {
        self.state.set_interactivity(pane, KeyboardInteractivity::OnDemand);
        // A compositor may move focus only after it has answered the first trip.
        self.roundtrip()?;
        self.roundtrip()?;
        if self.state.focus.claim == Some((pane, Progress::Left)) {
            self.state.focus.must_stay_exclusive = true;
            self.state.claim_keyboard(Some(pane));
            self.roundtrip()?;
        }
        Ok(())
    }
}

impl State {
    fn claim_keyboard(&mut self, pane: Option<Pane>) {
        if let Some((holder, _)) = self.focus.claim.take() {
            self.set_interactivity(holder, KeyboardInteractivity::None);
            self.keyboard.interrupt();
        }
        if pane.is_none() {
            self.focus.veils.clear();
        }
        if let Some(pane) = pane {
            self.set_interactivity(pane, KeyboardInteractivity::Exclusive);
            self.focus.claim = Some((pane, Progress::Asked));
        }
    }

    pub(super) fn keyboard_holder(&self) -> Option<Pane> {
        self.focus.claim.map(|(pane, _)| pane)
    }

    pub(super) fn lose_keyboard(&mut self) {
        if self.focus.claim.is_some() {
            self.claim_keyboard(None);
            self.events.push(Event::KeyboardLost);
        }
    }

    pub(super) fn keyboard_entered(&mut self, surface: &WlSurface) {
        let entered = self.pane_of(surface);
        if let Some((pane, progress @ Progress::Asked)) = &mut self.focus.claim
            && entered == Some(*pane)
        {
            *progress = Progress::Entered;
        }
    }

    pub(super) fn keyboard_left(&mut self, surface: &WlSurface) {
        let left = self.pane_of(surface);
        if let Some((pane, progress @ (Progress::Entered | Progress::Settled))) =
            &mut self.focus.claim
            && left == Some(*pane)
        {
            *progress = Progress::Left;
        }
    }

    fn can_relax(&self, pane: Pane) -> bool {
        let kind = self.panes.get(&pane).map(|surface| surface.layer().kind());
        !self.focus.must_stay_exclusive
            && matches!(kind, Some(SurfaceKind::Wlr(wlr)) if wlr.version() >= ON_DEMAND_SINCE_VERSION)
    }

    fn set_interactivity(&self, pane: Pane, interactivity: KeyboardInteractivity) {
        if let Some(surface) = self.panes.get(&pane) {
            surface.layer().set_keyboard_interactivity(interactivity);
            surface.layer().commit();
        }
    }
}
