//! Finds programs, Herald's own among them.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{self, Component, Path, PathBuf};

use herald_system::programs::{WINDOWS_EXTENSIONS, is_program};

use crate::environment::System;
use crate::{Environment, Error, files};

/// The path to call this program by. A link that it was started by, or that is on `PATH`, comes
/// before the file itself: a package manager keeps the link and moves the file at each upgrade.
pub fn running_program() -> Result<PathBuf, Error> {
    let path = env::current_exe()
        .map_err(|cause| Error::Failed(format!("cannot tell where this program is: {cause}")))?;
    let replaced = path.to_str().and_then(|path| path.strip_suffix(" (deleted)"));
    let file = replaced.map_or_else(|| path.clone(), PathBuf::from);
    let started_by = env::args_os().next().and_then(|word| path::absolute(word).ok());
    let folders = Environment::current().map(|it| it.folders("PATH")).unwrap_or_default();
    let on_path = folders.iter().map(|folder| folder.join(format!("herald{EXE_SUFFIX}")));
    // Hooks are recognised by the name, and a path with `..` lasts only as long as its detour.
    let is_lasting = |link: &PathBuf| {
        name_of(&link.to_string_lossy()).contains("herald")
            && link.components().all(|it| it != Component::ParentDir)
    };
    // An upgrade may already have removed the file of a daemon that is still running.
    let leads_here =
        |link: &PathBuf| files::is_same(link, &file) || !file.exists() && is_program(link);
    let links = started_by.filter(|it| *it != file).into_iter().chain(on_path);
    Ok(links.filter(is_lasting).find(leads_here).unwrap_or(file))
}

/// Another program of the same release, which is beside the file that `herald` may link to.
pub fn beside(herald: &Path, name: &str) -> Option<PathBuf> {
    sibling(&files::link_target(herald), name)
}

/// A program in the same folder as this very path.
pub(crate) fn sibling(herald: &Path, name: &str) -> Option<PathBuf> {
    Some(herald.with_file_name(format!("{name}{EXE_SUFFIX}"))).filter(|it| is_program(it))
}

/// Looks on `PATH`, and then where installers put things: a daemon started at login has not read
/// the shell's profile.
pub fn find(environment: &Environment, name: &str) -> Option<PathBuf> {
    const IN_HOME: [&str; 8] = [
        ".local/bin",
        ".claude/local",
        ".npm-global/bin",
        ".bun/bin",
        ".volta/bin",
        ".local/share/pnpm",
        ".local/share/mise/shims",
        ".nix-profile/bin",
    ];
    let mut folders = environment.folders("PATH");
    folders.extend(IN_HOME.map(|folder| environment.home.join(folder)));
    let nodes = files::children(&environment.folder_or("NVM_DIR", ".nvm").join("versions/node"));
    folders.extend(nodes.iter().rev().map(|node| node.join("bin")));
    match environment.system {
        System::Linux => {}
        System::MacOs => {
            folders.extend(["/opt/homebrew/bin", "/usr/local/bin", "/usr/bin"].map(PathBuf::from));
        }
        System::Windows => {
            folders.push(environment.settings_folder().join("npm"));
            let windows = environment.folder("SystemRoot");
            folders.extend(windows.map(|it| it.join(r"System32\WindowsPowerShell\v1.0")));
        }
    }
    first_in(&folders, name, environment.system)
}

/// What a shell would run for this name.
pub fn on_path(environment: &Environment, name: &str) -> Option<PathBuf> {
    first_in(&environment.folders("PATH"), name, environment.system)
}

fn first_in(folders: &[PathBuf], name: &str, system: System) -> Option<PathBuf> {
    let extensions = if system == System::Windows { WINDOWS_EXTENSIONS.as_slice() } else { &[""] };
    let files = folders.iter().map(|folder| folder.join(name));
    files
        .flat_map(|file| extensions.iter().map(move |it| file.with_added_extension(it)))
        .find(|path| is_program(path))
}

/// Whether this is the program of a macOS application, such as `Herald.app/Contents/MacOS/herald`.
pub fn is_in_bundle(program: &Path) -> bool {
    let bundle = program.ancestors().nth(3).and_then(Path::extension);
    program.parent().is_some_and(|it| it.ends_with("Contents/MacOS"))
        && bundle.is_some_and(|it| it == "app")
}

/// Whether a program that a settings file names is `herald` or `herald-mcp`.
pub(crate) fn is_heralds(program: &str) -> bool {
    let name = name_of(program).to_ascii_lowercase();
    ["herald", "herald-mcp"].contains(&name.trim_end_matches(".exe"))
}

/// Without its folder.
pub(crate) fn name_of(program: &str) -> &str {
    program.rsplit(['/', '\\']).next().unwrap_or(program)
}

/// Whether a program that a settings file names is certainly not there. What a bare name or a
/// variable stands for, only the client knows.
pub(crate) fn is_gone(program: &str) -> bool {
    let path = Path::new(program);
    let is_there =
        is_program(path) || cfg!(windows) && is_program(&path.with_added_extension("exe"));
    path.is_absolute() && !program.contains('$') && !is_there
}
