//! Which files of the support folder a backup holds, and by what names.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use herald_api::support;

use super::error::{BackupError, reading};
use crate::folder::DATABASE_FILE;

/// Besides the database. The rest of the folder is either made afresh or, as the record of
/// `herald setup` is, true of this machine alone.
pub(super) const KEPT: [&str; 6] =
    [support::TOKEN_FILE, herald_keyring::FILE, "assets", "history", "scripts", "shortcuts"];

/// Where each restore sets aside what it replaces.
pub(crate) const REPLACED_FOLDER: &str = "replaced";
/// Where a restore unpacks. It is inside the support folder, so that moving out of it is a rename.
pub(crate) const STAGE_FOLDER: &str = ".restoring";

#[derive(Default)]
pub(super) struct Contents {
    /// Relative to the support folder, with `/` on every system.
    pub(super) names: Vec<String>,
    pub(super) left_out: Vec<PathBuf>,
}

impl Contents {
    pub(super) fn of(folder: &Path) -> Result<Self, BackupError> {
        let mut contents = Self::default();
        for name in KEPT.into_iter().filter(|name| folder.join(name).symlink_metadata().is_ok()) {
            contents.add(&folder.join(name), name.to_owned())?;
        }
        contents.names.sort();
        Ok(contents)
    }

    fn add(&mut self, path: &Path, name: String) -> Result<(), BackupError> {
        // `scripts` itself may be a link. Further down, one to a folder could lead in a circle.
        let may_descend = !name.contains('/') || !path.is_symlink();
        match fs::metadata(path) {
            Ok(found) if found.is_file() && is_restorable(&name) => self.names.push(name),
            Ok(found) if found.is_dir() && may_descend => {
                for entry in fs::read_dir(path).map_err(reading(path))? {
                    let entry = entry.map_err(reading(path))?;
                    match entry.file_name().to_str() {
                        Some(own) => self.add(&entry.path(), format!("{name}/{own}"))?,
                        None => self.left_out.push(entry.path()),
                    }
                }
            }
            // A running daemon has just deleted it.
            Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => {}
            Err(error) if !path.is_symlink() => return Err(reading(path)(error)),
            _ => self.left_out.push(path.to_owned()),
        }
        Ok(())
    }
}

/// Whether a backup may hold this name, which then stays inside the folder on every system.
pub(super) fn is_restorable(name: &str) -> bool {
    // Windows drops the dots and spaces at a name's end.
    let is_plain = |part: &str| {
        !part.trim_end_matches(['.', ' ']).is_empty()
            && !part.contains(|letter: char| letter.is_control() || r"\:".contains(letter))
    };
    let top = name.split('/').next().unwrap_or_default();
    name == DATABASE_FILE || (KEPT.contains(&top) && name.split('/').all(is_plain))
}

#[cfg(test)]
mod tests {
    use super::is_restorable;

    #[test]
    fn a_name_stays_among_what_a_backup_holds() {
        for name in ["herald.db", "token", "scripts/lib/é b.sh", "scripts/.env"] {
            assert!(is_restorable(name), "{name}");
        }
        for name in [
            "",
            "/token",
            "../token",
            "scripts/../../a",
            "scripts/.. /a",
            "scripts//a",
            r"scripts/..\..\a",
            "scripts/C:a",
            "herald.db/a",
            "herald.db-wal",
            "owner-key",
            "setup-record.json",
        ] {
            assert!(!is_restorable(name), "{name}");
        }
    }
}
