//! Encrypts each value, bound to the place where it belongs.

use herald_api::{Error, ErrorCode, Time};
use herald_net::cipher::{self, NONCE_LENGTH};
use serde::{Deserialize, Serialize};
use serde_json::json;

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
    nonce: [u8; NONCE_LENGTH],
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
    fn context(&self) -> String {
        json!([self.workspace, self.owner, self.name, self.origin]).to_string()
    }

    pub(crate) fn seal(
        &self,
        value: &str,
        entered: Entered,
        keeper: &dyn Keeper,
    ) -> Result<Sealed, Error> {
        let sealed = cipher::seal(&keeper.find_or_make()?.0, &self.context(), value);
        let (nonce, ciphertext) =
            sealed.as_deref().and_then(<[u8]>::split_first_chunk).ok_or_else(unusable)?;
        Ok(Sealed { nonce: *nonce, ciphertext: ciphertext.into(), entered })
    }

    pub(crate) fn open(&self, sealed: &Sealed, keeper: &dyn Keeper) -> Result<String, Error> {
        let MasterKey(key) = keeper.find()?.ok_or_else(|| self.lost())?;
        let sealed = [&sealed.nonce[..], &sealed.ciphertext].concat();
        cipher::open(&key, &self.context(), &sealed).ok_or_else(|| self.lost())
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

fn unusable() -> Error {
    Error::new(ErrorCode::Internal, "the cipher refused the master key or the value")
}
