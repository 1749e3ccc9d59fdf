//! Taking in what the relay sends: the second filter, and each key's app.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use herald_api::limits::{self, excerpt};
use herald_api::provenance::Provenance;
use herald_api::relay::{CloudApp, DELIVERY_ID, Parcel, Payload};
use herald_api::{AppId, Error, ErrorCode};
use herald_core::{Delivery, Input};
use herald_net::{Incoming, Outgoing, Rules};
use tokio::task::{Id, JoinSet};
use tokio::time::Instant;

use crate::fetch;
use crate::handlers::{Copies, among_neighbours, deliver};
use crate::pictures::data_uri;
use crate::shared::Shared;

/// Each may hold a picture in memory.
const AT_ONCE: usize = 32;
const LARGEST_ICON: usize = 1 << 20;

/// The notifications that are being taken in. One that waits for its picture holds up no other.
#[derive(Default)]
pub(super) struct Arrivals {
    tasks: JoinSet<Result<(), Error>>,
    ids: HashMap<Id, String>,
    /// The apps that have been enrolled in this run.
    known: HashSet<AppId>,
}

impl Arrivals {
    pub(super) fn has_room(&self) -> bool {
        self.tasks.len() < AT_ONCE
    }

    pub(super) fn take_in(&mut self, parcel: Parcel, shared: &Arc<Shared>) {
        if !DELIVERY_ID.fits(&parcel.id) || self.ids.values().any(|id| *id == parcel.id) {
            return;
        }
        let key = &parcel.key;
        let app = CloudApp::of_key(&key.name, key.display_name.as_deref(), key.client.clone());
        let is_new = app.as_ref().is_some_and(|app| {
            self.known.len() < limits::APPS && self.known.insert(app.id.clone())
        });
        let id = parcel.id.clone();
        self.ids.insert(self.tasks.spawn(receive(parcel, app, is_new, shared.clone())).id(), id);
    }

    /// The id of one that is on disk, and so may be acked. `None` at once if none is under way.
    pub(super) async fn next(&mut self) -> Option<Result<String, Error>> {
        let (task, outcome) = match self.tasks.join_next_with_id().await? {
            Ok(ended) => ended,
            Err(cause) => (cause.id(), Err(Error::new(ErrorCode::Internal, cause.to_string()))),
        };
        self.ids.remove(&task).map(|id| outcome.map(|()| id))
    }
}

/// Fails only if it is worth sending again.
async fn receive(
    parcel: Parcel,
    app: Option<CloudApp>,
    is_new: bool,
    shared: Arc<Shared>,
) -> Result<(), Error> {
    let Parcel { id, key, payload, .. } = parcel;
    let title =
        excerpt(payload.get("title").and_then(|it| it.as_str()).unwrap_or_default()).to_owned();
    let reason = match (app, Payload::sift(payload)) {
        (None, _) => "its key has no proper name".to_owned(),
        (_, Err(problem)) => problem.message,
        (Some(app), Ok(payload)) => match show(&id, app, is_new, payload, &shared).await {
            Ok(()) => return Ok(()),
            Err(error) if error.code.status() >= 500 => return Err(error),
            Err(error) => error.message,
        },
    };
    tracing::info!("{id} from the relay was not shown: {reason}");
    shared
        .engine
        .write(move |database| database.note_unshown(&id, excerpt(&key.name), &title))
        .await?;
    shared.relay.note_receipt();
    Ok(())
}

async fn show(
    id: &str,
    app: CloudApp,
    is_new: bool,
    mut payload: Payload,
    shared: &Arc<Shared>,
) -> Result<(), Error> {
    // The person may have deleted the app since its key last sent.
    shared.engine.tell(Input::Enrol(Box::new((app.clone(), None))));
    let icon = payload.icon.take();
    let image = match &payload.image_url {
        Some(url) => fetch_public(url, limits::PICTURE_FILE).await,
        None => None,
    };
    payload.image_url.take_if(|_| image.is_none());
    let (notification, relayed) = payload.into_notification(app.id.clone());
    let provenance = Provenance { relay: Some(relayed), ..Provenance::default() };
    let delivery = Delivery { provenance, ..Delivery::new(id.into(), notification) };
    deliver(delivery, Copies { image, audio: None }, shared).await?;
    match icon {
        Some(icon) if icon.starts_with("data:") => set_icon(app, Some(icon), shared).await,
        Some(url) => set_icon(app, fetch_public(&url, LARGEST_ICON).await, shared).await,
        None if is_new => borrow_icon(app, shared).await,
        None => {}
    }
    Ok(())
}

/// One that was only to be spoken has no banner to outlast a crash, and the relay has let go of it.
pub(super) async fn show_unheard(shared: &Arc<Shared>) {
    if shared.relay.config().pairing.is_none() {
        return;
    }
    for mut record in shared.readers.read(|it| it.unheard_records()).await.unwrap_or_default() {
        record.notification.presentation = None;
        _ = deliver(Delivery::of_record(record, true), Copies::default(), shared).await;
    }
}

/// Gives a key its app before it has sent anything, so that the person can design its banner.
pub(crate) async fn enrol(app: CloudApp, shared: &Shared) {
    if shared.engine.apply(Input::Enrol(Box::new((app.clone(), None)))).await.is_ok() {
        borrow_icon(app, shared).await;
    }
}

/// For an app that has none, takes that of the installed product which it is named for.
async fn borrow_icon(app: CloudApp, shared: &Shared) {
    let id = app.id.clone();
    let lacks_one = shared
        .engine
        .inspect(move |center, _| center.profile(&id).is_some_and(|it| it.icon.is_none()));
    if lacks_one.await == Ok(true) {
        let product = app.twin().map_or_else(|| app.name.clone(), |twin| twin.name().to_owned());
        let found = among_neighbours(move |it| {
            Ok(herald_agents::icon_for_product(it, &product).and_then(crate::icns::source_of))
        });
        set_icon(app, found.await.ok().flatten(), shared).await;
    }
}

async fn set_icon(app: CloudApp, source: Option<String>, shared: &Shared) {
    if let Some(source) = source
        && let Ok(Some(kept)) = shared.pictures.keep(&app.id, &source).await
    {
        _ = shared.engine.apply(Input::Enrol(Box::new((app, Some(kept.picture()))))).await;
    }
}

/// Gives it as a `data:` URI. A remote sender must not be able to reach the person's own network.
async fn fetch_public(url: &str, limit: usize) -> Option<String> {
    let request = Outgoing {
        method: "GET".to_owned(),
        url: url.parse().ok()?,
        headers: Vec::new(),
        body: None,
    };
    let rules = Rules { most_redirects: 3, ..Rules::public(limit) };
    let reason = match herald_net::send(&request, &rules, Instant::now() + fetch::DEADLINE).await {
        Ok(Incoming { status: 200, is_cut: false, body, .. }) => {
            return Some(data_uri(&body));
        }
        Ok(Incoming { status: 200, .. }) => format!("it is over {limit} bytes"),
        Ok(Incoming { status, .. }) => format!("its server answered with status {status}"),
        Err(herald_net::SendError::Blocked(_)) => "it is not at a public address".to_owned(),
        Err(error) => error.to_string(),
    };
    tracing::warn!("a cloud agent's picture was left out: {reason}");
    None
}
