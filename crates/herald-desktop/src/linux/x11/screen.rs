//! Each monitor's work area, the scale and theme that they share, and whether a compositor runs.

use herald_api::Frame;
use herald_render::Size;
use x11rb::protocol::Event;
use x11rb::protocol::randr::{ConnectionExt as _, MonitorInfo, NotifyMask};
use x11rb::protocol::xfixes::{ConnectionExt as _, SelectionEventMask};
use x11rb::protocol::xproto::{AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask};
use x11rb::resource_manager::Database;

use super::server::Server;
use super::{property, xsettings};
use crate::appearance::theme_named;
use crate::display::screen_id::Nameplate;
use crate::display::{Point, Result, Screen};

const DPI_AT_SCALE_ONE: f32 = 96.0;

/// What the root window always reports.
pub(super) fn root_events() -> EventMask {
    // The root hears of the focus when a locker grabs the keyboard, but not as windows take turns.
    EventMask::PROPERTY_CHANGE | EventMask::STRUCTURE_NOTIFY | EventMask::FOCUS_CHANGE
}

/// Asks for the events that [`is_changed_by`] looks for.
pub(super) fn watch(server: &Server) -> Result<()> {
    let Server { connection, root, .. } = server;
    let attributes = ChangeWindowAttributesAux::new().event_mask(root_events());
    connection.change_window_attributes(*root, &attributes)?;
    if server.has.monitors {
        let changes =
            NotifyMask::SCREEN_CHANGE | NotifyMask::CRTC_CHANGE | NotifyMask::OUTPUT_CHANGE;
        connection.randr_select_input(*root, changes)?;
    }
    if server.has.xfixes {
        let changes = SelectionEventMask::SET_SELECTION_OWNER
            | SelectionEventMask::SELECTION_WINDOW_DESTROY
            | SelectionEventMask::SELECTION_CLIENT_CLOSE;
        for selection in [server.compositor_selection, server.settings_selection] {
            connection.xfixes_select_selection_input(server.helper, selection, changes)?;
        }
    }
    Ok(())
}

pub(super) fn is_changed_by(server: &Server, event: &Event) -> bool {
    let atoms = &server.atoms;
    let properties = [
        atoms._NET_WORKAREA,
        atoms._NET_CURRENT_DESKTOP,
        atoms._XSETTINGS_SETTINGS,
        AtomEnum::RESOURCE_MANAGER.into(),
    ];
    match event {
        Event::PropertyNotify(change) => properties.contains(&change.atom),
        Event::ConfigureNotify(change) => change.window == server.root,
        Event::RandrScreenChangeNotify(_)
        | Event::RandrNotify(_)
        | Event::XfixesSelectionNotify(_) => true,
        _ => false,
    }
}

/// The primary one first.
pub(super) fn read(server: &Server) -> Result<Vec<Screen>> {
    let (monitors, work_area) = (monitors(server)?, work_area(server)?);
    let (scale, settings) = (scale(server)?, settings(server)?);
    let theme = xsettings::text(&settings, "Net/ThemeName").map(theme_named);
    let is_still = xsettings::integer(&settings, "Gtk/EnableAnimations") == Some(0);
    let has_compositor = server.selection_owner(server.compositor_selection)?.is_some();
    let screen = |(nameplate, whole): &(Nameplate, Frame)| {
        let area = work_area.and_then(|area| intersection(area, *whole)).unwrap_or(*whole);
        Screen {
            id: nameplate.id_among(monitors.iter().map(|(nameplate, _)| nameplate)),
            name: nameplate.connector.clone(),
            origin: Point { x: area.x, y: area.y },
            size: Size { width: area.width, height: area.height },
            scale,
            translucent: server.depth == 32 && (has_compositor || server.is_xwayland),
            theme,
            is_still,
        }
    };
    Ok(monitors.iter().map(screen).collect())
}

