//! The master key, fetched when a secret first needs it.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::{Arc, Mutex};

use herald_api::{Error, ErrorCode};
use herald_system::locking::lock;
use herald_tools::{Keeper, MasterKey};

#[derive(Clone)]
pub(crate) struct KeyCache {
    folder: Arc<Path>,
    /// Locked while the keyring is asked, so that it prompts once however many calls wait.
    known: Arc<Mutex<Option<MasterKey>>>,
}

/// For one piece of work, on a thread where it may block.
struct Errand<'a> {
    cache: &'a KeyCache,
    confirmed: OnceCell<Result<MasterKey, Error>>,
}

impl KeyCache {
    pub(crate) fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), known: Arc::default() }
    }

    pub(crate) fn keeper(&self) -> impl Keeper {
        Errand { cache: self, confirmed: OnceCell::new() }
    }
}

impl Keeper for Errand<'_> {
    fn find(&self) -> Result<Option<MasterKey>, Error> {
        let mut known = lock(&self.cache.known);
        if known.is_none() {
            *known = herald_keyring::load(&self.cache.folder).map_err(unavailable)?.map(MasterKey);
        }
        Ok(known.clone())
    }

    /// Asks afresh, and puts the key back if it has gone, or a restart would lose the new secret.
    fn find_or_make(&self) -> Result<MasterKey, Error> {
        let confirm = || {
            let mut known = lock(&self.cache.known);
            let key = match *known {
                Some(MasterKey(key)) => herald_keyring::load_or_keep(&self.cache.folder, key),
                None => herald_keyring::load_or_make(&self.cache.folder),
            };
            Ok(known.insert(MasterKey(key.map_err(unavailable)?)).clone())
        };
        self.confirmed.get_or_init(confirm).clone()
    }
}

fn unavailable(cause: herald_keyring::Error) -> Error {
    Error::new(ErrorCode::Unavailable, "the master key is out of reach")
        .with_hint(cause.to_string())
}
