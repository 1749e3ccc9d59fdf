//! What a relay is started with.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::path::PathBuf;

use herald_api::relay::Origin;
use ipnet::IpNet;

use crate::{Clock, Courier};

/// Each with its file name.
pub type Fonts = &'static [(&'static str, &'static [u8])];

pub struct Options {
    pub listen: SocketAddr,
    pub storage: Storage,
    /// Without one, each request's `Host` is taken for it.
    pub public_url: Option<Origin>,
    /// Those whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    /// Whether a desktop may pair without the pairing secret.
    pub is_pairing_open: bool,
    /// The environment, which holds secrets and limits.
    pub variables: HashMap<String, String>,
    /// For the phone's app. They are the banners', so that the program holds them once.
    pub fonts: Fonts,
    pub clock: Clock,
    pub courier: Courier,
}

#[derive(Clone)]
pub enum Storage {
    /// SQLite, for one node.
    Folder(PathBuf),
    /// The URL of a PostgreSQL database, for any number.
    Postgres(String),
}

impl Options {
    pub fn new(listen: SocketAddr, storage: Storage) -> Self {
        Self {
            listen,
            storage,
            public_url: None,
            trusted_proxies: Vec::new(),
            is_pairing_open: false,
            variables: HashMap::new(),
            fonts: &[],
            clock: Clock::default(),
            courier: Courier::default(),
        }
    }

    /// One that is empty counts as unset, since that is what a template leaves of a missing one.
    pub(crate) fn variable(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }
}
