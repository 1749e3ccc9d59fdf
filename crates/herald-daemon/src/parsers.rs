//! The daemon's own parsers, for `herald-fuzz`. Each says whether it took the input.

use crate::bundle::Bundle;
use crate::ntfy;

pub fn bundle(bytes: &[u8]) -> bool {
    Bundle::read(bytes).is_ok()
}

pub fn ntfy_actions(text: &str) -> bool {
    ntfy::actions::parse(text).is_ok()
}
