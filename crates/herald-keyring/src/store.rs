//! Entries in the system's secret store, with a limit on the wait.
//!
//! An error ends a sentence that starts "The keyring".

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use keyring_core::{Entry, Error};

use crate::platform;

/// Time to type a password, yet less than a caller's patience.
const PATIENCE: Duration = Duration::from_secs(15);

pub(crate) type EntryId = [u8; 16];

pub(crate) fn get(id: EntryId) -> Result<Option<Vec<u8>>, String> {
    with_entry(id, |entry| match entry.get_secret() {
        Err(Error::NoEntry) => Ok(None),
        secret => secret.map(Some),
    })
}

/// Takes text, because some stores mangle anything else.
pub(crate) fn put(id: EntryId, text: String) -> Result<(), String> {
    let is_kept = with_entry(id, move |entry| {
        entry.set_secret(text.as_bytes())?;
        Ok(entry.get_secret()? == text.as_bytes())
    })?;
    if is_kept { Ok(()) } else { Err("did not keep what it was given".into()) }
}

/// No store's call can be cancelled, so it runs on a thread that can be left behind.
fn with_entry<T: Send + 'static>(
    id: EntryId,
    task: impl FnOnce(Entry) -> Result<T, Error> + Send + 'static,
) -> Result<T, String> {
    let (sender, receiver) = mpsc::channel();
    let ask = move || {
        // Nobody may be listening any more.
        let _ = sender.send(platform::entry(&hex::encode(id)).and_then(task));
    };
    let spawned = thread::Builder::new().name("keyring".into()).spawn(ask);
    spawned.map_err(|error| format!("could not be asked ({error})"))?;
    match receiver.recv_timeout(PATIENCE) {
        Ok(Ok(answer)) => Ok(answer),
        Ok(Err(Error::NoStorageAccess(_))) => Err("is locked".into()),
        Ok(Err(Error::PlatformFailure(cause))) => Err(format!("cannot be reached ({cause})")),
        Ok(Err(error)) => Err(format!("failed ({error})")),
        Err(RecvTimeoutError::Timeout) => {
            Err(format!("did not answer within {} seconds", PATIENCE.as_secs()))
        }
        Err(RecvTimeoutError::Disconnected) => Err("failed".into()),
    }
}
