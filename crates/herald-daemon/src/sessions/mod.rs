//! What the core cannot see of sessions: their processes, their hooks and their windows.

#[cfg_attr(target_os = "linux", path = "exit_linux.rs")]
#[cfg_attr(target_os = "macos", path = "exit_macos.rs")]
#[cfg_attr(windows, path = "exit_windows.rs")]
mod exit;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use herald_api::limits;
use herald_api::places::Place;
use herald_api::scene::Slot;
use herald_core::{Center, Input, Key};
use herald_system::locking::lock;
use herald_system::processes::Process;
use tokio::time::{Instant, sleep};

use crate::shared::Shared;
use crate::tasks::blocking;

/// A hook that has not asked again for this long is gone.
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// A process that is gone this soon after its first report was a script around the hook.
const SHORTEST_AGENT: Duration = Duration::from_millis(500);

/// The processes whose end is being waited for.
#[derive(Default)]
pub(crate) struct Watched(Mutex<HashSet<String>>);

/// Takes up what the last run was watching.
pub(crate) async fn resume(shared: Arc<Shared>) {
    let read = |center: &Center, _: &_| (center.local_processes(), center.holds());
    let Ok((processes, holds)) = shared.engine.inspect(read).await else { return };
    for process in processes {
        watch(process, Duration::ZERO, &shared);
    }
    for key in holds {
        tokio::spawn(watch_hold(key, shared.clone()));
    }
}

/// Ends a session with its process, since a client that is killed says nothing.
pub(crate) fn watch_process(name: String, shared: &Arc<Shared>) {
    watch(name, SHORTEST_AGENT, shared);
}

fn watch(name: String, shortest: Duration, shared: &Arc<Shared>) {
    let Some(process) = Process::named(&name) else { return };
    let mut watched = lock(&shared.watched.0);
    if watched.len() >= limits::SESSIONS || !watched.insert(name.clone()) {
        return;
    }
    let shared = shared.clone();
    tokio::spawn(async move {
        let began = Instant::now();
        let has_ended = exit::of(process).await.is_ok() && began.elapsed() >= shortest;
        lock(&shared.watched.0).remove(&name);
        if has_ended {
            shared.engine.tell(Input::ProcessEnded(name));
        }
    });
}

/// Takes back what a hook was waiting on once it has gone, or the person can no longer answer.
pub(crate) async fn watch_hold(key: Key, shared: Arc<Shared>) {
    loop {
        sleep(LONGEST_PAUSE).await;
        if !can_be_answered(&key, &shared).await || !shared.waiters.outlast(&key.id).await {
            return shared.engine.tell(Input::HookGone(key));
        }
    }
}

/// What is on the phone stays answerable while the link is down, since an answer waits at the relay.
async fn can_be_answered(key: &Key, shared: &Shared) -> bool {
    let key = key.clone();
    shared.is_answerable(&key.app)
        || shared.readers.read(move |database| database.is_on_the_phone(&key)).await == Ok(true)
}

/// Finds out whether the person is looking at a status's pane. Its hook need not wait for that.
pub(crate) fn glance(slot: Slot, place: Place, shared: &Arc<Shared>) {
    let (shared, undecided) = (shared.clone(), shared.screen.undecided());
    tokio::spawn(async move {
        // The hook is answered before any thread is started.
        tokio::task::yield_now().await;
        let places = shared.places.clone();
        let is_watched = blocking(move || Ok(places.has_focus(&place))).await == Ok(true);
        _ = shared.engine.apply(Input::Glanced { slot, is_watched }).await;
        drop(undecided);
    });
}

/// Takes the person to a session.
pub(crate) async fn visit(id: String, shared: &Shared) -> Result<(), String> {
    let place = shared.engine.inspect(move |center, _| center.place_of(&id)).await;
    let place =
        place.map_err(|error| error.message)?.ok_or("Herald does not know where that runs")?;
    let places = shared.places.clone();
    blocking(move || places.go_to(&place)).await
}
