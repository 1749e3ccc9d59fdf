//! The text that each token stands for.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use super::Error;

/// Higher tokens steer the model and have no text.
pub(super) const TEXT_TOKENS: usize = 50_257;

/// Bytes rather than text, since one character can span several tokens.
pub(super) struct Vocabulary(Vec<Vec<u8>>);

impl Vocabulary {
    pub(super) fn load(file: &Path) -> Result<Self, Error> {
        let json = fs::read(file).map_err(|cause| Error::load(file, cause))?;
        let tokens: HashMap<String, usize> =
            serde_json::from_slice(&json).map_err(|cause| Error::load(file, cause))?;
        let bytes = bytes_by_stand_in();
        let mut pieces = vec![None; TEXT_TOKENS];
        for (spelling, token) in tokens {
            if let Some(piece) = pieces.get_mut(token) {
                *piece = spelling.chars().map(|stand_in| bytes.get(&stand_in).copied()).collect();
            }
        }
        let pieces = pieces.into_iter().collect::<Option<_>>();
        pieces.map(Self).ok_or_else(|| Error::load(file, "some tokens are missing"))
    }

    pub(super) fn token(&self, text: &str) -> Option<usize> {
        self.0.iter().position(|piece| piece == text.as_bytes())
    }

    pub(super) fn text(&self, tokens: &[usize]) -> String {
        let pieces = tokens.iter().filter_map(|&token| self.0.get(token));
        String::from_utf8_lossy(&pieces.flatten().copied().collect::<Vec<_>>()).into_owned()
    }
}

/// The file writes a printable byte as itself, and the others, in order, from U+0100 up.
fn bytes_by_stand_in() -> HashMap<char, u8> {
    let (printable, others): (Vec<u8>, Vec<u8>) =
        (0..=u8::MAX).partition(|byte| matches!(byte, b'!'..=b'~' | 0xa1..=0xac | 0xae..));
    let printable = printable.into_iter().map(|byte| (char::from(byte), byte));
    printable.chain(('\u{100}'..).zip(others)).collect()
}
