//! Reads the properties of any window. One that is missing, or whose window is, is empty.

use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, Window};
use x11rb::rust_connection::RustConnection;

use crate::display::Result;

const MOST_WORDS: u32 = 1 << 18;

pub(crate) fn bytes(connection: &RustConnection, window: Window, name: Atom) -> Result<Vec<u8>> {
    let request = connection.get_property(false, window, name, AtomEnum::ANY, 0, MOST_WORDS)?;
    Ok(request.reply_unchecked()?.map(|reply| reply.value).unwrap_or_default())
}

pub(crate) fn numbers(connection: &RustConnection, window: Window, name: Atom) -> Result<Vec<u32>> {
    let bytes = bytes(connection, window, name)?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect())
}
