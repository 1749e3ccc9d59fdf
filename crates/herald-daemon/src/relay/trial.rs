//! Proving the whole path, with a banner that goes out to the relay and comes back.

use std::sync::Arc;
use std::time::Duration;

use herald_api::relay::{CloudApp, MintedKey, NewKey};
use herald_api::{Error, RelayTested};
use herald_core::Input;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::api::{Failure, not_paired};
use super::{Api, pairing};
use crate::shared::Shared;
use crate::{folder, store};

const PATIENCE: Duration = Duration::from_secs(10);
/// A relay has a wait for a reply, but none for a receipt.
const GLANCE: Duration = Duration::from_millis(200);
/// Some proxies turn this client away for not being a browser, and many agents use it.
const PYTHON: &str = "Python-urllib/3.12";

pub(crate) async fn run(shared: Arc<Shared>) -> Result<RelayTested, Error> {
    let config = shared.relay.config();
    let anyone = Api::at(config.url.clone().ok_or_else(not_paired)?);
    let mut tested = RelayTested::default();
    tested.paired = config.pairing.is_some();
    if let Err(failure) = anyone.health().await {
        tested.detail = Error::from(failure).sentence();
        return Ok(tested);
    }
    tested.healthy = true;
    let as_python = anyone.clone().with_header("User-Agent", PYTHON);
    tested.browser_check_active =
        as_python.exchange("GET", "/health", None).await.ok().map(|it| it.status == 403);
    shared.relay.reconnect();
    tested.online = tested.paired && pairing::await_link(&shared).await;
    let receipt = round_trip(anyone, &shared).await;
    tested.detail = match &receipt {
        Ok(Some(receipt)) => {
            format!("The test went out to the relay, came back, and was {receipt}.")
        }
        Ok(None) => "The relay took the test, but no receipt came from this desktop.".to_owned(),
        Err(error) => error.sentence(),
    };
    tested.receipt = receipt.ok().flatten().map(str::to_owned);
    tested.round_trip = tested.receipt.is_some();
    Ok(tested)
}

async fn round_trip(anyone: Api, shared: &Shared) -> Result<Option<&'static str>, Error> {
    let desktop = Api::as_desktop(shared).await?;
    let name =
        format!("relay-test-{}", &folder::random_secret().map_err(store::could_not_save)?[..6]);
    let request = NewKey { name: name.clone(), client: None, scope: None };
    let MintedKey { about, key } = desktop.send("POST", "/v1/device/keys", &request).await?;
    let receipt = send_and_follow(&anyone.bearing(&key)).await;
    let purged =
        desktop.delete::<IgnoredAny>(&format!("/v1/device/keys/{}?purge=1", about.id)).await;
    // There is no such app if the banner never came.
    _ = shared.engine.apply(Input::DeleteApp(CloudApp::id_for(&name))).await;
    shared.engine.write(move |database| database.delete_relay_items(&name)).await?;
    Ok(purged.and(receipt)?)
}

async fn send_and_follow(agent: &Api) -> Result<Option<&'static str>, Failure> {
    let test = json!({"notificationId": "test", "title": "Relay test", "sound": "none"});
    agent.send::<IgnoredAny>("POST", "/v1/notify", &test).await?;
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        sleep(GLANCE).await;
        let receipt: Value = agent.get("/v1/receipts/test").await?;
        if let Some(fact) =
            ["displayed", "suppressed"].into_iter().find(|fact| receipt[fact] == true)
        {
            return Ok(Some(fact));
        }
    }
    Ok(None)
}
