//! Puts Herald's programs where a shell finds them.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use herald_api::support::shell_word;
use herald_system::programs::is_program;

use crate::environment::System;
use crate::programs::beside;
use crate::{Environment, Error, Installed, files};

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
    let aside = destination.with_added_extension("old");
    let is_aside = cfg!(windows) && fs::rename(destination, &aside).is_ok();
    let outcome = files::replace(destination, source, Some(program));
    if is_aside {
        _ = match outcome {
            Ok(()) => fs::remove_file(&aside),
            Err(_) => fs::rename(&aside, destination),
        };
    }
    outcome
}

fn bin_folder(environment: &Environment) -> PathBuf {
    environment.home.join(".local").join("bin")
}
