//! Where the daemon is, and what to show it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, fmt};

use herald_api::operation::Access;
use herald_api::{AppId, support};

use crate::Error;

/// A support folder, and whatever overrides the files in it.
#[derive(Clone)]
pub struct Location {
    folder: PathBuf,
    port: Option<u16>,
    token: Option<String>,
}

impl Location {
    /// The daemon that uses this support folder.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), port: None, token: None }
    }

    /// The platform's support folder, unless `HERALD_SUPPORT_DIR` names another, with
    /// `HERALD_PORT` and `HERALD_TOKEN` overriding its files.
    pub fn from_environment() -> Result<Self, Error> {
        Self::from_variables(|name| env::var_os(name))
    }

    /// [`Self::from_environment`], with `lookup` in the place of the environment.
    pub fn from_variables(lookup: impl Fn(&str) -> Option<OsString>) -> Result<Self, Error> {
        let variable = |name: &str| lookup(name).filter(|value| !value.is_empty());
        let text = |name| variable(name).map(|value| value.to_string_lossy().trim().to_owned());
        let folder = match variable("HERALD_SUPPORT_DIR") {
            Some(folder) => folder.into(),
            None => Self::default_folder()?,
        };
        let port = text("HERALD_PORT").map(|port| {
            port.parse().map_err(|_| {
                Error::misconfigured(format!("HERALD_PORT must be a port number, not '{port}'"))
            })
        });
        Ok(Self { folder, port: port.transpose()?, token: text("HERALD_TOKEN") })
    }

    /// The support folder of a daemon that was told no other.
    pub fn default_folder() -> Result<PathBuf, Error> {
        let home = env::home_dir().ok_or_else(|| {
            Error::misconfigured("there is no home folder; set HERALD_SUPPORT_DIR")
        })?;
        Ok(support::default_folder(home, |name| env::var_os(name).map(PathBuf::from)))
    }

    #[must_use]
    pub fn with_port(self, port: u16) -> Self {
        Self { port: Some(port), ..self }
    }

    #[must_use]
    pub fn with_token(self, token: impl Into<String>) -> Self {
        Self { token: Some(token.into()), ..self }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether the folder is [`Self::default_folder`].
    pub fn has_default_folder(&self) -> bool {
        Self::default_folder().is_ok_and(|default| default == self.folder)
    }

    /// Advice, with the command, on starting a daemon that calls to this location will reach.
    pub fn how_to_start(&self) -> String {
        if self.sender_app().is_some() {
            return format!(
                "Start it on your own machine, and forward port {} to it.",
                self.port()
            );
        }
        let mut command = "herald serve".to_owned();
        if !self.has_default_folder() {
            command += &format!(" --support-dir {}", support::shell_word(&self.folder));
        }
        if let Some(port) = self.port {
            command += &format!(" --port {port}");
        }
        format!("Start it with: {command}")
    }

    /// The port that overrides the port file, if one does.
    pub fn chosen_port(&self) -> Option<u16> {
        self.port
    }

    /// The port that a call would try now.
    pub fn port(&self) -> u16 {
        self.port
            .or_else(|| self.read(support::PORT_FILE)?.parse().ok())
            .unwrap_or(support::DEFAULT_PORT)
    }

    /// Whether a token overrides the token file.
    pub fn has_chosen_token(&self) -> bool {
        self.token.is_some()
    }

    /// The one app of the sender token that overrides the token file, if one does.
    pub fn sender_app(&self) -> Option<AppId> {
        support::app_of_token(self.token.as_deref()?)
    }

    /// Whether the support folder holds a token.
    pub fn has_token_file(&self) -> bool {
        self.read(support::TOKEN_FILE).is_some()
    }

    /// Fails if the folder shows, with no call made, that its daemon has stopped.
    pub fn check_running(&self) -> Result<(), Error> {
        self.running_port().map(drop)
    }

    /// Once this folder's daemon is gone, another user could be listening on its port, and must
    /// not be sent the token.
    pub(crate) fn running_port(&self) -> Result<u16, Error> {
        let uses_folder = self.port.is_none() || self.token.is_none();
        let is_unheld = |lock: File| lock.try_lock_shared().is_ok();
        if uses_folder && File::open(self.folder.join(support::LOCK_FILE)).is_ok_and(is_unheld) {
            return Err(self.not_running());
        }
        Ok(self.port())
    }

    pub(crate) fn not_running(&self) -> Error {
        Error::NotRunning { hint: self.how_to_start() }
    }

    pub(crate) fn credential(&self, access: Access) -> Option<String> {
        match access {
            Access::Anyone | Access::Visitor | Access::Person => None,
            Access::Sender | Access::ApiToken => {
                self.token.clone().or_else(|| self.read(support::TOKEN_FILE))
            }
            Access::Owner => self.read(support::OWNER_KEY_FILE),
        }
    }

    fn read(&self, name: &str) -> Option<String> {
        let text = fs::read_to_string(self.folder.join(name)).ok()?;
        Some(support::value_in(&text).to_owned()).filter(|value| !value.is_empty())
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Location")
            .field("folder", &self.folder)
            .field("port", &self.port)
            .finish_non_exhaustive()
    }
}
