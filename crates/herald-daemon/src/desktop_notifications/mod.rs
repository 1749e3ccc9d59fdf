//! Being the session's `org.freedesktop.Notifications` server, while the setting says so.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other.rs")]
mod platform;

use std::sync::Arc;

use herald_api::{AppId, Error, ErrorCode, NotificationId};
use tokio::sync::Mutex;

use self::platform::Server;
use crate::shared::Shared;

/// Of the programs' apps.
const PREFIX: &str = "desktop.";

/// Locked while it is being switched, so that nobody is told of a state in between.
#[derive(Default)]
pub(crate) struct DesktopNotifications(Mutex<Option<Result<Server, String>>>);

impl DesktopNotifications {
    /// Why programs' notifications do not come here although they should, and what to do.
    pub(crate) async fn problem(&self) -> Option<String> {
        match self.0.lock().await.as_ref()? {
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

/// Starts or stops the server as the setting says. One that has lost its bus tries again.
pub(crate) async fn keep_serving(shared: Arc<Shared>) {
    let mut state = shared.desktop_notifications.0.lock().await;
    let setting = shared.engine.inspect(|center, _| center.settings().desktop_notifications);
    let is_wanted = setting.await == Ok(true);
    match state.take() {
        Some(Ok(server)) if is_wanted && server.is_connected() => return *state = Some(Ok(server)),
        Some(Ok(server)) => server.stop().await,
        _ => {}
    }
    if is_wanted {
        let started = Server::start(shared.clone()).await;
        *state = Some(started.inspect_err(|problem| tracing::warn!("{problem}")));
    }
}
