//! The output that banners are on: its scale, and the part of it that panels leave free.

use herald_render::Size;
use smithay_client_toolkit::output::{OutputHandler, OutputInfo, OutputState};
use smithay_client_toolkit::reexports::client::Connection;
use smithay_client_toolkit::reexports::client::protocol::wl_output::{Transform, WlOutput};
use smithay_client_toolkit::shell::WaylandSurface;
use smithay_client_toolkit::shell::wlr_layer::{Anchor, LayerSurface};

use super::state::{Queue, State};
use crate::display::{Event, Point, Screen};

/// Compositors give fractional scales in these steps.
const SCALE_STEPS: f64 = 120.0;

/// Lengths are in the compositor's logical units.
pub(super) struct Monitor {
    pub(super) output: WlOutput,
    geometry: Geometry,
    /// Stretched between the panels and never shown, so that its size is the work area's.
    gauge: LayerSurface,
    work_size: Option<(i32, i32)>,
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
    pub(super) fn screen(&self) -> Option<Screen> {
        let (width, height) = self.work_size?;
        let (left, top) = self.inset.unwrap_or_default();
        let (x, y) = self.geometry.position;
        Some(Screen {
            origin: Point { x: self.to_pixels(x + left), y: self.to_pixels(y + top) },
            size: Size {
                width: self.to_pixels(width) as u32,
                height: self.to_pixels(height) as u32,
            },
            scale: self.geometry.scale as f32,
            translucent: true,
            theme: None,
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

impl State {
    pub(super) fn gauge_configured(&mut self, layer: &LayerSurface, (width, height): (u32, u32)) {
        let size = Some((width as i32, height as i32));
        if let Some(monitor) = &mut self.monitor
            && monitor.gauge == *layer
            && monitor.work_size != size
        {
            (monitor.work_size, monitor.inset) = (size, None);
            self.events.push(Event::ScreenChanged);
        }
    }

    /// Usually the output is going away. If even a new gauge is refused, only a change of outputs
    /// can help.
    pub(super) fn surface_closed(&mut self) {
        let was_accepted = self.monitor.as_ref().is_some_and(|it| it.work_size.is_some());
        self.leave_monitor();
        if was_accepted {
            self.choose_monitor(None);
        }
    }

    fn leave_monitor(&mut self) {
        self.lose_keyboard();
        self.panes.clear();
        self.monitor = None;
        self.events.extend([Event::PointerLeft, Event::ScreenChanged]);
    }

    /// Wayland has no primary output, so the one nearest the origin stands in.
    fn choose_monitor(&mut self, gone: Option<&WlOutput>) {
        let can_scale_fractionally = self.globals.viewporter.is_some();
        let best = (self.outputs.outputs())
            .filter(|output| Some(output) != gone)
            .filter_map(|output| {
                Some((Geometry::of(&self.outputs.info(&output)?, can_scale_fractionally)?, output))
            })
            .min_by_key(|(Geometry { position: (x, y), .. }, _)| x.abs() + y.abs());

        match (&mut self.monitor, best) {
            (Some(monitor), Some((geometry, output))) if monitor.output == output => {
                if monitor.geometry != geometry {
                    (monitor.geometry, monitor.inset) = (geometry, None);
                    self.events.push(Event::ScreenChanged);
                }
            }
            (_, best) => {
                self.leave_monitor();
                self.monitor = best.map(|(geometry, output)| {
                    let gauge = self.globals.overlay("herald-gauge", &output);
                    gauge.set_anchor(Anchor::all());
                    gauge.commit();
                    Monitor { output, geometry, gauge, work_size: None, inset: None }
                });
            }
        }
    }
}

impl OutputHandler for State {
    fn output_state(&mut self) -> &mut OutputState {
        &mut self.outputs
    }

    fn new_output(&mut self, _: &Connection, _: &Queue, _: WlOutput) {
        self.choose_monitor(None);
    }

    fn update_output(&mut self, _: &Connection, _: &Queue, _: WlOutput) {
        self.choose_monitor(None);
    }

    fn output_destroyed(&mut self, _: &Connection, _: &Queue, output: WlOutput) {
        self.choose_monitor(Some(&output));
    }
}
