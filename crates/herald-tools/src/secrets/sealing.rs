//! AES-256-GCM, with each value bound to the place where it belongs.

use herald_api::{Error, ErrorCode, Time};
use ring::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::random;

#[derive(Clone)]
pub struct MasterKey(pub [u8; 32]);

/// Where the master key is. Its methods may block.
pub trait Keeper {
    /// `None` if it is lost, or was never made.
    fn find(&self) -> Result<Option<MasterKey>, Error>;

    fn find_or_make(&self) -> Result<MasterKey, Error>;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Sealed {
    #[serde(with = "hex")]
    nonce: [u8; NONCE_LEN],
    #[serde(with = "hex")]
    ciphertext: Vec<u8>,
    #[serde(flatten)]
    pub(crate) entered: Entered,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Entered {
    pub(crate) at: Time,
    pub(crate) by_person: bool,
}

impl Sealed {
    /// Leaves only what tells this value from another.
    pub(crate) fn erase(&mut self) {
        self.ciphertext.clear();
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.nonce == other.nonce
    }
}

/// A value opens only under the binding that it was sealed with.
#[derive(Clone, Copy)]
pub(crate) struct Binding<'a> {
    pub(crate) workspace: &'a str,
    /// A tool's name, or `webhook:` and an id.
    pub(crate) owner: &'a str,
    pub(crate) name: &'a str,
    pub(crate) origin: Option<&'a str>,
}

impl Binding<'_> {
    fn associated_data(&self) -> Aad<String> {
        Aad::from(json!([self.workspace, self.owner, self.name, self.origin]).to_string())
    }

    pub(crate) fn seal(
        &self,
        value: &str,
        entered: Entered,
        keeper: &dyn Keeper,
    ) -> Result<Sealed, Error> {
        let (key, nonce) = (cipher(&keeper.find_or_make()?)?, random::bytes()?);
        let (fresh, mut ciphertext) = (Nonce::assume_unique_for_key(nonce), Vec::from(value));
        key.seal_in_place_append_tag(fresh, self.associated_data(), &mut ciphertext)
            .map_err(|_| unusable())?;
        Ok(Sealed { nonce, ciphertext, entered })
    }

    pub(crate) fn open(&self, sealed: &Sealed, keeper: &dyn Keeper) -> Result<String, Error> {
        let key = cipher(&keeper.find()?.ok_or_else(|| self.lost())?)?;
        let (nonce, mut bytes) =
            (Nonce::assume_unique_for_key(sealed.nonce), sealed.ciphertext.clone());
        let value = key.open_in_place(nonce, self.associated_data(), &mut bytes);
        String::from_utf8(value.map_err(|_| self.lost())?.into()).map_err(|_| self.lost())
    }

    fn lost(&self) -> Error {
        let message = format!(
            "the secret '{}' cannot be read, since the master key that sealed it is lost",
            self.name
        );
        Error::new(ErrorCode::Conflict, message)
            .with_field(format!("secrets.{}", self.name))
            .with_hint("Restore master-key in Herald's support folder, or enter the secret again.")
    }
}

fn cipher(key: &MasterKey) -> Result<LessSafeKey, Error> {
    UnboundKey::new(&AES_256_GCM, &key.0).map(LessSafeKey::new).map_err(|_| unusable())
}

fn unusable() -> Error {
    Error::new(ErrorCode::Internal, "the cipher refused the master key or the value")
}
