//! Starting and stopping.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, io};

use herald_api::person::{Page, Pages};
use herald_api::places::Places;
use herald_api::scene::Scene;
use herald_api::sound::Audio;
use herald_api::{Notification, NotificationId, support};
use herald_core::{Center, Delivery, Input};
use herald_system::files::{self, ReadableBy};
use tokio::runtime::{self, Runtime};
use tokio::sync::watch;
use uuid::Uuid;

use crate::assets::AssetFolders;
use crate::dashboard::{Access, Changes, CodeUse, Dashboard};
use crate::engine::{Engine, Jobs, Worker};
use crate::folder::{self, Folder};
use crate::forwarding::{self, Forwarding};
use crate::http::{self, Credentials, Door, InboundPort, Listeners, Port};
use crate::master_key::KeyCache;
use crate::pictures::Pictures;
use crate::relay::{self, Relay};
use crate::reminders::Reminders;
use crate::screen::{Reporter, Screen};
use crate::senders::Senders;
use crate::shared::Shared;
use crate::sounds::Sounds;
use crate::store::{self, Writer};
use crate::voice::Voice;
use crate::waiters::Waiters;
use crate::workspaces::{self, Workspaces};
use crate::{StartError, clock, desktop_notifications, sessions};

/// For the queries under way at a stop.
const QUERY_GRACE: Duration = Duration::from_millis(500);
/// Short, so that helper threads are gone, not waking up, by the time Herald is idle.
const IDLE_THREAD_LIFETIME: Duration = Duration::from_millis(500);

/// A daemon that has its folder, its port and its state, and is not serving yet.
pub struct Daemon {
    shared: Arc<Shared>,
    center: Center,
    writer: Writer,
    jobs: Jobs,
    /// Of the API, and of the port for webhooks.
    listeners: (Listeners, Listeners),
    runtime: Runtime,
    folder: Folder,
}

/// A daemon that is serving.
pub struct Running {
    shared: Arc<Shared>,
    server: JoinHandle<()>,
    worker: JoinHandle<()>,
    _folder: Folder,
}

impl Daemon {
    /// A `port` beats the setting of that name, and 0 takes any free one.
    pub fn open(
        folder: &Path,
        port: Option<u16>,
        audio: Arc<dyn Audio>,
        places: Arc<dyn Places>,
        pages: Box<dyn Pages>,
    ) -> Result<Self, StartError> {
        let runtime = runtime::Builder::new_current_thread()
            .enable_all()
            .thread_keep_alive(IDLE_THREAD_LIFETIME)
            .build()
            .map_err(StartError::Thread)?;
        let is_pinned = port.is_some_and(|port| port != 0);
        let port = port.unwrap_or_else(|| store::stored_port(&folder.join(folder::DATABASE_FILE)));
        // Clients trust the port once the lock is held, so the port is taken first. When both are
        // in use, the lock is the one that explains it.
        let listening = runtime.block_on(async { http::listen(port) });
        let folder = Folder::claim(folder)?;
        let listening = listening.map_err(|source| StartError::Listen { port, source })?;

        let credentials = Credentials {
            api_token: folder.secret(support::TOKEN_FILE)?,
            owner_key: folder.secret(support::OWNER_KEY_FILE)?,
        };
        let (port, listeners) = Port::new(folder.path(), is_pinned);
        port.move_to(listening).map_err(folder::at(port.file()))?;
        let path = folder.database()?;
        let (writer, stored) = Writer::open(&path)?;
        let unreadable = |source| StartError::Database { path: path.clone(), source };
        let workspaces = writer.database().workspaces().map_err(unreadable)?;
        let dashboard = Dashboard {
            pages,
            access: Access::new(writer.database().browser_ids().map_err(unreadable)?),
            changes: Changes::default(),
            run: format!("{}.", Uuid::new_v4().simple()),
        };
        let (inbound_port, inbound_listeners) = InboundPort::new();
        if let Some(port) = stored.settings.inbound_port {
            match runtime.block_on(async { http::listen(port) }) {
                Ok(listening) => inbound_port.move_to(Some(listening)),
                Err(cause) => tracing::warn!("cannot listen for webhooks on port {port}: {cause}"),
            }
        }
        let listeners = (listeners, inbound_listeners);
        let mut center = Center::default();
        center.load(stored, &clock::now());

        let (engine, jobs) = Engine::new();
        let shared = Arc::new(Shared {
            support: folder.path().to_owned(),
            credentials,
            senders: Senders::new(writer.database().sender_tokens().map_err(unreadable)?),
            dashboard,
            desktop_notifications: Default::default(),
            port,
            inbound_port,
            readers: writer.readers(),
            pictures: Pictures::new(folder.path(), engine.clone(), writer.database()),
            assets: AssetFolders::new(folder.path()),
            studio: Default::default(),
            reminders: Reminders::new(folder.path()),
            sounds: Sounds::new(audio.clone(), folder.path()).map_err(StartError::Thread)?,
            voice: Voice::new(audio, folder.path(), engine.clone(), writer.database()),
            engine,
            setup_turn: Default::default(),
            window_turn: Default::default(),
            screen: Screen::default(),
            places,
            watched: Default::default(),
            waiters: Waiters::new(),
            petitions: Default::default(),
            workspaces: Workspaces::new(workspaces),
            relay: Relay::new(writer.database().relay_config().map_err(unreadable)?),
            forwarding: Forwarding::new(center.forwarding().clone()),
            master_key: KeyCache::new(folder.path()),
            new_events: watch::Sender::default(),
            stopping: watch::Sender::default(),
        });
        Ok(Self { shared, center, writer, jobs, listeners, runtime, folder })
    }

