//! The relay's own secrets, and all that is derived from them.

use std::fs;
use std::io::ErrorKind;
use std::net::IpAddr;
use std::path::Path;

use herald_api::relay::SHORTEST_PAIRING_SECRET;
use herald_api::support;
use herald_net::cipher;
use herald_system::files::{ReadableBy, write_whole};
use ipnet::IpNet;
use ring::hmac;

use crate::credentials::is_same;
use crate::error::{at, internal};
use crate::random::random_hex;
use crate::store::{self, Store};
use crate::{Options, Result, StartError, Storage};

pub(crate) struct Secrets {
    key: hmac::Key,
    /// `None` if anyone may pair.
    pub(crate) pairing: Option<String>,
    /// Tells this `RELAY_SECRET` from any other, and gives nothing of it away.
    pub(crate) era: String,
}

/// Where one secret comes from.
struct Source {
    variable: &'static str,
    /// Of its file in the folder, or its row in a shared database.
    name: &'static str,
    shortest: usize,
    made_digits: usize,
}

const RELAY: Source =
    Source { variable: "RELAY_SECRET", name: "relay-secret", shortest: 32, made_digits: 64 };
const PAIRING: Source = Source {
    variable: "PAIRING_SECRET",
    name: "pairing-secret",
    shortest: SHORTEST_PAIRING_SECRET,
    made_digits: 32,
};

impl Secrets {
    pub(crate) async fn find_or_make(options: &Options, store: &Store) -> Result<Self, StartError> {
        let secret = RELAY.find_or_make(options, store).await?;
        let key = hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes());
        let mut secrets = Self { key, pairing: None, era: String::new() };
        secrets.era = secrets.sign("era", "")[..16].to_owned();
        if !options.is_pairing_open {
            secrets.pairing = Some(PAIRING.find_or_make(options, store).await?);
        }
        Ok(secrets)
    }

    /// 64 hex digits. What is signed for one `purpose` is worthless for another.
    pub(crate) fn sign(&self, purpose: &str, text: &str) -> String {
        hex::encode(self.derive(purpose, text))
    }

    fn derive(&self, purpose: &str, text: &str) -> [u8; 32] {
        let tag = hmac::sign(&self.key, format!("{purpose}{text}").as_bytes());
        std::array::from_fn(|index| tag.as_ref()[index])
    }

    pub(crate) fn new_device_id(&self) -> String {
        self.device_id_from(&random_hex(24))
    }

    fn device_id_from(&self, random: &str) -> String {
        format!("{random}{}", &self.sign("", random)[..24])
    }

    /// So that a forged credential costs no query.
    pub(crate) fn has_signed(&self, device_id: &str) -> bool {
        device_id.get(..24).is_some_and(|random| is_same(&self.device_id_from(random), device_id))
    }

    /// What a client's address is stored as.
    pub(crate) fn hash_address(&self, address: IpAddr) -> String {
        self.sign("address:", &household(address).to_string())[..32].to_owned()
    }

    pub(crate) fn seal(&self, context: &str, secret: &str) -> Result<String> {
        let sealed = cipher::seal(&self.derive("sealing", ""), context, secret);
        sealed.map(hex::encode).ok_or_else(|| internal("the system has no randomness"))
    }

    pub(crate) fn open(&self, context: &str, sealed: &str) -> Option<String> {
        cipher::open(&self.derive("sealing", ""), context, &hex::decode(sealed).ok()?)
    }
}

/// The addresses that one client can choose among: for IPv6, a whole /64.
pub(crate) fn household(address: IpAddr) -> IpNet {
    let address = address.to_canonical();
    IpNet::new_assert(address, if address.is_ipv4() { 32 } else { 64 }).trunc()
}

impl Source {
    async fn find_or_make(&self, options: &Options, store: &Store) -> Result<String, StartError> {
        let (name, fresh) = (self.name, random_hex(self.made_digits));
        let secret = match (options.variable(self.variable), &options.storage) {
            (Some(given), _) => given.to_owned(),
            (None, Storage::Folder(folder)) => {
                let path = folder.join(name);
                let secret = read_or_write(&path, fresh).map_err(at(&path))?;
                Some(secret).filter(|it| !it.is_empty()).ok_or(StartError::EmptySecret(path))?
            }
            (None, Storage::Postgres(_)) => {
                store.run(move |sql, _| store::meta::get_or_insert(sql, name, &fresh)).await?
            }
        };
        if secret.len() < self.shortest {
            return Err(StartError::WeakSecret { name: self.variable, shortest: self.shortest });
        }
        Ok(secret)
    }
}

fn read_or_write(path: &Path, fresh: String) -> std::io::Result<String> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(support::value_in(&text).to_owned()),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => write_whole(path, format!("{fresh}\n").as_bytes(), ReadableBy::Owner).map(|()| fresh),
    }
}
