//! Opens the application behind an app. Every call blocks.

use herald_agents::{DesktopEntry, Environment};
use herald_api::manifest::Opens;
use herald_core::{Application, Finding};

use super::opener;
use super::scripts::is_executable;
use crate::named_file;

enum Found {
    Installed(DesktopEntry),
    /// A path that the person has to approve.
    Program(String),
}

pub(crate) fn can_open(application: &Application) -> bool {
    Environment::current().is_ok_and(|environment| find(application, &environment).is_some())
}

pub(super) fn launch(application: &Application) -> Result<Finding, String> {
    let environment = Environment::current().map_err(|error| error.to_string())?;
    match find(application, &environment).ok_or("no installed application found")? {
        Found::Program(path) => Ok(Finding::Program(path)),
        Found::Installed(entry) => match opener::detach(entry.command(&environment)) {
            Ok(_) => Ok(Finding::Done),
            Err(error) => Err(format!("could not start {}: {error}", entry.name())),
        },
    }
}

fn find(application: &Application, environment: &Environment) -> Option<Found> {
    let installed = DesktopEntry::installed(environment);
    let first = |test: &dyn Fn(&DesktopEntry) -> bool| {
        installed.iter().find(|entry| test(entry)).cloned().map(Found::Installed)
    };
    let at = |place: &Opens| match place {
        Opens::Id(id) => first(&|entry| entry.has_id(id.trim())),
        Opens::Path(written) => {
            let path = named_file::expand(written);
            let is_program = path.is_absolute() && is_executable(&path);
            first(&|entry| entry.is_at(&path, environment))
                .or_else(|| is_program.then(|| Found::Program(written.clone())))
        }
    };
    (application.places.iter().find_map(at))
        .or_else(|| first(&|entry| entry.name().to_lowercase() == application.name.to_lowercase()))
        .or_else(|| first(&|entry| application.takes_a_terminal && entry.is_terminal()))
}
