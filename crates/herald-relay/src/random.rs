//! Secrets, ids, and the codes that people type.

use herald_api::Time;
use herald_api::relay::{HexId, SECRET};

pub(crate) fn new_secret() -> String {
    random_hex(SECRET.digits)
}

pub(crate) fn new_id(form: HexId) -> String {
    format!("{}{}", form.prefix, random_hex(form.digits))
}

/// An id that sorts by time, so that each commit touches the same few pages of an index.
pub(crate) fn new_ordered_id(prefix: &str, now: Time) -> String {
    format!("{prefix}{:011x}{}", now.epoch_millis() & 0xfff_ffff_ffff, random_hex(13))
}

/// Eight characters as `XXXX-XXXX`.
pub(crate) fn random_code(alphabet: &[u8]) -> String {
    format!("{}-{}", random_text(alphabet, 4), random_text(alphabet, 4))
}

/// A code as it was meant, whatever its case, dashes and spaces.
pub(crate) fn plain_code(typed: &str) -> String {
    typed.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_uppercase()).collect()
}

pub(crate) fn random_hex(digits: usize) -> String {
    random_text(b"0123456789abcdef", digits)
}

pub(crate) fn random_text(alphabet: &[u8], length: usize) -> String {
    // Beyond this, the alphabet's first letters would come up more often than its last.
    let fair = 256 - 256 % alphabet.len();
    let bytes = std::iter::repeat_with(random_bytes).flatten().map(usize::from);
    let letters = bytes.filter(|byte| *byte < fair).map(|byte| alphabet[byte % alphabet.len()]);
    letters.take(length).map(char::from).collect()
}

fn random_bytes() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("a system that has booted has randomness");
    bytes
}
