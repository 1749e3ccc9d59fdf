//! What the daemon's threads have in common.

use std::path::PathBuf;
use std::sync::Arc;

use herald_api::manifest::Manifest;
use herald_api::places::Places;
use herald_api::scene::Surface;
use herald_api::support::OWN_APP;
use herald_api::template::Template;
use herald_api::{AppId, Error, Notification};
use herald_core::{Delivery, Input};
use tokio::sync::{Mutex, watch};

use crate::assets::AssetFolders;
use crate::dashboard::Dashboard;
use crate::desktop_notifications::DesktopNotifications;
use crate::engine::Engine;
use crate::forwarding::Forwarding;
use crate::http::{Credentials, InboundPort, Port};
use crate::master_key::KeyCache;
use crate::petitions::Petitions;
use crate::pictures::Pictures;
use crate::previews::Studio;
use crate::relay::{Relay, phones};
use crate::reminders::Reminders;
use crate::screen::Screen;
use crate::senders::Senders;
use crate::sessions::Watched;
use crate::sounds::Sounds;
use crate::store::Readers;
use crate::voice::Voice;
use crate::waiters::Waiters;
use crate::workspaces::Workspaces;

pub(crate) struct Shared {
    pub(crate) support: PathBuf,
    pub(crate) credentials: Credentials,
    pub(crate) senders: Senders,
    pub(crate) dashboard: Dashboard,
    pub(crate) desktop_notifications: DesktopNotifications,
    pub(crate) port: Port,
    pub(crate) inbound_port: InboundPort,
    pub(crate) engine: Engine,
    pub(crate) readers: Readers,
    pub(crate) pictures: Pictures,
    pub(crate) assets: AssetFolders,
    pub(crate) studio: Studio,
    pub(crate) reminders: Reminders,
    pub(crate) sounds: Sounds,
    pub(crate) voice: Voice,
    pub(crate) screen: Screen,
    pub(crate) places: Arc<dyn Places>,
    pub(crate) watched: Watched,
    pub(crate) waiters: Waiters,
    pub(crate) petitions: Petitions,
    pub(crate) workspaces: Workspaces,
    pub(crate) relay: Relay,
    pub(crate) forwarding: Forwarding,
    pub(crate) master_key: KeyCache,
    /// Held while anything outside the database is set up, so that two changes never interleave.
    pub(crate) setup_turn: Mutex<()>,
    /// Held for a while by each call that opens a window, so that no caller can bury the person.
    pub(crate) window_turn: Arc<Mutex<()>>,
    /// Signalled after each commit that holds events.
    pub(crate) new_events: watch::Sender<()>,
    pub(crate) stopping: watch::Sender<bool>,
}

impl Shared {
    pub(crate) async fn manifest(&self, app: &AppId) -> Result<Option<Arc<Manifest>>, Error> {
        let app = app.clone();
        self.engine.inspect(move |center, _| center.manifest(&app)).await
    }

    /// A saved or built-in one.
    pub(crate) async fn template(&self, app: &AppId, name: &str) -> Result<Arc<Template>, Error> {
        let (app, name) = (app.clone(), name.to_owned());
        self.engine.inspect(move |center, _| center.saved_or_builtin(&app, &name)).await?
    }

    /// Whether the person has a display, a terminal or an open dashboard to answer on.
    pub(crate) fn has_surface(&self) -> bool {
        self.screen.surface() != Surface::Log || self.dashboard.changes.is_watched()
    }

    /// Likewise, or a phone that this app's questions go to.
    pub(crate) fn is_answerable(&self, app: &AppId) -> bool {
        self.has_surface()
            || phones::are_reachable(self) && self.forwarding.rules.borrow().reach_the_phone(app)
    }

    /// Tells of something that would otherwise leave an agent unheard. The `reason` may quote a
    /// server, so it goes where no link is drawn.
    pub(crate) fn warn_the_person(&self, id: &str, title: &str, reason: String) {
        let mut notification = Notification::new(OWN_APP, title);
        notification.subtitle = Some(reason);
        self.engine.tell(Input::Deliver(Box::new(Delivery::new(id.into(), notification))));
    }

    /// Resolves once the daemon has been asked to stop.
    pub(crate) async fn stopped(&self) {
        _ = self.stopping.subscribe().wait_for(|stopping| *stopping).await;
    }
}
