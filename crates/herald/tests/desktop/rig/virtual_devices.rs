//! A mouse, and keyboards with real layouts, for a compositor that has none.

use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

use wayland_client::globals::{GlobalList, GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_keyboard::{KeyState, KeymapFormat};
use wayland_client::protocol::wl_pointer::{Axis, ButtonState};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, delegate_noop};
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::{
    zwp_virtual_keyboard_manager_v1::ZwpVirtualKeyboardManagerV1 as KeyboardManager,
    zwp_virtual_keyboard_v1::ZwpVirtualKeyboardV1 as KeyboardDevice,
};
use wayland_protocols_wlr::virtual_pointer::v1::client::{
    zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1 as PointerManager,
    zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1 as PointerDevice,
};

use crate::support::eventually;

const LEFT_BUTTON: u32 = 0x110;

pub(crate) struct VirtualDevices {
    connection: Connection,
    globals: GlobalList,
    queue: EventQueue<Deaf>,
    pointer: PointerDevice,
}

pub(crate) struct Keyboard {
    connection: Connection,
    device: KeyboardDevice,
}

impl VirtualDevices {
    pub(super) fn connect(socket: &Path) -> Self {
        let socket = eventually("the compositor's socket", || UnixStream::connect(socket).ok());
        let connection = Connection::from_socket(socket).unwrap();
        let (globals, queue) = registry_queue_init(&connection).unwrap();
        let manager: PointerManager = globals.bind(&queue.handle(), 1..=1, ()).unwrap();
        let pointer = manager.create_virtual_pointer(None, &queue.handle(), ());
        connection.roundtrip().unwrap();
        Self { connection, globals, queue, pointer }
    }

    pub(super) fn move_pointer(&self, [x, y]: [u32; 2], [width, height]: [u32; 2]) {
        self.pointer.motion_absolute(0, x, y, width, height);
        self.finish_frame();
    }

    pub(super) fn click(&self) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.pointer.button(0, LEFT_BUTTON, state);
            self.finish_frame();
        }
    }

    pub(super) fn scroll(&self, notches: i32) {
        self.pointer.axis_discrete(0, Axis::VerticalScroll, f64::from(notches) * 15.0, notches);
        self.finish_frame();
    }

    /// `layouts` is in XKB's notation, such as `de+ru:2`.
    pub(crate) fn plug_in_keyboard(&self, layouts: &str) -> Keyboard {
        let keymap = format!(
            r#"xkb_keymap {{
                xkb_keycodes {{ include "evdev" }};
                xkb_types {{ include "complete" }};
                xkb_compat {{ include "complete" }};
                xkb_symbols {{ include "pc+{layouts}" }};
            }};{}"#,
            '\0'
        );
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(keymap.as_bytes()).unwrap();

        let queue = self.queue.handle();
        let seat: WlSeat = self.globals.bind(&queue, 1..=1, ()).unwrap();
        let manager: KeyboardManager = self.globals.bind(&queue, 1..=1, ()).unwrap();
        let device = manager.create_virtual_keyboard(&seat, &queue, ());
        device.keymap(KeymapFormat::XkbV1.into(), file.as_fd(), keymap.len() as u32);
        Keyboard { connection: self.connection.clone(), device }
    }

    fn finish_frame(&self) {
        self.pointer.frame();
        self.connection.roundtrip().unwrap();
    }
}

impl Keyboard {
    pub(crate) fn press(&self, layout: u32, modifiers: u32, evdev_code: u32) {
        self.device.modifiers(modifiers, 0, 0, layout);
        self.device.key(0, evdev_code, KeyState::Pressed.into());
        self.device.key(0, evdev_code, KeyState::Released.into());
        self.connection.roundtrip().unwrap();
    }
}

struct Deaf;

impl Dispatch<WlRegistry, GlobalListContents> for Deaf {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Deaf: ignore WlSeat);
delegate_noop!(Deaf: KeyboardManager);
delegate_noop!(Deaf: KeyboardDevice);
delegate_noop!(Deaf: PointerManager);
delegate_noop!(Deaf: PointerDevice);
