//! Ids, tokens and signing secrets.

use herald_api::{Error, ErrorCode};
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
