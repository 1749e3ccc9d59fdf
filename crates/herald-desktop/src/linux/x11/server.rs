//! The connection, and the facts about the server that never change.

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::randr::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    self, Atom, Colormap, ColormapAlloc, ConnectionExt, CreateWindowAux, ImageOrder, VisualClass,
    Visualid, Window, WindowClass,
};
use x11rb::protocol::{shape, xfixes, xinput, xkb};
use x11rb::rust_connection::RustConnection;

use super::property;
use crate::display::Result;

x11rb::atom_manager! {
    pub(super) Atoms: AtomsCookie {
        CLIPBOARD,
        EDID,
        TARGETS,
        UTF8_STRING,
        _NET_CLIENT_LIST_STACKING,
        _NET_CURRENT_DESKTOP,
        _NET_WM_NAME,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_NOTIFICATION,
        _NET_WORKAREA,
        _XSETTINGS_SETTINGS,
    }
}

pub(super) struct Server {
    pub(super) connection: RustConnection,
    pub(super) screen_number: usize,
    pub(super) root: Window,
    /// Never shown. It owns the clipboard, which must outlast the banner that was copied from.
    pub(super) helper: Window,
    pub(super) atoms: Atoms,
    /// Owned by the compositor, while one runs.
    pub(super) compositor_selection: Atom,
    /// Owned by the XSETTINGS manager, while one runs.
    pub(super) settings_selection: Atom,
    /// 32 with an alpha channel, else 24.
    pub(super) depth: u8,
    pub(super) visual: Visualid,
    pub(super) colormap: Colormap,
    pub(super) is_big_endian: bool,
    pub(super) is_xwayland: bool,
    pub(super) has: Extensions,
}

/// The extensions that Herald can do without.
pub(super) struct Extensions {
    pub(super) monitors: bool,
    pub(super) shape: bool,
    pub(super) xfixes: bool,
    pub(super) raw_input: bool,
}

impl Server {
    pub(super) fn connect(address: &str) -> Result<Self> {
        let (connection, screen_number) = RustConnection::connect(Some(address))?;
        connection.prefetch_maximum_request_bytes();
        let atoms = Atoms::new(&connection)?.reply()?;
        let selection = |prefix| -> Result<Atom> {
            let name = format!("{prefix}{screen_number}");
            Ok(connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
        };

        let screen = &connection.setup().roots[screen_number];
        let root = screen.root;
        let (depth, visual) = true_color_visual(screen).ok_or("the screen has no 24-bit colour")?;
        let colormap = connection.generate_id()?;
        connection.create_colormap(ColormapAlloc::NONE, colormap, root, visual)?;
        let helper = connection.generate_id()?;
        let (class, attributes) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
        connection.create_window(0, helper, root, 0, 0, 1, 1, 0, class, 0, &attributes)?;

        xkb::use_extension(&connection, 1, 0)?.reply()?;
        let has = Extensions::negotiate(&connection)?;
        Ok(Self {
            compositor_selection: selection("_NET_WM_CM_S")?,
            settings_selection: selection("_XSETTINGS_S")?,
            is_big_endian: connection.setup().image_byte_order == ImageOrder::MSB_FIRST,
            is_xwayland: is_xwayland(&connection, root, &has)?,
            connection,
            screen_number,
            root,
            helper,
            atoms,
            depth,
            visual,
            colormap,
            has,
        })
    }

    /// A property's bytes; none if it or its window is missing.
    pub(super) fn property(&self, window: Window, name: impl Into<Atom>) -> Result<Vec<u8>> {
        property::bytes(&self.connection, window, name.into())
    }

    pub(super) fn selection_owner(&self, selection: Atom) -> Result<Option<Window>> {
        let owner = self.connection.get_selection_owner(selection)?.reply()?.owner;
        Ok((owner != x11rb::NONE).then_some(owner))
    }
}

impl Extensions {
    fn negotiate(connection: &RustConnection) -> Result<Self> {
        let offers = |name| connection.extension_information(name).map(|info| info.is_some());
        Ok(Self {
            monitors: offers(randr::X11_EXTENSION_NAME)? && {
                let version = connection.randr_query_version(1, 5)?.reply()?;
                (version.major_version, version.minor_version) >= (1, 5)
            },
            shape: offers(shape::X11_EXTENSION_NAME)?,
            xfixes: offers(xfixes::X11_EXTENSION_NAME)?
                && xfixes::query_version(connection, 1, 0)?.reply().is_ok(),
            raw_input: offers(xinput::X11_EXTENSION_NAME)?
                && xinput::xi_query_version(connection, 2, 1)?.reply().is_ok(),
        })
    }
}

/// Alpha is chosen even with no compositor, so that windows can stay when one starts.
fn true_color_visual(screen: &xproto::Screen) -> Option<(u8, Visualid)> {
    [32, 24].into_iter().find_map(|depth| {
        let visuals = &screen.allowed_depths.iter().find(|allowed| allowed.depth == depth)?.visuals;
        let visual = visuals.iter().find(|visual| {
            visual.class == VisualClass::TRUE_COLOR && visual.red_mask == 0x00ff_0000
        })?;
        Some((depth, visual.visual_id))
    })
}

fn is_xwayland(connection: &RustConnection, root: Window, has: &Extensions) -> Result<bool> {
    if connection.extension_information("XWAYLAND")?.is_some() {
        return Ok(true);
    }
    // Before version 23 it gave itself away only by the names of its monitors.
    if has.monitors
        && let Some(monitor) = connection.randr_get_monitors(root, true)?.reply()?.monitors.first()
    {
        return Ok(connection.get_atom_name(monitor.name)?.reply()?.name.starts_with(b"XWAYLAND"));
    }
    Ok(false)
}
