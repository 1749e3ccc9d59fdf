//! Finds the application behind an app. Every call blocks.

use std::process::Command;

use herald_agents::{DesktopEntry, Environment, is_program};
use herald_api::manifest::Opens;
use herald_core::Application;

use crate::named_file;

pub(crate) enum Found {
    /// Its name, and what starts it.
    Installed(String, Box<Command>),
    /// A path that the person has to approve.
    Program(String),
}

pub(crate) fn find(application: &Application) -> Result<Found, String> {
    let environment = Environment::current().map_err(|error| error.to_string())?;
    let installed = DesktopEntry::installed(&environment);
    let first = |test: &dyn Fn(&DesktopEntry) -> bool| {
        // A new terminal would not have the session in it.
        let will_do = |entry: &DesktopEntry| application.session.is_none() || !entry.is_terminal();
        let entry = installed.iter().find(|entry| test(entry) && will_do(entry))?;
        Some(Found::Installed(entry.name().to_owned(), Box::new(entry.command(&environment))))
    };
    let at = |place: &Opens| match place {
        Opens::Id(id) => first(&|entry| entry.has_id(id.trim())),
        Opens::Path(written) => {
            let path = named_file::expand(written);
            let can_run = path.is_absolute() && is_program(&path);
            first(&|entry| entry.is_at(&path, &environment))
                .or_else(|| can_run.then(|| Found::Program(written.clone())))
        }
    };
    (application.places.iter().find_map(at))
        .or_else(|| first(&|entry| entry.name().to_lowercase() == application.name.to_lowercase()))
        .or_else(|| first(&|entry| application.takes_a_terminal && entry.is_terminal()))
        .ok_or_else(|| "no installed application found".to_owned())
}
