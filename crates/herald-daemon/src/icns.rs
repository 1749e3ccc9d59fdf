//! The icon files of macOS, which hold a picture at several sizes.

use std::fs;
use std::path::PathBuf;

use crate::pictures::data_uri;

/// The sizes that may be a PNG, best first: 128, 256, 512, 64 and 1,024 pixels.
const KINDS: [&[u8; 4]; 7] = [b"ic07", b"ic13", b"ic08", b"ic14", b"ic09", b"ic12", b"ic10"];
/// Of the file and of each part: its kind, and its length with this header.
const HEADER: usize = 8;

/// An installed application's icon as the source of a picture. Blocks.
pub(crate) fn source_of(icon: PathBuf) -> Option<String> {
    if icon.extension().is_none_or(|it| it != "icns") {
        return icon.into_os_string().into_string().ok();
    }
    let file = fs::read(icon).ok()?;
    png_in(&file).map(data_uri)
}

fn png_in(file: &[u8]) -> Option<&[u8]> {
    let mut rest = file.get(HEADER..)?;
    let parts = std::iter::from_fn(|| {
        let length = u32::from_be_bytes(*rest.get(4..)?.first_chunk()?);
        let part = rest.split_off(..length as usize)?;
        Some((part.first_chunk::<4>()?, part.get(HEADER..)?))
    });
    let ranked = parts
        .filter(|(_, picture)| picture.starts_with(b"\x89PNG"))
        .filter_map(|(kind, png)| Some((KINDS.iter().position(|it| *it == kind)?, png)));
    ranked.min().map(|(_, png)| png)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn part(kind: &str, contents: &[u8]) -> Vec<u8> {
        [kind.as_bytes(), &((contents.len() + HEADER) as u32).to_be_bytes(), contents].concat()
    }

    #[test]
    fn the_best_png_is_taken_and_a_damaged_file_has_none() {
        let parts = [
            part("ic10", b"\x89PNG huge"),
            part("ic07", b"JPEG 2000"),
            part("ic08", b"\x89PNG fine"),
        ];
        let file = part("icns", &parts.concat());
        assert_eq!(png_in(&file).unwrap(), b"\x89PNG fine");
        assert_eq!(png_in(&file[..20]), None);
        assert_eq!(png_in(&part("icns", b"ic07\0\0\0\0\x89PNG")), None);
    }
}
