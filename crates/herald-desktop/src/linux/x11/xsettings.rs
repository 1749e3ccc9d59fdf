//! Reads the XSETTINGS property, in which X11 desktops publish their preferences.

const INTEGER: u8 = 0;
const TEXT: u8 = 1;
const COLOR: u8 = 2;

/// The text setting with this name. `None` if it is absent or the property is malformed.
pub(super) fn text<'a>(property: &'a [u8], wanted: &str) -> Option<&'a str> {
    str::from_utf8(find(property, TEXT, wanted)?.rest).ok()
}

pub(super) fn integer(property: &[u8], wanted: &str) -> Option<usize> {
    find(property, INTEGER, wanted)?.number(4)
}

fn find<'a>(property: &'a [u8], wanted_kind: u8, wanted: &str) -> Option<Reader<'a>> {
    let mut reader = Reader { rest: property, is_big_endian: *property.first()? != 0 };
    let _byte_order_and_serial = reader.bytes(8)?;
    for _ in 0..reader.number(4)? {
        let kind = reader.bytes(2)?[0];
        let name = reader.counted(2)?;
        let _serial = reader.bytes(4)?;
        let value = match kind {
            INTEGER => reader.bytes(4)?,
            TEXT => reader.counted(4)?,
            COLOR => reader.bytes(8)?,
            _ => return None,
        };
        if kind == wanted_kind && name == wanted.as_bytes() {
            return Some(Reader { rest: value, ..reader });
        }
    }
    None
}

struct Reader<'a> {
    rest: &'a [u8],
    is_big_endian: bool,
}

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }

    fn number(&mut self, size: usize) -> Option<usize> {
        let bytes = self.bytes(size)?.iter();
        let append = |number, &byte| number << 8 | usize::from(byte);
        Some(if self.is_big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    }

    /// A length of `size` bytes, that many bytes, and padding to a multiple of four.
    fn counted(&mut self, size: usize) -> Option<&'a [u8]> {
        let length = self.number(size)?;
        self.bytes(length.checked_next_multiple_of(4)?)?.get(..length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SETTINGS: &[u8] = b"\0\0\0\0\x07\0\0\0\x02\0\0\0\
        \0\0\x07\0Xft/DPI\0\0\0\0\0\0\x80\x01\0\
        \x01\0\x0d\0Net/ThemeName\0\0\0\0\0\0\0\x09\0\0\0Yaru-dark\0\0\0";

    #[test]
    fn finds_a_setting_among_others() {
        assert_eq!(text(SETTINGS, "Net/ThemeName"), Some("Yaru-dark"));
        assert_eq!(text(SETTINGS, "Xft/DPI"), None);
        assert_eq!(integer(SETTINGS, "Xft/DPI"), Some(96 * 1024));
    }

    #[test]
    fn a_truncated_property_has_no_settings() {
        for length in 0..SETTINGS.len() {
            assert_eq!(text(&SETTINGS[..length], "Net/ThemeName"), None);
        }
    }
}
