//! Being the session's `org.freedesktop.Notifications` server, while the setting says so.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other.rs")]
mod platform;

use std::sync::Arc;
use std::time::Duration;

use herald_api::{AppId, Error, ErrorCode, NotificationId};
use tokio::sync::{Mutex, Notify};

use self::platform::Server;
use crate::back_off::BackOff;
use crate::shared::Shared;

/// Of the programs' apps.
const PREFIX: &str = "desktop.";

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct DesktopNotifications {
    /// Locked while it is being switched, so that nobody is told of a state in between.
    server: Mutex<Option<Result<Server, String>>>,
    /// The bus was lost, or could not be reached.
    wants_retry: Notify,
}

impl DesktopNotifications {
    /// Why programs' notifications do not come here although they should, and what to do.
    pub(crate) async fn problem(&self) -> Option<String> {
        match self.server.lock().await.as_ref()? {
            Ok(server) => server.problem().await,
            Err(problem) => Some(problem.clone()),
        }
    }
}

/// A caller that replaced a program's banner would choose what that program hears of a press.
pub(crate) fn check_unreserved(app: &AppId, id: &NotificationId) -> Result<(), Error> {
    if app.as_str().starts_with(PREFIX) && id.as_str().parse::<u32>().is_ok() {
        let refusal = Error::new(ErrorCode::Conflict, "that id is kept for a program's own banner");
        return Err(refusal.with_field("id").with_hint("Use an id that is not a number."));
    }
    Ok(())
}

/// Serves as the setting says, and goes back to a bus that was missing or lost.
pub(crate) async fn keep_serving(shared: Arc<Shared>) {
    let mut back_off = BackOff::new(FIRST_PAUSE, LONGEST_PAUSE);
    loop {
        if follow_setting(&shared).await {
            back_off.reset();
        }
        shared.desktop_notifications.wants_retry.notified().await;
        back_off.pause().await;
    }
}

/// Starts or stops the server, and says whether it is now as the setting wants.
pub(crate) async fn follow_setting(shared: &Arc<Shared>) -> bool {
    let mut state = shared.desktop_notifications.server.lock().await;
    let setting = shared.engine.inspect(|center, _| center.settings().desktop_notifications);
    let is_wanted = setting.await == Ok(true);
    let known_problem = match state.take() {
        Some(Ok(server)) if is_wanted && server.is_connected() => {
            *state = Some(Ok(server));
            return true;
        }
        Some(Ok(server)) => {
            let problem = if is_wanted { server.problem().await } else { None };
            server.stop().await;
            problem
        }
        other => other.and_then(Result::err),
    };
    if is_wanted {
        // The first cause says the most, and is logged once however often Herald tries again.
        *state = Some(Server::start(shared.clone()).await.map_err(|problem| {
            known_problem.unwrap_or_else(|| {
                tracing::warn!("{problem}");
                problem
            })
        }));
    }
    let has_failed = matches!(*state, Some(Err(_)));
    if has_failed && cfg!(target_os = "linux") {
        shared.desktop_notifications.wants_retry.notify_one();
    }
    !has_failed
}
