//! Finds out which edges the panels are on.
//!
//! Wayland tells no surface where it is. But a popup that is aimed far off screen slides to the
//! output's corner, and is told its distance from its parent. The popup is never shown.

use std::sync::{Arc, OnceLock};

use smithay_client_toolkit::dispatch2::Dispatch2;
use smithay_client_toolkit::reexports::client::Connection;
use smithay_client_toolkit::reexports::client::protocol::wl_output::WlOutput;
use smithay_client_toolkit::reexports::protocols::xdg::shell::client::xdg_popup::{self, XdgPopup};
use smithay_client_toolkit::reexports::protocols::xdg::shell::client::xdg_positioner::{
    ConstraintAdjustment, Gravity,
};

use super::Wayland;
use super::state::{Queue, State, Unheard};
use crate::display::Result;

const FAR_OFF_SCREEN: i32 = -20_000;

/// Where the popup was put, from its parent's corner.
#[derive(Clone, Default)]
struct Placement(Arc<OnceLock<(i32, i32)>>);

impl Wayland {
    pub(super) fn locate_work_areas(&mut self) -> Result<()> {
        let State { monitors, panes, .. } = &self.state;
        let unlocated: Vec<_> = (monitors.iter())
            .filter(|it| it.inset.is_none() && it.reserved() != (0, 0))
            .filter(|it| panes.values().any(|pane| pane.output == it.output))
            .map(|it| (it.output.clone(), it.reserved()))
            .collect();
        for (output, reserved) in unlocated {
            let is_plausible = |&(left, top): &(i32, i32)| {
                (0..=reserved.0).contains(&left) && (0..=reserved.1).contains(&top)
            };
            // Failing a measurement, panels are most often at the left and the top.
            let inset = self.measure_inset(&output)?.filter(is_plausible).unwrap_or(reserved);
            let mut monitors = self.state.monitors.iter_mut();
            if let Some(it) = monitors.find(|it| it.output == output && it.reserved() == reserved) {
                it.inset = Some(inset);
            }
        }
        Ok(())
    }

    fn measure_inset(&mut self, output: &WlOutput) -> Result<Option<(i32, i32)>> {
        let State { globals, panes, .. } = &self.state;
        let parent = panes.values().find(|pane| pane.output == *output && pane.is_configured());
        let (Some(shell), Some(parent)) = (&globals.xdg_shell, parent) else { return Ok(None) };
        let (parent_x, parent_y) = parent.position();

        let positioner = shell.create_positioner(&globals.queue, Unheard);
        positioner.set_size(1, 1);
        positioner.set_anchor_rect(0, 0, 1, 1);
        positioner.set_gravity(Gravity::BottomRight);
        positioner.set_offset(FAR_OFF_SCREEN, FAR_OFF_SCREEN);
        positioner
            .set_constraint_adjustment(ConstraintAdjustment::SlideX | ConstraintAdjustment::SlideY);

        let placement = Placement::default();
        let surface = globals.compositor.create_surface(&globals.queue);
        let role = shell.get_xdg_surface(&surface, &globals.queue, Unheard);
        let popup = role.get_popup(None, &positioner, &globals.queue, placement.clone());
        parent.layer().get_popup(&popup);
        surface.commit();
        self.dispatch_until(|_| placement.0.get().is_some())?;

        popup.destroy();
        role.destroy();
        surface.destroy();
        positioner.destroy();
        Ok(placement.0.get().map(|(x, y)| (-x - parent_x, -y - parent_y)))
    }
}

impl Dispatch2<XdgPopup, State> for Placement {
    fn event(
        &self,
        _: &mut State,
        _: &XdgPopup,
        event: xdg_popup::Event,
        _: &Connection,
        _: &Queue,
    ) {
        if let xdg_popup::Event::Configure { x, y, .. } = event {
            _ = self.0.set((x, y));
        }
    }
}
