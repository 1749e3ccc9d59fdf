//! An invisible surface over a monitor's windows, for as long as a pane has the keyboard.
//!
//! Where focus follows the mouse, as it does on sway, nudging the pointer off the banner would
//! send the rest of an answer to whatever lies beneath. As with an open menu, it takes a click.

use smithay_client_toolkit::reexports::client::protocol::wl_shm::Format;
use smithay_client_toolkit::reexports::protocols::wp::viewporter::client::wp_viewport::WpViewport;
use smithay_client_toolkit::shell::WaylandSurface;
use smithay_client_toolkit::shell::wlr_layer::{Anchor, Layer, LayerSurface};
use smithay_client_toolkit::shm::slot::Buffer;

use super::monitor::Monitor;
use super::state::{Globals, Unheard};

pub(super) struct Veil {
    pub(super) layer: LayerSurface,
    viewport: WpViewport,
    /// One clear pixel, stretched by the viewport.
    pixel: Buffer,
}

impl Veil {
    /// `None` where the compositor cannot stretch a buffer.
    pub(super) fn new(globals: &mut Globals, monitor: &Monitor) -> Option<Self> {
        let viewporter = globals.viewporter.as_ref()?;
        let (pixel, canvas) = globals.pool.create_buffer(1, 1, 4, Format::Argb8888).ok()?;
        canvas.fill(0);
        let layer = globals.surface_in(Layer::Top, "herald-veil", &monitor.output);
        let viewport = viewporter.get_viewport(layer.wl_surface(), &globals.queue, Unheard);
        layer.set_anchor(Anchor::all());
        layer.commit();
        Some(Self { layer, viewport, pixel })
    }

    pub(super) fn configured(&self, (width, height): (u32, u32)) {
        self.viewport.set_destination(width.max(1) as i32, height.max(1) as i32);
        // This fails only when the pixel is attached already.
        _ = self.pixel.attach_to(self.layer.wl_surface());
        self.layer.commit();
    }
}

impl Drop for Veil {
    fn drop(&mut self) {
        self.viewport.destroy();
    }
}
