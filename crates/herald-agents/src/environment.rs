//! The person's home folder and variables, and the standard folders that follow from them.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use herald_api::support;

use crate::Error;

/// Where the person's files are. It has no `Debug`, since variables hold secrets.
#[derive(Clone)]
pub struct Environment {
    pub(crate) home: PathBuf,
    pub(crate) system: System,
    variables: BTreeMap<OsString, OsString>,
}

/// A value rather than a `cfg`, so that each system's rules are compiled and tested on all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum System {
    Linux,
    MacOs,
    Windows,
}

impl Environment {
    /// That of this process.
    pub fn current() -> Result<Self, Error> {
        let homeless = || Error::Failed("there is no home folder; set HOME".to_owned());
        let bare = Self::new(env::home_dir().ok_or_else(homeless)?);
        Ok(env::vars_os().fold(bare, |all, (name, value)| all.with(name, value)))
    }

    /// A home folder, and no variables.
    pub fn new(home: impl Into<PathBuf>) -> Self {
        let system = match env::consts::OS {
            "macos" => System::MacOs,
            "windows" => System::Windows,
            _ => System::Linux,
        };
        Self { home: home.into(), system, variables: BTreeMap::new() }
    }

    #[must_use]
    pub fn with(mut self, name: impl AsRef<OsStr>, value: impl Into<OsString>) -> Self {
        self.variables.insert(self.key(name.as_ref()), value.into());
        self
    }

    #[cfg(test)]
    pub(crate) fn on(self, system: System) -> Self {
        Self { system, ..self }
    }

    fn key(&self, name: &OsStr) -> OsString {
        if self.system == System::Windows { name.to_ascii_uppercase() } else { name.to_owned() }
    }

    /// An empty variable counts as unset.
    pub(crate) fn variable(&self, name: &str) -> Option<&OsStr> {
        let value = self.variables.get(&self.key(name.as_ref()))?;
        (!value.is_empty()).then_some(value)
    }

    /// A relative path counts as unset: it would mean something else to each program.
    pub(crate) fn folder(&self, variable: &str) -> Option<PathBuf> {
        self.variable(variable).map(PathBuf::from).filter(|path| path.is_absolute())
    }

    pub(crate) fn folder_or(&self, variable: &str, in_home: &str) -> PathBuf {
        self.folder(variable).unwrap_or_else(|| self.home.join(in_home))
    }

    /// The folders in a variable such as `PATH`.
    pub(crate) fn folders(&self, variable: &str) -> Vec<PathBuf> {
        let list = self.variable(variable).unwrap_or_default();
        env::split_paths(list).filter(|path| path.is_absolute()).collect()
    }

    /// Where desktop applications keep their settings.
    pub(crate) fn settings_folder(&self) -> PathBuf {
        match self.system {
            System::Linux => self.folder_or("XDG_CONFIG_HOME", ".config"),
            System::MacOs => self.home.join("Library/Application Support"),
            System::Windows => self.folder_or("APPDATA", "AppData/Roaming"),
        }
    }

    /// Whether Herald finds this support folder even when it is started with no variables.
    pub(crate) fn is_bare_default(&self, support_folder: &Path) -> bool {
        crate::files::is_same(&self.bare_default(), support_folder)
    }

    pub(crate) fn bare_default(&self) -> PathBuf {
        support::default_folder(self.home.clone(), |_| None)
    }

    /// Whether a command that the person types finds this support folder without being told.
    pub(crate) fn finds_unaided(&self, support_folder: &Path) -> bool {
        let default = support::default_folder(self.home.clone(), |name| self.folder(name));
        self.variable("HERALD_SUPPORT_DIR").is_none() && default == support_folder
    }

    /// Whether Herald runs on another machine, and is reached through a forwarded port.
    pub fn has_sender_token(&self) -> bool {
        self.variable("HERALD_TOKEN")
            .is_some_and(|it| it.to_string_lossy().trim().starts_with("hst_"))
    }

    /// A command that sees this environment and no other.
    pub(crate) fn command(&self, program: &Path) -> Command {
        let home = if self.system == System::Windows { "USERPROFILE" } else { "HOME" };
        let mut command = Command::new(program);
        command.env_clear().envs(&self.variables).env(home, &self.home).current_dir(&self.home);
        command
    }
}
