//! Everything that the person has stored, as one zip file, and back.
//!
//! This works on the folder itself and has no route, so it gives nobody anything that they could
//! not read or write already. For the same reason a key in the keyring stays there.

mod archive;
mod contents;
mod error;
mod restore;
mod save;

pub(crate) use self::archive::is_backup;
pub(crate) use self::contents::{REPLACED_FOLDER, STAGE_FOLDER};
pub use self::error::BackupError;
pub use self::restore::{Restored, restore};
pub use self::save::{Saved, save};
