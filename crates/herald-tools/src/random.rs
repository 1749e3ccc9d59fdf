//! Ids, tokens and their digests.

use herald_api::{Error, ErrorCode};
use ring::digest::{SHA256, digest};
use ring::rand::{SecureRandom, SystemRandom};

pub(crate) fn bytes<const COUNT: usize>() -> Result<[u8; COUNT], Error> {
    let mut bytes = [0; COUNT];
    let filled = SystemRandom::new().fill(&mut bytes);
    filled.map_err(|_| Error::new(ErrorCode::Internal, "the system gave no random numbers"))?;
    Ok(bytes)
}

/// Two digits for each byte.
pub(crate) fn hex<const BYTES: usize>() -> Result<String, Error> {
    bytes::<BYTES>().map(hex::encode)
}

/// In hex. A token is found by its digest, so the time that takes tells nothing of the token.
pub(crate) fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(digest(&SHA256, bytes.as_ref()))
}
