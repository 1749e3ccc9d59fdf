//! Hands a link to whatever the desktop opens it with.

use std::process::{Child, Stdio};
use std::thread;

use herald_api::link::Link;
use herald_api::scene::Slot;
use herald_core::Input;

use crate::engine::Engine;

pub(crate) fn open(link: Link, slot: Slot, engine: &Engine) {
    let failed = move |reason: &str| Input::Failed { slot, reason: reason.to_owned() };
    let reporter = engine.clone();
    // The opener may live as long as the browser does, so a thread of its own waits for it.
    let spawned = thread::Builder::new().name("link".to_owned()).spawn(move || {
        let Some(mut opener) = start_opener(&link) else {
            return reporter.tell(failed("no program to open links; install xdg-utils"));
        };
        reporter.tell(Input::Opened(slot));
        if let Some(status) = opener.wait().ok().filter(|status| !status.success()) {
            tracing::warn!("the program that opens links ended with {status}");
        }
    });
    if let Err(error) = spawned {
        engine.tell(failed(&error.to_string()));
    }
}

fn start_opener(link: &Link) -> Option<Child> {
    open::commands(link.as_str()).into_iter().find_map(|mut command| {
        // Ctrl-C in Herald's terminal must not close the browser.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
    })
}
