//! The primary monitor's work area, scale and theme, and whether a compositor runs.

use herald_api::Frame;
use herald_render::{Size, Theme};
use x11rb::protocol::Event;
use x11rb::protocol::randr::{ConnectionExt as _, NotifyMask};
use x11rb::protocol::xfixes::{ConnectionExt as _, SelectionEventMask};
use x11rb::protocol::xproto::{AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask};
use x11rb::resource_manager::Database;

use super::server::Server;
use super::xsettings;
use crate::appearance::theme_named;
use crate::display::{Point, Result, Screen};

const DPI_AT_SCALE_ONE: f32 = 96.0;

/// What the root window always reports.
pub(super) fn root_events() -> EventMask {
    EventMask::PROPERTY_CHANGE | EventMask::STRUCTURE_NOTIFY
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

pub(super) fn read(server: &Server) -> Result<Screen> {
    let monitor = primary_monitor(server)?;
    let area = work_area(server)?.and_then(|area| intersection(area, monitor)).unwrap_or(monitor);
    let has_compositor = server.selection_owner(server.compositor_selection)?.is_some();
    Ok(Screen {
        origin: Point { x: area.x, y: area.y },
        size: Size { width: area.width, height: area.height },
        scale: scale(server)?,
        translucent: server.depth == 32 && (has_compositor || server.is_xwayland),
        theme: theme(server)?,
    })
}

fn primary_monitor(server: &Server) -> Result<Frame> {
    if server.has.monitors {
        let monitors = server.connection.randr_get_monitors(server.root, true)?.reply()?.monitors;
        if let Some(monitor) = monitors.iter().find(|monitor| monitor.primary).or(monitors.first())
        {
            let (width, height) = (monitor.width.into(), monitor.height.into());
            return Ok(Frame::new(monitor.x.into(), monitor.y.into(), width, height));
        }
    }
    let root = server.connection.get_geometry(server.root)?.reply()?;
    Ok(Frame::new(0, 0, root.width.into(), root.height.into()))
}

/// The current desktop less its panels, across all monitors.
fn work_area(server: &Server) -> Result<Option<Frame>> {
    let numbers = |name| -> Result<Vec<u32>> {
        let bytes = server.property(server.root, name)?;
        Ok(bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect())
    };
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

fn theme(server: &Server) -> Result<Option<Theme>> {
    let Some(manager) = server.selection_owner(server.settings_selection)? else { return Ok(None) };
    let attributes = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
    server.connection.change_window_attributes(manager, &attributes)?;
    let settings = server.property(manager, server.atoms._XSETTINGS_SETTINGS)?;
    Ok(xsettings::text(&settings, "Net/ThemeName").map(theme_named))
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
