//! What the relay's operator may do from afar.

use std::sync::Arc;
use std::time::Duration;

use herald_api::limits::excerpt;
use herald_api::relay::{
    OPERATOR_TOKEN, Problem, ProblemCode, SERVER_SETTINGS, ServerSetting, ServerSettings,
};
use serde_json::{Map, Value, json};

use crate::Result;
use crate::credentials::{Credential, digest, is_same};
use crate::error::internal;
use crate::node::Node;
use crate::random::new_id;
use crate::signals::Topic;
use crate::store::{Sql, meta};

const TOKEN: &str = "operator-token";
const SETTINGS: &str = "settings";

pub(crate) fn issue_token(sql: &dyn Sql) -> Result<String> {
    let token = new_id(OPERATOR_TOKEN);
    meta::set(sql, TOKEN, &digest(&token)).map(|()| token)
}

pub(crate) async fn authenticate(node: &Arc<Node>, bearer: Option<&str>) -> Result<()> {
    let advice =
        "Send the operator token, which `herald relay operator-token` makes on the server.";
    if bearer.and_then(|it| Credential::read(it, &node.secrets)).is_some() {
        return Err(ProblemCode::WrongCredential.because(advice));
    }
    if let Some(token) = bearer.filter(|it| OPERATOR_TOKEN.fits(it)) {
        let issued = node.transact(|tx| meta::get(tx.sql, TOKEN)).await?;
        if issued.is_some_and(|issued| is_same(&issued, &digest(token))) {
            return Ok(());
        }
    }
    Err(ProblemCode::Unauthorized.because(advice))
}

/// All of them, or none if one is at fault.
pub(crate) async fn change_settings(node: &Arc<Node>, changes: Map<String, Value>) -> Result<()> {
    let changes = changes.into_iter().map(check).collect::<Result<ServerSettings>>()?;
    let saving = node.transact(|tx| {
        tx.lock_registry()?;
        let mut settings = stored_settings(tx.sql)?;
        settings.extend(changes);
        tx.signal(Topic::settings());
        meta::set(tx.sql, SETTINGS, &json!(settings).to_string())
    });
    saving.await?;
    load_settings(node).await
}

fn check((key, value): (String, Value)) -> Result<(String, u64)> {
    if ServerSetting::named(&key).is_none() {
        let known = SERVER_SETTINGS.map(|setting| setting.key).join(", ");
        return Err(Problem::invalid(excerpt(&key), format!("is not one of {known}")));
    }
    let refusal = || Problem::invalid(&key, format!("must be {}", ServerSetting::RULE));
    ServerSetting::read(&value).ok_or_else(refusal).map(|number| (key.clone(), number))
}

fn stored_settings(sql: &dyn Sql) -> Result<ServerSettings> {
    let stored = meta::get(sql, SETTINGS)?;
    serde_json::from_str(stored.as_deref().unwrap_or("{}")).map_err(internal)
}

/// What the operator has set beats the environment.
pub(crate) async fn load_settings(node: &Arc<Node>) -> Result<()> {
    let settings = node.transact(|tx| stored_settings(tx.sql)).await?;
    node.limits.send_modify(|limits| {
        for (key, value) in settings {
            if Arc::make_mut(limits).settings.insert(key.clone(), value) != Some(value) {
                tracing::info!("the operator has set {key} to {value}");
            }
        }
    });
    Ok(())
}

pub(crate) async fn follow_settings(node: &Arc<Node>) {
    let mut changes = node.signals.listen(Topic::settings());
    loop {
        match load_settings(node).await {
            Ok(()) => changes.raised().await,
            Err(_) => tokio::time::sleep(Duration::from_secs(5)).await,
        }
    }
}
