//! Outputs coming, going and changing.

use smithay_client_toolkit::output::{OutputHandler, OutputState};
use smithay_client_toolkit::reexports::client::Connection;
use smithay_client_toolkit::reexports::client::protocol::wl_output::WlOutput;
use smithay_client_toolkit::shell::wlr_layer::LayerSurface;

use super::monitor::{Monitor, nameplate};
use super::state::{Queue, State};
use crate::display::Event;

impl State {
    pub(super) fn gauge_configured(&mut self, layer: &LayerSurface, (width, height): (u32, u32)) {
        let size = Some((width as i32, height as i32));
        if let Some(monitor) = self.monitors.iter_mut().find(|it| it.gauge == *layer)
            && monitor.work_size != size
        {
            (monitor.work_size, monitor.inset) = (size, None);
            self.events.push(Event::ScreenChanged);
        }
    }

    /// Usually the output is going away. If even a new gauge is refused, only a change to the
    /// output can help.
    pub(super) fn surface_closed(&mut self, layer: &LayerSurface) {
        self.focus.veils.retain(|veil| veil.layer != *layer);
        let pane = self.panes.values().find(|pane| pane.layer() == layer);
        let gauged = self.monitors.iter().find(|monitor| monitor.gauge == *layer);
        let Some(monitor) = gauged.or(pane.and_then(|pane| self.monitor_of(pane))) else { return };
        let (output, was_accepted) = (monitor.output.clone(), monitor.work_size.is_some());
        self.leave(&output);
        if was_accepted {
            self.follow(output);
        }
    }

    fn follow(&mut self, output: WlOutput) {
        let Some(info) = self.outputs.info(&output) else { return };
        match self.monitors.iter_mut().find(|monitor| monitor.output == output) {
            Some(monitor) => monitor.update(&self.globals, &info),
            None => self.monitors.extend(Monitor::new(&self.globals, output, &info)),
        }
        self.rank_monitors();
    }

    fn leave(&mut self, output: &WlOutput) {
        let holder = self.keyboard_holder().and_then(|pane| self.panes.get(&pane));
        if holder.is_some_and(|pane| pane.output == *output) {
            self.lose_keyboard();
        }
        let count = self.panes.len();
        self.panes.retain(|_, pane| pane.output != *output);
        if self.panes.len() < count {
            self.events.push(Event::PointerLeft);
        }
        self.monitors.retain(|monitor| monitor.output != *output);
        self.rank_monitors();
    }

    /// Wayland has no primary output, so the one nearest the origin stands in.
    fn rank_monitors(&mut self) {
        self.monitors.sort_by_key(Monitor::distance_from_origin);
        let nameplate_of = |it: &Monitor| self.outputs.info(&it.output).as_ref().map(nameplate);
        let nameplates: Vec<_> = self.monitors.iter().map(nameplate_of).collect();
        for (monitor, own) in self.monitors.iter_mut().zip(&nameplates) {
            monitor.id =
                own.as_ref().map_or(monitor.id, |it| it.id_among(nameplates.iter().flatten()));
        }
        self.events.push(Event::ScreenChanged);
    }
}

impl OutputHandler for State {
    fn output_state(&mut self) -> &mut OutputState {
        &mut self.outputs
    }

    fn new_output(&mut self, _: &Connection, _: &Queue, output: WlOutput) {
        self.follow(output);
    }

    fn update_output(&mut self, _: &Connection, _: &Queue, output: WlOutput) {
        self.follow(output);
    }

    fn output_destroyed(&mut self, _: &Connection, _: &Queue, output: WlOutput) {
        self.leave(&output);
    }
}
