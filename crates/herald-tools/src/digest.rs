//! A token is found by its digest, so the time that takes tells nothing of the token.

use ring::digest::{SHA256, digest};

/// In hex.
pub(crate) fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(digest(&SHA256, bytes.as_ref()))
}
