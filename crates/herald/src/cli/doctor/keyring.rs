//! Where the key to the stored secrets is, and whether it can be had.

use std::path::Path;

use herald_agents::Check;
use herald_keyring::{Error, FILE, Keeper};

use super::remedies::REMEDIES;

const NAME: &str = "keyring";

/// `None` until a secret has been stored.
pub(super) fn check(folder: &Path) -> Option<Check> {
    let file = folder.join(FILE);
    Some(match herald_keyring::keeper(folder).transpose()? {
        Ok(Keeper::Keyring) => Check::ok(NAME, "it holds the key to your secrets"),
        Ok(Keeper::File) => Check::warning(
            NAME,
            format!("there was none, so the key to your secrets is in {}", file.display()),
            "Only you can read it. A backup holds it too, so keep those as private.",
        ),
        Err(Error::Store(trouble)) => {
            Check::warning(NAME, format!("the keyring {trouble}"), REMEDIES.keyring)
        }
        Err(error) => Check::broken(NAME, "the key to your secrets is unusable", error.to_string()),
    })
}
