//! One output: its scale, and the part of it that panels leave free.

use herald_render::Size;
use smithay_client_toolkit::output::OutputInfo;
use smithay_client_toolkit::reexports::client::protocol::wl_output::{Transform, WlOutput};
use smithay_client_toolkit::shell::WaylandSurface;
use smithay_client_toolkit::shell::wlr_layer::{Anchor, LayerSurface};

use super::state::Globals;
use crate::display::screen_id::Nameplate;
use crate::display::{Point, Screen, ScreenId};

/// Compositors give fractional scales in these steps.
const SCALE_STEPS: f64 = 120.0;

/// Lengths are in the compositor's logical units.
pub(super) struct Monitor {
    pub(super) output: WlOutput,
    pub(super) id: ScreenId,
    name: String,
    geometry: Geometry,
    /// Stretched between the panels and never shown, so that its size is the work area's.
    pub(super) gauge: LayerSurface,
    pub(super) work_size: Option<(i32, i32)>,
    /// What panels take from the left and the top, once that has been found out.
    pub(super) inset: Option<(i32, i32)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Geometry {
    position: (i32, i32),
    size: (i32, i32),
    /// Pixels per logical unit.
    scale: f64,
}

impl Monitor {
    /// `None` for an output that has no size.
    pub(super) fn new(globals: &Globals, output: WlOutput, info: &OutputInfo) -> Option<Self> {
        let geometry = Geometry::of(info, globals.viewporter.is_some())?;
        let gauge = globals.overlay("herald-gauge", &output);
        gauge.set_anchor(Anchor::all());
        gauge.commit();
        let name = info.description.clone().or(info.name.clone()).unwrap_or(info.model.clone());
        let id = ScreenId::default();
        Some(Self { output, id, name, geometry, gauge, work_size: None, inset: None })
    }

    pub(super) fn update(&mut self, globals: &Globals, info: &OutputInfo) {
        let geometry = Geometry::of(info, globals.viewporter.is_some());
        if let Some(geometry) = geometry.filter(|geometry| *geometry != self.geometry) {
            (self.geometry, self.inset) = (geometry, None);
        }
    }

    pub(super) fn distance_from_origin(&self) -> i32 {
        let (x, y) = self.geometry.position;
        x.abs() + y.abs()
    }

    pub(super) fn screen(&self) -> Option<Screen> {
        let (width, height) = self.work_size?;
        let (left, top) = self.inset.unwrap_or_default();
        let (x, y) = self.geometry.position;
        Some(Screen {
            id: self.id,
            name: self.name.clone(),
            origin: Point { x: self.to_pixels(x + left), y: self.to_pixels(y + top) },
            size: Size {
                width: self.to_pixels(width) as u32,
                height: self.to_pixels(height) as u32,
            },
            scale: self.geometry.scale as f32,
            translucent: true,
            theme: None,
            is_still: false,
        })
    }

    pub(super) fn scale(&self) -> f64 {
        self.geometry.scale
    }

    pub(super) fn to_pixels(&self, logical: impl Into<f64>) -> i32 {
        (logical.into() * self.scale()).round() as i32
    }

    pub(super) fn to_logical(&self, pixels: i32) -> i32 {
        (f64::from(pixels) / self.scale()).round() as i32
    }

    pub(super) fn work_width(&self) -> i32 {
        self.work_size.unwrap_or(self.geometry.size).0
    }

    /// The width and height that panels take in all.
    pub(super) fn reserved(&self) -> (i32, i32) {
        let (whole, free) = (self.geometry.size, self.work_size.unwrap_or(self.geometry.size));
        ((whole.0 - free.0).max(0), (whole.1 - free.1).max(0))
    }
}

impl Geometry {
    fn of(info: &OutputInfo, can_scale_fractionally: bool) -> Option<Self> {
        let (mut width, mut height) = info.modes.iter().find(|mode| mode.current)?.dimensions;
        if let Transform::_90 | Transform::_270 | Transform::Flipped90 | Transform::Flipped270 =
            info.transform
        {
            (width, height) = (height, width);
        }
        let whole_scale = info.scale_factor.max(1);
        let size = info.logical_size.unwrap_or((width / whole_scale, height / whole_scale));
        // Unlike a surface's preferred scale, this is known before the first frame is drawn.
        let scale = if can_scale_fractionally && width > 0 && size.0 > 0 {
            (f64::from(width) / f64::from(size.0) * SCALE_STEPS).round() / SCALE_STEPS
        } else {
            whole_scale.into()
        };
        Some(Self { position: info.logical_position.unwrap_or(info.location), size, scale })
    }
}

/// A description usually has the serial number, and often the connector, which is left out.
pub(super) fn nameplate(info: &OutputInfo) -> Nameplate {
    let connector = info.name.clone().unwrap_or_else(|| info.id.to_string());
    let description = info.description.as_deref().unwrap_or_default().replace(&connector, "");
    let identity = format!("{} {} {description}", info.make, info.model).into_bytes();
    Nameplate { identity, connector }
}
