//! Text to and from the `CLIPBOARD` selection.

use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent,
    SelectionRequestEvent,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::server::Server;
use crate::display::Result;
use crate::platform::LONGEST_PASTE;

/// The text that was last copied from a banner.
#[derive(Default)]
pub(super) struct Clipboard(String);

impl Clipboard {
    pub(super) fn offer(&mut self, server: &Server, text: String) -> Result<()> {
        self.0 = text;
        server.connection.set_selection_owner(
            server.helper,
            server.atoms.CLIPBOARD,
            CURRENT_TIME,
        )?;
        Ok(())
    }

    /// Answers a program that is pasting.
    pub(super) fn serve(&self, server: &Server, request: &SelectionRequestEvent) -> Result<()> {
        let Server { connection, atoms, .. } = server;
        let &SelectionRequestEvent { requestor, selection, target, time, mut property, .. } =
            request;
        if target == atoms.TARGETS {
            let targets = [atoms.TARGETS, atoms.UTF8_STRING];
            let kind = AtomEnum::ATOM;
            connection.change_property32(PropMode::REPLACE, requestor, property, kind, &targets)?;
        } else if target == atoms.UTF8_STRING {
            let text = self.0.as_bytes();
            connection.change_property8(PropMode::REPLACE, requestor, property, target, text)?;
        } else {
            property = NONE;
        }
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time,
            requestor,
            selection,
            target,
            property,
        };
        connection.send_event(false, requestor, EventMask::NO_EVENT, answer)?;
        Ok(())
    }
}

/// Asks the owner for its text, which [`receive`] collects.
pub(super) fn request(server: &Server) -> Result<()> {
    let (clipboard, text) = (server.atoms.CLIPBOARD, server.atoms.UTF8_STRING);
    server.connection.convert_selection(server.helper, clipboard, text, clipboard, CURRENT_TIME)?;
    Ok(())
}

/// `None` unless the owner sent text in one piece; only far more than a reply comes in several.
pub(super) fn receive(server: &Server, answer: &SelectionNotifyEvent) -> Result<Option<String>> {
    if answer.property == NONE {
        return Ok(None);
    }
    let (text, words) = (server.atoms.UTF8_STRING, (LONGEST_PASTE / 4) as u32);
    let request =
        server.connection.get_property(true, server.helper, answer.property, text, 0, words);
    let reply = request?.reply_unchecked()?.filter(|reply| reply.type_ == text);
    Ok(reply.map(|reply| String::from_utf8_lossy(&reply.value).into_owned()))
}
