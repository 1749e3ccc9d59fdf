//! Installed applications, as their desktop entries describe them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use herald_system::programs::is_program;

use crate::applications::{Application, Launcher, is_named};
use crate::{Environment, files, programs};

/// Those in the person's menu that open a window of their own, their own entries first.
pub(in crate::applications) fn installed(environment: &Environment) -> Vec<Application> {
    let entries = DesktopEntry::all(environment).into_iter();
    entries.filter(|it| it.is_in_menu(environment)).map(|it| it.application(environment)).collect()
}

pub(super) struct DesktopEntry {
    /// Its file's name, less `.desktop`; for one in a subfolder, after that folder's and a hyphen.
    id: String,
    file: PathBuf,
    keys: BTreeMap<String, String>,
}

impl DesktopEntry {
    /// Of two with one id, the first hides the other.
    pub(super) fn all(environment: &Environment) -> Vec<Self> {
        let mut seen = BTreeSet::new();
        let roots = data_folders(environment).into_iter().map(|it| it.join("applications"));
        let entries = roots.flat_map(|root| {
            let top = files::children(&root);
            let nested: Vec<_> = top.iter().flat_map(|it| files::children(it)).collect();
            top.into_iter().chain(nested).filter_map(move |file| Self::read(&root, file))
        });
        entries.filter(|entry| seen.insert(entry.id.clone())).collect()
    }

    fn read(root: &Path, file: PathBuf) -> Option<Self> {
        let id =
            file.strip_prefix(root).ok()?.to_str()?.strip_suffix(".desktop")?.replace('/', "-");
        let bytes = fs::read(Some(&file).filter(|file| file.is_file())?).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let group =
            text.lines().skip_while(|line| !line.trim().ends_with("[Desktop Entry]")).skip(1);
        let pairs =
            group.take_while(|line| !line.starts_with('[')).filter_map(|it| it.split_once('='));
        let keys =
            pairs.map(|(key, value)| (key.trim().to_owned(), unescape(value.trim()))).collect();
        Some(Self { id, file, keys })
    }

    /// Empty if it is absent.
    pub(super) fn get(&self, key: &str) -> &str {
        self.keys.get(key).map_or("", String::as_str)
    }

    pub(super) fn has_id(&self, id: &str) -> bool {
        is_named(&self.id, id)
    }

    fn is_in_menu(&self, environment: &Environment) -> bool {
        self.get("Type") == "Application"
            && ["Hidden", "NoDisplay", "Terminal"].iter().all(|key| self.get(key) != "true")
            && !self.arguments().is_empty()
            && (self.get("TryExec").is_empty()
                || program(self.get("TryExec"), environment).is_some())
    }

    fn application(self, environment: &Environment) -> Application {
        // With arguments, the program may be no more than what runs the application.
        let program = match self.arguments().as_slice() {
            [name] => program(name, environment),
            _ => None,
        };
        Application {
            name: self.get("Name").to_owned(),
            is_terminal: self.get("Categories").split(';').any(|it| it == "TerminalEmulator"),
            launcher: Launcher::Program(Box::new(self.command(environment))),
            paths: [self.file].into_iter().chain(program).collect(),
            id: self.id,
        }
    }

    fn command(&self, environment: &Environment) -> Command {
        let mut arguments = self.arguments().into_iter();
        let mut command = environment.command(arguments.next().unwrap_or_default().as_ref());
        command.args(arguments);
        if let Some(folder) = Some(Path::new(self.get("Path"))).filter(|it| it.is_dir()) {
            command.current_dir(folder);
        }
        command
    }

    /// `Exec`, less the codes that stand for files to open.
    fn arguments(&self) -> Vec<String> {
        let words = shlex::split(self.get("Exec")).unwrap_or_default().into_iter();
        words.filter_map(|word| without_codes(&word)).collect()
    }
}

/// `None` for a word that is nothing but a code.
fn without_codes(word: &str) -> Option<String> {
    let mut characters = word.chars();
    let mut plain = String::new();
    while let Some(character) = characters.next() {
        if character != '%' || characters.next() == Some('%') {
            plain.push(character);
        }
    }
    (word.is_empty() || !plain.is_empty()).then_some(plain)
}

/// Where the program with this name or path is, if it is installed.
fn program(name: &str, environment: &Environment) -> Option<PathBuf> {
    if name.contains('/') {
        return Some(PathBuf::from(name)).filter(|path| is_program(path));
    }
    programs::find(environment, name)
}

fn unescape(value: &str) -> String {
    let parts = value
        .split(r"\\")
        .map(|it| it.replace(r"\s", " ").replace(r"\t", "\t").replace(r"\n", "\n"));
    parts.collect::<Vec<_>>().join(r"\")
}

/// The person's own first.
pub(super) fn data_folders(environment: &Environment) -> Vec<PathBuf> {
    let mut folders = environment.folders("XDG_DATA_DIRS");
    if folders.is_empty() {
        folders = vec!["/usr/local/share".into(), "/usr/share".into()];
    }
    folders.insert(0, environment.folder_or("XDG_DATA_HOME", ".local/share"));
    folders
}
