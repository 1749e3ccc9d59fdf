//! Puts Herald's programs where a shell finds them.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use herald_api::support::shell_word;
use herald_system::programs::is_program;

use crate::environment::System;
use crate::programs::beside;
use crate::{Environment, Error, Installed, files};

/// How many replaced copies of one program may be running at once.
const MOST_ASIDE: u32 = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CliStatus {
    pub destination: PathBuf,
    pub installed: bool,
}

pub fn cli_status(environment: &Environment) -> CliStatus {
    let destination = bin_folder(environment).join(format!("herald{EXE_SUFFIX}"));
    CliStatus { installed: is_program(&destination), destination }
}

/// Copies `herald` to the person's own bin folder, and with it the other programs of its release.
pub fn install_cli(environment: &Environment, herald: &Path) -> Result<Installed, Error> {
    let folder = bin_folder(environment);
    let destination = cli_status(environment).destination;
    let mut message = if files::is_same(herald, &destination) {
        format!("The herald command is already at {}.", destination.display())
    } else {
        copy(herald, &destination)?;
        for name in ["herald-mcp", "herald-voice"] {
            if let Some(program) = beside(herald, name) {
                copy(&program, &folder.join(format!("{name}{EXE_SUFFIX}")))?;
            }
        }
        format!("Installed the herald command at {}.", destination.display())
    };
    if !environment.folders("PATH").iter().any(|listed| files::is_same(listed, &folder)) {
        message += &format!(" {} is not on Herald's PATH.", folder.display());
        message += &match environment.system {
            System::Windows => " If your shell does not find herald, add it to Path.".to_owned(),
            _ => format!(
                " If your shell does not find herald, add to its profile: export PATH={}:\"$PATH\"",
                shell_word(&folder)
            ),
        };
    }
    Ok(Installed { had_entry: None, touched: destination.display().to_string(), message })
}

/// By renaming, so that a copy which is running is not disturbed.
fn copy(program: &Path, destination: &Path) -> Result<(), Error> {
    let source = File::open(program).map_err(Error::cannot("read", program))?;
    // Windows lets a running program be moved, but not replaced or removed.
    let aside = if cfg!(windows) { move_aside(destination) } else { None };
    let outcome = files::replace(destination, source, Some(program));
    if let Some(aside) = aside {
        _ = match outcome {
            Ok(()) => fs::remove_file(&aside),
            Err(_) => fs::rename(&aside, destination),
        };
    }
    outcome
}

/// Gives the file's new name. Earlier copies are removed, but for those that are still running.
fn move_aside(file: &Path) -> Option<PathBuf> {
    let names = (1..=MOST_ASIDE).map(|number| file.with_added_extension(format!("old{number}")));
    let names: Vec<_> = names.collect();
    names.iter().for_each(|name| _ = fs::remove_file(name));
    names.into_iter().find(|name| !name.exists() && fs::rename(file, name).is_ok())
}

fn bin_folder(environment: &Environment) -> PathBuf {
    environment.home.join(".local").join("bin")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_that_cannot_be_removed_is_passed_over() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        // A folder is no easier to remove as a file than a running program is on Windows.
        fs::create_dir(path("herald.exe.old1")).unwrap();
        fs::write(path("herald.exe.old3"), "ended").unwrap();
        fs::write(path("herald.exe"), "running").unwrap();

        assert_eq!(move_aside(&path("herald.exe")), Some(path("herald.exe.old2")));
        assert_eq!(
            files::children(folder.path()),
            ["herald.exe.old1", "herald.exe.old2"].map(path)
        );
        assert_eq!(fs::read_to_string(path("herald.exe.old2")).unwrap(), "running");
    }
}
