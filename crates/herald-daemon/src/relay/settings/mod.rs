//! The relay's settings: this desktop's own, and the server's.

mod request;

use std::sync::Arc;

use herald_api::consent::{Consent, Subject};
use herald_api::relay::{Info, Origin, SERVER_SETTINGS, ServerSetting, ServerSettings};
use herald_api::{Error, ErrorCode, RelaySettings, RelayStep, RelayStepPhase, limits};
use herald_core::Ruling;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use self::request::{Changes, INERT};
use super::api::blaming;
use super::status::{self, LOOKING_PATIENCE};
use super::{Api, Config, Secret, pairing, save};
use crate::petitions;
use crate::shared::Shared;

const ADMIN_PATH: &str = "/v1/admin/settings";
const TOKEN_ADVICE: &str = "Make a new one with `herald relay operator-token`, and store it with \
    `herald relay set-token`. If the relay is not yours, `herald relay delete --confirm` forgets it.";

#[derive(Deserialize)]
struct Sheet {
    settings: ServerSettings,
}

pub(super) async fn read_server(operator: &Api) -> Result<ServerSettings, Error> {
    let sheet = operator.get::<Sheet>(ADMIN_PATH).await;
    sheet.map(|it| it.settings).map_err(blaming("operator token", TOKEN_ADVICE))
}

pub(super) async fn write_server(operator: &Api, changes: &ServerSettings) -> Result<(), Error> {
    let sheet = operator.send::<Sheet>("PUT", ADMIN_PATH, changes).await;
    sheet.map(drop).map_err(blaming("operator token", TOKEN_ADVICE))
}

pub(crate) async fn read(shared: &Shared) -> RelaySettings {
    let (config, mut sheet) = (shared.relay.config(), RelaySettings::default());
    sheet.pairing_secret_set = config.pairing_secret.is_some();
    let (values, unread) = server_values(&config, shared).await;
    sheet.errors.extend(unread.map(|error| ("relayURL".to_owned(), error.sentence())));
    sheet.settings = own_values(&config);
    sheet.settings.extend(values.into_iter().map(|(key, value)| (key, value.into())));
    sheet
}

fn own_values(config: &Config) -> Map<String, Value> {
    let inert =
        INERT.map(|(key, default)| (key, json!(config.inert.get(key).map_or(default, |it| it))));
    let domain = config.custom_domain.as_ref().map(|domain| {
        (
            "customDomain",
            json!({"zone": domain.zone, "hostname": domain.hostname, "attached": true}),
        )
    });
    let own = [
        ("deviceName", json!(config.device_name)),
        ("pingSeconds", json!(config.ping_seconds.unwrap_or(Config::DEFAULT_PING_SECONDS))),
        ("deployedHash", json!(config.deployed_version)),
    ];
    let deployed_at = config.deployed_at.map(|at| ("deployedAt", json!(at)));
    let all = own.into_iter().chain(inert).chain(domain).chain(deployed_at);
    all.map(|(key, value)| (key.to_owned(), value)).collect()
}

/// As the server has them or, with the reason if it could not say, as they were last set from here.
async fn server_values(config: &Config, shared: &Shared) -> (ServerSettings, Option<Error>) {
    let live = async {
        if config.pairing.is_some() {
            let api = status::glancing(config, shared).await?;
            return Ok(api.get::<Info>("/v1/device/info").await?.settings);
        }
        match Api::as_operator_of(config, shared).await? {
            Some(operator) => read_server(&operator.within(LOOKING_PATIENCE)).await,
            None => Ok(ServerSettings::new()),
        }
    };
    let live: Result<_, Error> = live.await;
    let value = |ServerSetting { key, default, .. }| {
        let known = live.as_ref().ok().and_then(|it| it.get(key)).or(config.server.get(key));
        (key.to_owned(), known.copied().unwrap_or(default))
    };
    (SERVER_SETTINGS.map(value).into(), live.err())
}

/// `is_person` if the caller's own word is enough to move this desktop.
pub(crate) async fn change(
    members: Map<String, Value>,
    is_person: bool,
    shared: Arc<Shared>,
) -> Result<RelaySettings, Error> {
    let _turn = shared.relay.turn.lock().await;
    let before = shared.relay.config();
    let mut changes = Changes::read(members, &own_values(&before))?;
    let (mut config, mut warnings) = (Config::clone(&before), Vec::new());
    let question = changes.relocate(&mut config, &mut warnings);
    changes.apply_own(&mut config, &mut warnings);
    if let Some(secret) = changes.pairing_secret.take() {
        config.pairing_secret = Some(Secret::seal(&shared, secret).await?);
    }
    if let Some((question, url)) = question.zip(config.url.as_ref()).filter(|_| !is_person) {
        confirm(question, url, &shared).await?;
    }
    let redeployed = change_server(changes.server, &mut config, &shared).await?;
    let has_left = before.pairing.is_some() && config.pairing.is_none();
    // The old pairing is given up only for one that works.
    if has_left {
        pairing::join(&mut config, &shared).await?;
    }
    if config.url != before.url || config.pairing_secret != before.pairing_secret {
        shared.relay.clear_error();
    }
    save(&shared, config).await?;
    if has_left && pairing::leave(&before, &shared).await.is_err() {
        warnings.push(
            "The earlier relay could not be told, and drops this desktop after 30 days.".to_owned(),
        );
    }
    let mut sheet = read(&shared).await;
    let upload = RelayStep::new("upload", "Send the server settings", RelayStepPhase::Done);
    (sheet.redeployed, sheet.steps, sheet.warnings) =
        (redeployed, Vec::from_iter(redeployed.then_some(upload)), warnings);
    Ok(sheet)
}

/// True if the server took a change. With no address yet, one waits for the first deployment.
async fn change_server(
    mut changes: ServerSettings,
    config: &mut Config,
    shared: &Shared,
) -> Result<bool, Error> {
    if !changes.is_empty() {
        let (current, _) = server_values(config, shared).await;
        changes.retain(|key, value| current.get(key) != Some(value));
    }
    let Some(ServerSetting { key, variable, .. }) =
        changes.keys().find_map(|key| ServerSetting::named(key))
    else {
        return Ok(false);
    };
    if config.operator_token.is_none() {
        return Err(Error::new(
            ErrorCode::Forbidden,
            format!("{key} is the server's: set {variable} there"),
        )
        .with_field(key)
        .with_hint("Or store the relay's operator token, to change it from here."));
    }
    let operator = Api::as_operator_of(config, shared).await?;
    if let Some(operator) = &operator {
        write_server(operator, &changes).await?;
    }
    config.server.append(&mut changes);
    Ok(operator.is_some())
}

/// No agent alone may send a secret to another origin, or break a pairing by moving it.
async fn confirm(
    (question, note): (&str, &str),
    url: &Origin,
    shared: &Shared,
) -> Result<(), Error> {
    let consent = Consent {
        subjects: vec![Subject::new(url.to_string())],
        notes: vec![note.to_owned()],
        ..Consent::yes_or_deny(question, "Allow")
    };
    match petitions::ask(shared, consent, Some(limits::CONFIRMATION_SECONDS as f64)).await? {
        Ruling::Allowed => Ok(()),
        _ => Err(Error::new(ErrorCode::Forbidden, "the person did not allow the change of relay")
            .with_hint("They can press Allow on the banner, or make it in Settings > Cloud.")),
    }
}
