//! `herald backup` and `herald restore`, which work on the support folder itself.

use std::path::Path;

use herald_daemon::backup::{self, Restored, Saved};
use herald_keyring::Keeper;

use crate::failure::Failure;
use crate::output::{harmless, print, warn};

const SEALED: &str = "custom tools' secrets, webhooks' signing secrets and the relay's pairing";

pub(super) fn save(folder: &Path, file: &Path) -> Result<(), Failure> {
    let Saved { left_out } = backup::save(folder, file)?;
    for path in left_out {
        let path = harmless(&path.to_string_lossy());
        warn(format!("herald: left out {path}, which is no plain file with a portable name"));
    }
    print(format!("Backed up {} to {}.", folder.display(), file.display()))?;
    print(match herald_keyring::keeper(folder) {
        Ok(None) => "It holds your token and History, so keep it private.".to_owned(),
        Ok(Some(Keeper::File)) => {
            "It holds your token, History and the key to your secrets, so keep it private.".into()
        }
        Ok(Some(Keeper::Keyring)) | Err(_) => format!(
            "It holds your token and History, so keep it private. The key to your secrets stays \
             in this machine's keyring: without that, you must enter again {SEALED}."
        ),
    })
}

pub(super) fn restore(folder: &Path, file: &Path) -> Result<(), Failure> {
    let Restored { set_aside } = backup::restore(folder, file)?;
    print(format!("Restored {} from {}.", folder.display(), file.display()))?;
    if let Some(place) = set_aside {
        print(format!("What it replaced is in {}.", place.display()))?;
    }
    let key_file = folder.join(herald_keyring::FILE);
    match herald_keyring::load(folder) {
        Ok(None) if key_file.exists() => print(format!(
            "This machine's keyring lacks the key to your secrets. Enter again {SEALED}."
        )),
        Ok(_) => Ok(()),
        Err(trouble) => print(format!(
            "{trouble}\nIf that key is not on this machine, delete {} and enter again {SEALED}.",
            key_file.display()
        )),
    }
}