fn monitors(server: &Server) -> Result<Vec<(Nameplate, Frame)>> {
    let mut monitors = Vec::new();
    if server.has.monitors {
        let mut all = server.connection.randr_get_monitors(server.root, true)?.reply()?.monitors;
        all.sort_by_key(|monitor| !monitor.primary);
        for monitor @ &MonitorInfo { x, y, width, height, .. } in &all {
            let frame = Frame::new(x.into(), y.into(), width.into(), height.into());
            // A mirror shows the other monitor's banners already, and its own would cover them.
            if monitors.iter().all(|&(_, other)| intersection(frame, other).is_none()) {
                monitors.push((nameplate(server, monitor)?, frame));
            }
        }
    }
    if monitors.is_empty() {
        let root = server.connection.get_geometry(server.root)?.reply()?;
        let nameplate = Nameplate { identity: Vec::new(), connector: "screen".to_owned() };
        monitors.push((nameplate, Frame::new(0, 0, root.width.into(), root.height.into())));
    }
    Ok(monitors)
}

fn nameplate(
    Server { connection, atoms, .. }: &Server,
    monitor: &MonitorInfo,
) -> Result<Nameplate> {
    /// The bytes of an EDID that give its maker, product code, serial number and date.
    const IDENTITY: std::ops::Range<usize> = 8..18;
    let mut edid = Vec::new();
    if let Some(&output) = monitor.outputs.first() {
        let request = connection.randr_get_output_property(
            output,
            atoms.EDID,
            AtomEnum::ANY,
            0,
            32,
            false,
            false,
        )?;
        edid = request.reply_unchecked()?.map(|reply| reply.data).unwrap_or_default();
    }
    let name = connection.get_atom_name(monitor.name)?.reply()?.name;
    Ok(Nameplate {
        identity: edid.get(IDENTITY).unwrap_or_default().to_vec(),
        connector: String::from_utf8_lossy(&name).into_owned(),
    })
}

/// The current desktop less its panels, across all monitors.
fn work_area(server: &Server) -> Result<Option<Frame>> {
    let numbers = |name| property::numbers(&server.connection, server.root, name);
    let desktop = numbers(server.atoms._NET_CURRENT_DESKTOP)?.first().copied().unwrap_or(0);
    let areas = numbers(server.atoms._NET_WORKAREA)?;
    let areas = areas.as_chunks().0;
    let area = areas.get(desktop as usize).or(areas.first());
    Ok(area.map(|&[x, y, width, height]| Frame::new(x as i32, y as i32, width, height)))
}

fn intersection(a: Frame, b: Frame) -> Option<Frame> {
    let overlap = |a_start: i32, a_length, b_start: i32, b_length| {
        let start = a_start.max(b_start);
        let end = a_start
            .saturating_add_unsigned(a_length)
            .min(b_start.saturating_add_unsigned(b_length));
        (start < end).then(|| (start, end.abs_diff(start)))
    };
    let (x, width) = overlap(a.x, a.width, b.x, b.width)?;
    let (y, height) = overlap(a.y, a.height, b.y, b.height)?;
    Some(Frame::new(x, y, width, height))
}

fn scale(server: &Server) -> Result<f32> {
    let resources =
        Database::new_from_data(&server.property(server.root, AtomEnum::RESOURCE_MANAGER)?);
    let dpi = resources.get_value::<f32>("Xft.dpi", "").ok().flatten();
    Ok(dpi.filter(|&dpi| dpi > 0.0).map_or(1.0, |dpi| dpi / DPI_AT_SCALE_ONE))
}

/// The XSETTINGS property, which is watched from now on. Empty if no program manages it.
fn settings(server: &Server) -> Result<Vec<u8>> {
    let Some(manager) = server.selection_owner(server.settings_selection)? else {
        return Ok(Vec::new());
    };
    let attributes = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
    server.connection.change_window_attributes(manager, &attributes)?;
    server.property(manager, server.atoms._XSETTINGS_SETTINGS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_work_area_is_cut_to_the_monitor() {
        let (both, right) = (Frame::new(0, 30, 3000, 970), Frame::new(2000, 0, 1000, 800));
        assert_eq!(intersection(both, right), Some(Frame::new(2000, 30, 1000, 770)));
        assert_eq!(intersection(Frame::new(0, 0, 2000, 1000), right), None);
    }
}
