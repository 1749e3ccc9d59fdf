//! What runs a file, going by its extension.

use std::path::{Path, PathBuf};
use std::process::Command;

use herald_agents::{Environment, find_program};
use herald_system::programs::is_program;

#[derive(Clone, Copy)]
pub(super) enum Interpreter {
    /// The file runs by itself.
    None,
    Program(&'static str),
}

impl Interpreter {
    /// `name` is what the person calls the file, which may be a link to `path`.
    pub(super) fn of(name: &str, path: &Path) -> Result<Self, &'static str> {
        let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
        Ok(Self::Program(match extension.to_str().unwrap_or_default() {
            "scpt" | "applescript" => "osascript",
            _ if is_program(path) => return Ok(Self::None),
            "ps1" if cfg!(windows) => "powershell",
            "sh" | "bash" if cfg!(windows) => bash_of_git()
                .map(|_| "bash")
                .ok_or("script needs Bash (install Git for Windows)")?,
            "sh" if cfg!(target_os = "macos") => "zsh",
            // Many a .sh file is written for Bash, which also runs those that are not.
            "sh" if is_program(Path::new("/bin/bash")) => "/bin/bash",
            "sh" => "sh",
            "zsh" => "zsh",
            "bash" => "bash",
            // Where `python3` exists on Windows, it is often an advertisement for the Store.
            "py" if cfg!(windows) && installed("py").is_some() => "py",
            "py" if cfg!(windows) => "python",
            "py" => "python3",
            "rb" => "ruby",
            "pl" => "perl",
            _ if cfg!(windows) => {
                return Err("script is not executable (use .cmd, .ps1, .exe, .py)");
            }
            _ => return Err("script is not executable (chmod +x, or use .sh, .py, .scpt)"),
        }))
    }

    pub(super) fn name(self) -> Option<&'static str> {
        match self {
            Self::None => None,
            Self::Program(name) => Some(name),
        }
    }

    pub(super) fn command(self, file: &Path) -> Command {
        let Self::Program(name) = self else { return Command::new(file) };
        let found = match name {
            "bash" if cfg!(windows) => bash_of_git(),
            "powershell" | "py" => installed(name),
            _ => None,
        };
        let mut command = Command::new(found.unwrap_or_else(|| name.into()));
        if name == "powershell" {
            // By default it runs no file at all, and the person has approved this one.
            command.args(["-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File"]);
        }
        command.arg(file);
        command
    }
}

fn installed(name: &str) -> Option<PathBuf> {
    find_program(&Environment::current().ok()?, name)
}

/// The `bash` that Windows itself has is WSL's, to which a path of Windows means nothing.
fn bash_of_git() -> Option<PathBuf> {
    let git = installed("git")?;
    // It is in `cmd`, `bin` or `mingw64\bin`. Any user may make a `bin` at the top of a drive.
    let homes = git.ancestors().skip(2).take(2).filter(|folder| folder.parent().is_some());
    homes.map(|it| it.join(r"bin\bash.exe")).find(|it| is_program(it))
}
