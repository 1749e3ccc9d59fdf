//! Hands a link or a file to whatever the desktop opens it with.

use std::ffi::OsStr;
use std::io;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use herald_api::link::Link;
use herald_api::scene::Slot;
use herald_core::Input;

use crate::engine::Engine;

pub(crate) fn open_link(link: Link, slot: Slot, engine: &Engine) {
    in_background(slot, engine, move || {
        let started = start(link.as_str().as_ref());
        started
            .map(|_| Input::Opened(slot))
            .ok_or("no program to open links; install xdg-utils".to_owned())
    });
}

/// False if the opener is missing or gives up within `patience`, as it does when no program
/// takes that kind of file.
pub(crate) fn open_file(path: &OsStr, patience: Duration) -> bool {
    start(path).is_some_and(|succeeded| succeeded.recv_timeout(patience) != Ok(false))
}

/// Tells the engine what came of something that a press set off.
pub(crate) fn in_background(
    slot: Slot,
    engine: &Engine,
    work: impl FnOnce() -> Result<Input, String> + Send + 'static,
) {
    let failed = move |reason| Input::Failed { slot, reason };
    let reporter = engine.clone();
    let thread = thread::Builder::new().name("press".to_owned());
    if let Err(error) = thread.spawn(move || reporter.tell(work().unwrap_or_else(failed))) {
        engine.tell(failed(error.to_string()));
    }
}

fn start(target: &OsStr) -> Option<mpsc::Receiver<bool>> {
    open::commands(target).into_iter().find_map(|command| detach(command).ok())
}

/// Starts a program that may outlive Herald. The receiver learns whether it ended well.
pub(super) fn detach(mut command: Command) -> io::Result<mpsc::Receiver<bool>> {
    super::process::in_a_group_of_its_own(&mut command);
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let (sender, succeeded) = mpsc::channel();
    // An opener may live as long as the browser does, so a thread of its own waits for it.
    thread::Builder::new().name("opener".to_owned()).spawn(move || {
        let failure = child.wait().ok().filter(|status| !status.success());
        let program = command.get_program().display();
        failure.inspect(|status| tracing::warn!("{program} ended with {status}"));
        _ = sender.send(failure.is_none());
    })?;
    Ok(succeeded)
}
