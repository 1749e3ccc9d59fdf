//! Everything that the compositor's events act on.

use std::collections::BTreeMap;

use smithay_client_toolkit::compositor::{CompositorHandler, CompositorState};
use smithay_client_toolkit::dispatch2::Dispatch2;
use smithay_client_toolkit::globals::GlobalData;
use smithay_client_toolkit::output::OutputState;
use smithay_client_toolkit::reexports::client::globals::GlobalList;
use smithay_client_toolkit::reexports::client::protocol::wl_output::{Transform, WlOutput};
use smithay_client_toolkit::reexports::client::protocol::wl_surface::WlSurface;
use smithay_client_toolkit::reexports::client::{Connection, Proxy, QueueHandle};
use smithay_client_toolkit::reexports::protocols::wp::viewporter::client::wp_viewporter::WpViewporter;
use smithay_client_toolkit::reexports::protocols::xdg::shell::client::xdg_wm_base::XdgWmBase;
use smithay_client_toolkit::registry::{ProvidesRegistryState, RegistryState};
use smithay_client_toolkit::seat::SeatState;
use smithay_client_toolkit::seat::pointer::ThemedPointer;
use smithay_client_toolkit::shell::WaylandSurface;
use smithay_client_toolkit::shell::wlr_layer::{
    Layer, LayerShell, LayerShellHandler, LayerSurface, LayerSurfaceConfigure,
};
use smithay_client_toolkit::shm::slot::SlotPool;
use smithay_client_toolkit::shm::{Shm, ShmHandler};
use smithay_client_toolkit::{delegate_dispatch2, delegate_registry, registry_handlers};

use super::attention::AttentionWatch;
use super::clipboard::Clipboard;
use super::focus::Focus;
use super::keyboard::Keyboard;
use super::monitor::Monitor;
use super::pane::PaneSurface;
use crate::display::{Event, Pane, Result};

pub(super) type Queue = QueueHandle<State>;

pub(super) struct State {
    registry: RegistryState,
    pub(super) outputs: OutputState,
    pub(super) seats: SeatState,
    pub(super) globals: Globals,
    /// The main one first.
    pub(super) monitors: Vec<Monitor>,
    pub(super) panes: BTreeMap<Pane, PaneSurface>,
    pub(super) pointer: Option<ThemedPointer>,
    pub(super) keyboard: Keyboard,
    pub(super) focus: Focus,
    pub(super) clipboard: Clipboard,
    pub(super) attention: AttentionWatch,
    /// For the columns, at the next wait.
    pub(super) events: Vec<Event>,
}

/// What surfaces are made from.
pub(super) struct Globals {
    pub(super) queue: Queue,
    pub(super) compositor: CompositorState,
    layer_shell: LayerShell,
    pub(super) shm: Shm,
    pub(super) pool: SlotPool,
    pub(super) viewporter: Option<WpViewporter>,
    pub(super) xdg_shell: Option<XdgWmBase>,
}

/// The user data of an object whose events do not matter.
pub(super) struct Unheard;

impl State {
    pub(super) fn bind(list: &GlobalList, queue: Queue) -> Result<Self> {
        let layer_shell =
            LayerShell::bind(list, &queue).map_err(|_| "the compositor has no layer-shell")?;
        let shm = Shm::bind(list, &queue)?;
        Ok(Self {
            registry: RegistryState::new(list),
            outputs: OutputState::new(list, &queue),
            seats: SeatState::new(list, &queue),
            monitors: Vec::new(),
            panes: BTreeMap::new(),
            pointer: None,
            keyboard: Keyboard::default(),
            focus: Focus::default(),
            clipboard: Clipboard::bind(list, &queue),
            attention: AttentionWatch::bind(list, &queue),
            events: Vec::new(),
            globals: Globals {
                compositor: CompositorState::bind(list, &queue)?,
                layer_shell,
                // It grows as needed.
                pool: SlotPool::new(4096, &shm)?,
                shm,
                viewporter: list.bind(&queue, 1..=1, Unheard).ok(),
                xdg_shell: list.bind(&queue, 1..=1, GlobalData).ok(),
                queue,
            },
        })
    }

    pub(super) fn monitor_of(&self, pane: &PaneSurface) -> Option<&Monitor> {
        self.monitors.iter().find(|monitor| monitor.output == pane.output)
    }

    pub(super) fn pane_of(&self, surface: &WlSurface) -> Option<Pane> {
        let owner = self.panes.iter().find(|(_, pane)| pane.layer().wl_surface() == surface);
        owner.map(|(&pane, _)| pane)
    }
}

impl Globals {
    /// A surface above all windows, full-screen ones included.
    pub(super) fn overlay(&self, namespace: &str, output: &WlOutput) -> LayerSurface {
        self.surface_in(Layer::Overlay, namespace, output)
    }

    pub(super) fn surface_in(
        &self,
        layer: Layer,
        namespace: &str,
        output: &WlOutput,
    ) -> LayerSurface {
        let Self { queue, compositor, layer_shell, .. } = self;
        let surface = compositor.create_surface(queue);
        layer_shell.create_layer_surface(queue, surface, layer, Some(namespace), Some(output))
    }
}

impl LayerShellHandler for State {
    fn configure(
        &mut self,
        _: &Connection,
        _: &Queue,
        layer: &LayerSurface,
        configure: LayerSurfaceConfigure,
        _serial: u32,
    ) {
        if let Some(veil) = self.focus.veils.iter().find(|veil| veil.layer == *layer) {
            return veil.configured(configure.new_size);
        }
        match self.panes.values_mut().find(|pane| pane.layer() == layer) {
            Some(pane) => pane.configured(),
            None => self.gauge_configured(layer, configure.new_size),
        }
    }

    fn closed(&mut self, _: &Connection, _: &Queue, layer: &LayerSurface) {
        self.surface_closed(layer);
    }
}

/// The output is chosen before anything is drawn, so a surface's own events add nothing.
impl CompositorHandler for State {
    fn scale_factor_changed(&mut self, _: &Connection, _: &Queue, _: &WlSurface, _: i32) {}
    fn transform_changed(&mut self, _: &Connection, _: &Queue, _: &WlSurface, _: Transform) {}
    fn frame(&mut self, _: &Connection, _: &Queue, _: &WlSurface, _: u32) {}
    fn surface_enter(&mut self, _: &Connection, _: &Queue, _: &WlSurface, _: &WlOutput) {}
    fn surface_leave(&mut self, _: &Connection, _: &Queue, _: &WlSurface, _: &WlOutput) {}
}

impl ShmHandler for State {
    fn shm_state(&mut self) -> &mut Shm {
        &mut self.globals.shm
    }
}

impl ProvidesRegistryState for State {
    fn registry(&mut self) -> &mut RegistryState {
        &mut self.registry
    }

    registry_handlers![OutputState, SeatState];
}

impl<I: Proxy> Dispatch2<I, State> for Unheard {
    fn event(&self, _: &mut State, _: &I, _: I::Event, _: &Connection, _: &Queue) {}
}

delegate_registry!(State);
delegate_dispatch2!(State);
