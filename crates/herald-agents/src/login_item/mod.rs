//! Starts Herald when the person logs in.

mod formats;

use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use crate::environment::System;
use crate::{Environment, Error, files};

/// The login item of one support folder. Each folder has its own, so that a second Herald never
/// changes the first one's.
#[derive(Clone, Debug)]
pub struct LoginItem {
    system: System,
    name: String,
    file: PathBuf,
}

impl LoginItem {
    pub fn new(environment: &Environment, support_folder: &Path) -> Self {
        let name = if environment.is_bare_default(support_folder) {
            "herald".to_owned()
        } else {
            format!("herald-{:016x}", fingerprint(support_folder))
        };
        let settings = environment.settings_folder();
        let file = match environment.system {
            System::Linux => settings.join(format!("autostart/{name}.desktop")),
            System::MacOs => environment.home.join(format!("Library/LaunchAgents/{name}.plist")),
            System::Windows => {
                settings.join(format!("Microsoft/Windows/Start Menu/Programs/Startup/{name}.cmd"))
            }
        };
        Self { system: environment.system, name, file }
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    /// False too once the person has switched it off in their Linux desktop's settings.
    pub fn is_installed(&self) -> bool {
        let is_off = |line: &str| {
            ["Hidden=true", "X-GNOME-Autostart-enabled=false"].contains(&&*line.replace(' ', ""))
        };
        fs::read_to_string(&self.file).is_ok_and(|text| !text.lines().any(is_off))
    }

    /// Runs `program` at every login from the next on, in place of whatever this item ran before.
    pub fn install(&self, program: &Path, arguments: &[impl AsRef<Path>]) -> Result<(), Error> {
        files::replace(&self.file, self.text(program, arguments)?.as_bytes(), None)
    }

    /// The program that it starts, if there is an item and it names one.
    pub(crate) fn program(&self) -> Option<String> {
        let text = fs::read_to_string(&self.file).ok()?;
        match self.system {
            System::Linux => formats::desktop_entry_program(&text),
            System::MacOs => formats::launch_agent_program(&text),
            System::Windows => formats::startup_script_program(&text),
        }
    }

    pub(crate) fn text(
        &self,
        program: &Path,
        arguments: &[impl AsRef<Path>],
    ) -> Result<String, Error> {
        let words = iter::once(program).chain(arguments.iter().map(AsRef::as_ref));
        let words = words.map(files::as_text).collect::<Result<Vec<_>, _>>()?;
        if let Some(word) = words.iter().find(|word| word.contains(char::is_control)) {
            return Err(Error::Failed(format!(
                "a login item cannot name {word:?}, which has a control character; rename it"
            )));
        }
        Ok(match self.system {
            System::Linux => formats::desktop_entry(&words),
            System::MacOs => formats::launch_agent(&self.name, &words),
            System::Windows => formats::startup_script(&words),
        })
    }

    /// Does nothing if there is none.
    pub fn remove(&self) -> Result<(), Error> {
        match fs::remove_file(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(Error::cannot("remove", &self.file)),
        }
    }
}

/// FNV-1a, since a later release must arrive at the same name and `std`'s hashes may change.
fn fingerprint(folder: &Path) -> u64 {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    folder.to_string_lossy().bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
