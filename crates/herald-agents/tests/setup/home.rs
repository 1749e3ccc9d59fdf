//! A scratch home, with Herald at `/opt/herald` and no client in it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use herald_agents::{
    Client, Effect, Environment, Error, Installed, Mode, ServerCommand, Setup, Step,
};
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const HERALD: &str = "/opt/herald";

pub(crate) struct Home {
    pub(crate) environment: Environment,
    folder: TempDir,
}

impl Home {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let environment =
            Environment::new(folder.path()).with("XDG_DATA_DIRS", folder.path().join("usr/share"));
        Self { environment, folder }
    }

    /// A home in which the client's file holds this.
    pub(crate) fn with_config(client: Client, contents: impl AsRef<[u8]>) -> Self {
        let home = Self::new();
        home.write(client.config_file(&home.environment), contents);
        home
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Another process writes it: a file that any of this one's forks has open cannot be run.
    pub(crate) fn script(&self, name: &str, body: &str) -> PathBuf {
        let draft = self.write(format!("{name}.draft"), format!("#!/bin/sh\n{body}\n"));
        let path = self.path(name);
        assert!(Command::new("install").args([&draft, &path]).status().unwrap().success());
        path
    }

    pub(crate) fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn config(&self, client: Client) -> String {
        self.read(client.config_file(&self.environment))
    }

    pub(crate) fn mode(&self, name: &str) -> u32 {
        fs::metadata(self.path(name)).unwrap().permissions().mode() & 0o777
    }

    pub(crate) fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), PermissionsExt::from_mode(mode)).unwrap();
    }

    /// A home in which every client has been started once.
    pub(crate) fn with_clients() -> Self {
        let home = Self::new();
        for folder in
            [".claude", ".codex", ".config/Claude", ".cursor", ".gemini", ".config/Code/User"]
        {
            fs::create_dir_all(home.path(folder)).unwrap();
        }
        home
    }

    pub(crate) fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Replaces the first `old`.
    #[track_caller]
    pub(crate) fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{text}");
        self.write(name, text.replacen(old, new, 1));
    }

    pub(crate) fn setup(&self, herald: impl AsRef<Path>) -> Setup {
        let support = self.path(".local/share/herald");
        Setup::new(self.environment.clone(), herald.as_ref(), &support, None).unwrap()
    }

    /// Expects success, as does [`Self::undo`].
    #[track_caller]
    pub(crate) fn set_up(&self, herald: impl AsRef<Path>) -> Vec<Effect> {
        effects(self.setup(herald).install(&[], Mode::Apply))
    }

    #[track_caller]
    pub(crate) fn undo(&self) -> Vec<Effect> {
        effects(self.setup(HERALD).undo(&[], Mode::Apply))
    }

    pub(crate) fn install(&self, client: Client, reinstall: bool) -> Result<Installed, Error> {
        let support = self.path(".local/share/herald");
        let server = ServerCommand::new(&self.environment, HERALD.as_ref(), &support)?;
        client.install(&self.environment, &server, reinstall)
    }
}

#[track_caller]
pub(crate) fn effects(steps: Result<Vec<Step>, Error>) -> Vec<Effect> {
    steps.unwrap().into_iter().map(|step| step.outcome.unwrap()).collect()
}

/// What a client's file holds after a reinstall, which a second one leaves as it is.
#[track_caller]
pub(crate) fn installed_into(client: Client, before: &str) -> String {
    let home = Home::with_config(client, before);
    home.install(client, true).unwrap();
    let after = home.config(client);
    home.install(client, true).unwrap();
    assert_eq!(home.config(client), after);
    after
}

/// The line that an install blames, having left the file alone and kept `hunter2` to itself.
#[track_caller]
pub(crate) fn refused_line(client: Client, contents: &[u8]) -> usize {
    let home = Home::with_config(client, contents);
    let error = home.install(client, true).unwrap_err();
    assert!(!error.to_string().contains("hunter2"), "{error}");
    let Error::Unparsable { file, line, .. } = error else { panic!("{error}") };
    assert_eq!(fs::read(&file).unwrap(), contents);
    assert!(!file.with_added_extension("bak").exists());
    line
}
