//! Finds the application behind an app. Every call blocks.

use std::path::Path;
use std::process::Command;

use herald_agents::{Application as Installed, Environment};
use herald_api::manifest::Opens;
use herald_core::Application;
use herald_system::programs::is_program;

use crate::named_file;

pub(crate) enum Found {
    Installed(Installed),
    /// A path that the person has to approve.
    Program(String),
}

pub(crate) fn find(application: &Application) -> Result<Found, String> {
    let environment = Environment::current().map_err(|error| error.to_string())?;
    let mut installed = Installed::installed(&environment);
    // A new terminal would not have the session in it.
    installed.retain(|it| application.session.is_none() || !it.is_terminal);
    let mut first = |test: &dyn Fn(&Installed) -> bool| {
        installed.iter().position(test).map(|index| Found::Installed(installed.remove(index)))
    };
    let at = |place: &Opens| match place {
        Opens::Id(id) => first(&|it| it.has_id(id.trim())),
        Opens::Path(written) => {
            let path = named_file::expand(written);
            let can_run = path.is_absolute() && (is_program(&path) || is_bundle(&path));
            first(&|it| it.is_at(&path))
                .or_else(|| can_run.then(|| Found::Program(written.clone())))
        }
    };
    (application.places.iter().find_map(at))
        .or_else(|| first(&|it| it.name.to_lowercase() == application.name.to_lowercase()))
        .or_else(|| first(&|it| application.takes_a_terminal && it.is_terminal))
        .ok_or_else(|| "no installed application found".to_owned())
}

/// What starts a [`Found::Program`].
pub(super) fn command(written: &str) -> Command {
    let path = named_file::expand(written);
    if !is_bundle(&path) {
        return Command::new(path);
    }
    let mut open = Command::new("/usr/bin/open");
    open.arg("-a").arg(path);
    open
}

fn is_bundle(path: &Path) -> bool {
    cfg!(target_os = "macos") && path.join("Contents/Info.plist").is_file()
}
