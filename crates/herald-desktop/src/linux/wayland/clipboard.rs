//! Text to and from the seat's selection.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use smithay_client_toolkit::data_device_manager::data_device::{DataDevice, DataDeviceHandler};
use smithay_client_toolkit::data_device_manager::data_offer::{DataOfferHandler, DragOffer};
use smithay_client_toolkit::data_device_manager::data_source::{
    CopyPasteSource, DataSourceHandler,
};
use smithay_client_toolkit::data_device_manager::{DataDeviceManagerState, ReadPipe, WritePipe};
use smithay_client_toolkit::reexports::client::Connection;
use smithay_client_toolkit::reexports::client::globals::GlobalList;
use smithay_client_toolkit::reexports::client::protocol::wl_data_device::WlDataDevice;
use smithay_client_toolkit::reexports::client::protocol::wl_data_device_manager::DndAction;
use smithay_client_toolkit::reexports::client::protocol::wl_data_source::WlDataSource;
use smithay_client_toolkit::reexports::client::protocol::wl_seat::WlSeat;
use smithay_client_toolkit::reexports::client::protocol::wl_surface::WlSurface;

use super::state::{Queue, State};
use crate::mailbox::Waker;
use crate::platform::LONGEST_PASTE;

/// Best first.
const TEXT_TYPES: [&str; 3] = ["text/plain;charset=utf-8", "UTF8_STRING", "text/plain"];

pub(super) struct Clipboard {
    manager: Option<DataDeviceManagerState>,
    device: Option<DataDevice>,
    offered: Option<(CopyPasteSource, String)>,
    arriving: Option<Receiver<String>>,
}

impl Clipboard {
    pub(super) fn bind(globals: &GlobalList, queue: &Queue) -> Self {
        let manager = DataDeviceManagerState::bind(globals, queue).ok();
        Self { manager, device: None, offered: None, arriving: None }
    }

    pub(super) fn attach(&mut self, seat: &WlSeat, queue: &Queue) {
        if let (Some(manager), None) = (&self.manager, &self.device) {
            self.device = Some(manager.get_data_device(queue, seat));
        }
    }

    pub(super) fn offer(&mut self, queue: &Queue, text: String, serial: u32) {
        if let (Some(manager), Some(device)) = (&self.manager, &self.device) {
            let source = manager.create_copy_paste_source(queue, TEXT_TYPES);
            source.set_selection(device, serial);
            self.offered = Some((source, text));
        }
    }

    /// Reads the selection on a thread, as its owner may be slow, or may be Herald itself.
    pub(super) fn request(&mut self, wake: Waker) {
        let Some(pipe) = self.open_selection() else { return };
        let (sender, receiver) = mpsc::channel();
        let reader = thread::Builder::new().name("paste".into()).spawn(move || {
            let mut text = Vec::new();
            if pipe.take(LONGEST_PASTE as u64).read_to_end(&mut text).is_ok() {
                _ = sender.send(String::from_utf8_lossy(&text).into_owned());
                wake();
            }
        });
        self.arriving = reader.is_ok().then_some(receiver);
    }

    /// The text that was requested, once it has arrived.
    pub(super) fn pasted(&self) -> Option<String> {
        self.arriving.as_ref()?.try_recv().ok()
    }

    fn open_selection(&self) -> Option<ReadPipe> {
        let offer = self.device.as_ref()?.data().selection_offer()?;
        let text_type = offer.with_mime_types(|offered| {
            TEXT_TYPES.into_iter().find(|wanted| offered.iter().any(|it| it == wanted))
        })?;
        offer.receive(text_type.to_owned()).ok()
    }
}

impl DataSourceHandler for State {
    fn send_request(
        &mut self,
        _: &Connection,
        _: &Queue,
        _: &WlDataSource,
        _: String,
        mut pipe: WritePipe,
    ) {
        // A reply's worth of text fits in the pipe, so this does not wait for the reader.
        if let Some((_, text)) = &self.clipboard.offered
            && let Err(error) = pipe.write_all(text.as_bytes())
        {
            tracing::debug!(%error, "a program did not take the copied text");
        }
    }

    fn cancelled(&mut self, _: &Connection, _: &Queue, source: &WlDataSource) {
        self.clipboard.offered.take_if(|(offered, _)| offered.inner() == source);
    }

    fn accept_mime(&mut self, _: &Connection, _: &Queue, _: &WlDataSource, _: Option<String>) {}
    fn dnd_dropped(&mut self, _: &Connection, _: &Queue, _: &WlDataSource) {}
    fn dnd_finished(&mut self, _: &Connection, _: &Queue, _: &WlDataSource) {}
    fn action(&mut self, _: &Connection, _: &Queue, _: &WlDataSource, _: DndAction) {}
}

/// Banners take no drops, and the selection is looked at only on a paste.
impl DataDeviceHandler for State {
    fn enter(
        &mut self,
        _: &Connection,
        _: &Queue,
        _: &WlDataDevice,
        _: f64,
        _: f64,
        _: &WlSurface,
    ) {
    }
    fn leave(&mut self, _: &Connection, _: &Queue, _: &WlDataDevice) {}
    fn motion(&mut self, _: &Connection, _: &Queue, _: &WlDataDevice, _: f64, _: f64) {}
    fn selection(&mut self, _: &Connection, _: &Queue, _: &WlDataDevice) {}
    fn drop_performed(&mut self, _: &Connection, _: &Queue, _: &WlDataDevice) {}
}

impl DataOfferHandler for State {
    fn source_actions(&mut self, _: &Connection, _: &Queue, _: &mut DragOffer, _: DndAction) {}
    fn selected_action(&mut self, _: &Connection, _: &Queue, _: &mut DragOffer, _: DndAction) {}
}
