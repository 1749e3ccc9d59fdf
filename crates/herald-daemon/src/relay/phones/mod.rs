//! The person's phones. Which ones count is decided here, and the relay is made to agree.

pub(super) mod answers;
mod items;
pub(crate) mod pairing;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use herald_api::relay::phone::{Handset, PHONE_ID};
use herald_api::{Error, ErrorCode, Phone, Time};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::time::Instant;

use self::pairing::Stage;
use super::link::State;
use super::{Api, Config, save};
use crate::back_off::BackOff;
use crate::shared::Shared;
use crate::tasks::to_the_end;

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_mins(1);

/// A phone that the person has confirmed, as it is stored.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Paired {
    id: String,
    name: String,
    /// In hex. No answer counts that it does not verify.
    public_key: String,
    paired_at: Time,
}

impl Paired {
    fn is(&self, handset: &Handset) -> bool {
        (&self.id, &self.public_key) == (&handset.id, &handset.public_key)
    }
}

#[derive(Default)]
pub(super) struct Phones {
    /// As the relay last listed them, on the connection that is open.
    listed: watch::Sender<Option<Vec<Handset>>>,
    stage: watch::Sender<Stage>,
}

/// `None` once the connection has ended.
pub(super) fn note_listed(mut handsets: Option<Vec<Handset>>, shared: &Shared) {
    // An id goes into a path.
    handsets.iter_mut().for_each(|all| all.retain(|it| PHONE_ID.fits(&it.id)));
    let is_silent = |it: &&Handset| it.is_confirmed && !it.has_push;
    let silent =
        Vec::from_iter(handsets.iter().flatten().filter(is_silent).map(|it| it.id.clone()));
    let earlier = shared.relay.phones.listed.send_replace(handsets).unwrap_or_default();
    if earlier.iter().any(|it| it.has_push && silent.contains(&it.id)) {
        let remedy = "Open Herald on it, and turn notifications on.".to_owned();
        shared.warn_the_person("phone", "Your phone will no longer buzz", remedy);
    }
    shared.dashboard.changes.announce();
}

pub(crate) fn list(shared: &Shared) -> Vec<Phone> {
    let listed = shared.relay.phones.listed.borrow().clone().unwrap_or_default();
    let describe = |paired: &Paired| {
        let mut phone = Phone::new(&paired.id, &paired.name, paired.paired_at);
        phone.push = listed.iter().find(|it| paired.is(it)).map(|it| it.has_push);
        phone
    };
    shared.relay.config().phones.iter().map(describe).collect()
}

/// Whether a phone would be sent what is forwarded now. A link that is starting up counts.
pub(crate) fn are_reachable(shared: &Shared) -> bool {
    shared.relay.config().has_phone()
        && !matches!(*shared.relay.state.borrow(), State::Offline { .. })
}

/// Why the person would not notice what is forwarded now.
pub(crate) fn problem(shared: &Shared) -> Option<&'static str> {
    let phones = list(shared);
    if phones.is_empty() {
        Some("No phone is paired.")
    } else if !are_reachable(shared) {
        Some("The relay is offline.")
    } else {
        let is_silent = phones.iter().all(|phone| phone.push == Some(false));
        is_silent.then_some("No phone will buzz until its notifications are turned on.")
    }
}

/// Its answers stop counting at once, whether or not the relay can be told.
pub(crate) async fn revoke(id: String, shared: Arc<Shared>) -> Result<(), Error> {
    if !keep_only(|phone| phone.id != id, &shared).await? {
        let unknown = Error::new(ErrorCode::NotFound, "no such phone").with_field("id");
        return Err(unknown.with_hint("'herald phone' lists them."));
    }
    Ok(())
}

/// False if that is all of them.
async fn keep_only(is_kept: impl Fn(&Paired) -> bool, shared: &Shared) -> Result<bool, Error> {
    let _turn = shared.relay.turn.lock().await;
    let mut config = Config::clone(&shared.relay.config());
    if config.phones.iter().all(&is_kept) {
        return Ok(false);
    }
    config.phones.retain(is_kept);
    save(shared, config).await.map(|()| true)
}

/// For as long as one connection lasts.
pub(super) async fn keep_in_step(api: &Api, shared: &Arc<Shared>) -> Infallible {
    let Phones { listed, stage } = &shared.relay.phones;
    let (mut listed, mut stage) = (listed.subscribe(), stage.subscribe());
    let mut configs = shared.relay.config.subscribe();
    let mut back_off = BackOff::new(FIRST_PAUSE, LONGEST_PAUSE);
    loop {
        let (handsets, began) = (listed.borrow_and_update().clone(), Instant::now());
        let outcome = tokio::select! {
            outcome = work(handsets, api, shared) => outcome,
            _ = listed.changed() => continue,
            _ = stage.changed() => continue,
            _ = configs.changed() => continue,
        };
        let Err(error) = outcome;
        tracing::warn!("the phones are behind: {error}");
        if began.elapsed() > LONGEST_PAUSE {
            back_off.reset();
        }
        back_off.pause().await;
    }
}

/// Nothing is sent while the relay would show it to a phone that has been revoked.
async fn work(
    handsets: Option<Vec<Handset>>,
    api: &Api,
    shared: &Arc<Shared>,
) -> Result<Infallible, Error> {
    if let Some(handsets) = handsets {
        reconcile(handsets, api, shared).await?;
        if shared.relay.config().has_phone() {
            return items::keep_sending(api, shared).await;
        }
    }
    std::future::pending().await
}

async fn reconcile(handsets: Vec<Handset>, api: &Api, shared: &Arc<Shared>) -> Result<(), Error> {
    let config = shared.relay.config();
    let is_paired = |handset: &Handset| config.phones.iter().any(|it| it.is(handset));
    let asking = pairing::hear(&handsets, is_paired, shared);
    for handset in handsets.iter().filter(|it| Some(&it.id) != asking.as_ref()) {
        let path = format!("/v1/device/phones/{}", handset.id);
        match (is_paired(handset), handset.is_confirmed) {
            (true, true) => {}
            (true, false) => _ = api.send::<IgnoredAny>("PUT", &path, &()).await?,
            (false, _) => _ = api.delete::<IgnoredAny>(&path).await?,
        }
    }
    // Such a phone has unpaired itself.
    let gone = config.phones.iter().filter(|phone| !handsets.iter().any(|it| phone.is(it)));
    let (gone, shared) = (Vec::from_iter(gone.cloned()), shared.clone());
    if !gone.is_empty() {
        to_the_end(async move { keep_only(|it| !gone.contains(it), &shared).await }).await?;
    }
    Ok(())
}