    pub fn port(&self) -> u16 {
        self.shared.port.number()
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Whether this start created the database.
    pub fn is_first_run(&self) -> bool {
        self.writer.is_new()
    }

    /// Writes a link that signs one browser in, at any time until this daemon stops.
    pub fn write_login_link(&self, file: &Path) -> Result<(), StartError> {
        let write = || {
            let code = self.shared.dashboard.access.mint(CodeUse::Filed)?;
            let link = Page::Now.address(self.port(), Some(&code)) + "\n";
            let file = std::path::absolute(file)?;
            let is_link = |text: String| text.is_empty() || text.contains("#login=");
            if file.exists() && !(file.is_file() && fs::read_to_string(&file).is_ok_and(is_link)) {
                return Err(io::Error::other("it holds something other than an earlier link"));
            }
            files::write_whole(&file, link.as_bytes(), ReadableBy::Owner)
        };
        write().map_err(|source| StartError::LoginLink { path: file.to_owned(), source })
    }

    pub fn reporter(&self) -> Reporter {
        Reporter(self.shared.clone())
    }

    /// Begins to serve. `show` is given each new scene, and must not block.
    pub fn start(self, show: impl Fn(Scene) + Send + 'static) -> Result<Running, StartError> {
        let Self { shared, center, writer, jobs, listeners, runtime, folder } = self;
        let worker = Worker::new(center, writer, shared.clone(), Box::new(show))
            .map_err(StartError::Thread)?;
        let worker = spawn("engine", move || worker.run(&jobs))?;
        let api = http::serve(Door::Api, listeners.0, shared.clone());
        let webhooks = http::serve(Door::Inbound, listeners.1, shared.clone());
        runtime.spawn(workspaces::keep_asking(shared.clone()));
        runtime.spawn(sessions::resume(shared.clone()));
        runtime.spawn(relay::keep_linked(shared.clone()));
        runtime.spawn(relay::phones::pairing::keep_asking(shared.clone()));
        runtime.spawn(forwarding::keep_forwarding(shared.clone()));
        runtime.spawn(desktop_notifications::keep_serving(shared.clone()));
        let serving = shared.clone();
        let server = spawn("http", move || {
            runtime.block_on(async { tokio::join!(api, webhooks) });
            runtime.block_on(serving.readers.close(QUERY_GRACE));
            // A picture that is still being decoded has no caller left to answer.
            runtime.shutdown_background();
        })?;
        Ok(Running { shared, server, worker, _folder: folder })
    }
}

impl Running {
    /// Shows a banner of Herald's own.
    pub fn announce(&self, id: NotificationId, notification: Notification) {
        let delivery = Delivery::new(id, notification);
        self.shared.engine.tell(Input::Deliver(Box::new(delivery)));
    }

    /// Answers the calls in flight, closes the database and gives up the folder.
    pub fn stop(self) {
        self.shared.stopping.send_replace(true);
        _ = self.server.join();
        self.shared.engine.stop();
        _ = self.worker.join();
    }
}

/// Half a daemon would hold the port and answer nothing, so a thread that panics ends the process.
/// Everything acknowledged is on disk.
fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>, StartError> {
    let work =
        || panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| std::process::abort());
    thread::Builder::new().name(name.to_owned()).spawn(work).map_err(StartError::Thread)
}
