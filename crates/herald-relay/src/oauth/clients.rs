//! Dynamic registration. Being registered grants nothing but the right to ask the person.

use base64::prelude::{BASE64_STANDARD, Engine};
use herald_api::operation::decode;
use herald_api::relay::{HexId, is_loopback};
use herald_api::template::reorders_text;
use serde::{Deserialize, Serialize};
use serde_json::json;
use url::Url;

use super::{AUTH_METHODS, DEVICE_GRANT, GRANTS, OAuthError, Result, SCOPE};
use crate::credentials::{digest, is_same};
use crate::http::{Call, Form, Response, response};
use crate::limits::{HOUR, SMALL_BODY};
use crate::random::{new_id, new_secret};
use crate::store::{Tx, json, params};
use crate::window::{Rate, SharedWindow};

const CLIENT_ID: HexId = HexId { prefix: "hc_", digits: 32 };
/// Besides those that have a connector, or are asking for one.
const KEPT: u64 = 200;
const LONGEST_NAME: usize = 60;
const MOST_REDIRECTS: usize = 10;
const LONGEST_REDIRECT: usize = 500;
/// Those that a browser would run or read for itself, rather than hand to an application.
const BROWSERS_SCHEMES: [&str; 9] =
    ["javascript", "data", "file", "blob", "vbscript", "about", "ftp", "ws", "wss"];

/// The document of a row of `clients`.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Client {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) redirect_uris: Vec<String>,
    secret_digest: Option<String>,
}

#[derive(Deserialize)]
struct Metadata {
    client_name: Option<String>,
    redirect_uris: Option<serde_json::Value>,
    grant_types: Option<Vec<String>>,
    response_types: Option<Vec<String>>,
    token_endpoint_auth_method: Option<String>,
}

pub(super) async fn register(call: &mut Call) -> Result<Response> {
    let metadata = Metadata::read(&call.body(SMALL_BODY).await?)?;
    let method = metadata.token_endpoint_auth_method.as_deref().unwrap_or("none");
    let secret = (method != "none").then(new_secret);
    let client = Client {
        id: new_id(CLIENT_ID),
        name: tidy_name(metadata.client_name.as_deref().unwrap_or_default()),
        redirect_uris: metadata.redirect_uris()?,
        secret_digest: secret.as_deref().map(digest),
    };
    let mut body = json!({
        "client_id": client.id,
        "client_id_issued_at": call.node.clock.now().epoch_millis() / 1000,
        "client_name": client.name,
        "redirect_uris": client.redirect_uris,
        "token_endpoint_auth_method": method,
        "grant_types": GRANTS,
        "response_types": ["code"],
        "scope": SCOPE,
    });
    if let Some(secret) = secret {
        (body["client_secret"], body["client_secret_expires_at"]) = (secret.into(), 0.into());
    }
    call.node.transact(move |tx| insert(tx, &client)).await?;
    Ok(response::json(201, &body))
}

fn insert(tx: &Tx, client: &Client) -> crate::Result<()> {
    tx.lock_registry()?;
    let rate = Rate { most: tx.limits.registrations_an_hour, span: HOUR, of: "registrations" };
    SharedWindow::with_room(tx, rate, "")?.count()?;
    tx.execute(
        "INSERT INTO clients (id, created_at, document) VALUES ($1, $2, $3)",
        params![&client.id, tx.now, json(client)],
    )?;
    tx.execute(
        "DELETE FROM clients WHERE id NOT IN (SELECT id FROM clients ORDER BY created_at DESC LIMIT $1)
         AND NOT EXISTS (SELECT 1 FROM agent_keys WHERE client_id = clients.id)
         AND NOT EXISTS (SELECT 1 FROM consents WHERE client_id = clients.id)",
        params![KEPT],
    )
}

pub(super) async fn find(call: &Call, id: &str) -> crate::Result<Option<Client>> {
    if !CLIENT_ID.fits(id) {
        return Ok(None);
    }
    let id = id.to_owned();
    call.node
        .transact(move |tx| tx.document("SELECT document FROM clients WHERE id = $1", params![&id]))
        .await
}

/// By Basic authentication, or else by the form.
pub(super) async fn authenticate(call: &Call, form: &Form) -> Result<Client> {
    let basic = call.authorization("Basic");
    let pair = basic.and_then(|it| String::from_utf8(BASE64_STANDARD.decode(it).ok()?).ok());
    let in_form = (form.text("client_id"), form.text("client_secret"));
    let (id, secret) = pair.as_deref().and_then(|it| it.split_once(':')).unwrap_or(in_form);
    let knows =
        |it: &Client| it.secret_digest.as_ref().is_none_or(|own| is_same(own, &digest(secret)));
    find(call, id).await?.filter(knows).ok_or_else(|| OAuthError {
        status: 401,
        challenge: basic.map(|_| "Basic"),
        ..OAuthError::new("invalid_client", "The client is unknown, or its secret is wrong.")
    })
}

impl Metadata {
    fn read(body: &[u8]) -> Result<Self> {
        let invalid = |reason: String| OAuthError::new("invalid_client_metadata", reason);
        let metadata: Self = decode::object(body)
            .and_then(|members| Ok(decode::from_value(members.into(), "")?))
            .map_err(|error| invalid(error.to_string()))?;
        let method = metadata.token_endpoint_auth_method.as_slice();
        for (field, given, allowed) in [
            ("grant_types", metadata.grant_types.as_deref().unwrap_or_default(), &GRANTS[..]),
            ("response_types", metadata.response_types.as_deref().unwrap_or_default(), &["code"]),
            ("token_endpoint_auth_method", method, &AUTH_METHODS),
        ] {
            if !given.iter().all(|it| allowed.contains(&it.as_str())) {
                return Err(invalid(format!("{field} may hold only {}.", allowed.join(", "))));
            }
        }
        Ok(metadata)
    }

    fn redirect_uris(&self) -> Result<Vec<String>> {
        let has = |grant| self.grant_types.iter().flatten().any(|it| it == grant);
        let fewest = usize::from(!has(DEVICE_GRANT) || has("authorization_code"));
        let uris = self.redirect_uris.clone().map_or(Ok(Vec::new()), serde_json::from_value);
        let are_good = |uris: &Vec<String>| {
            (fewest..=MOST_REDIRECTS).contains(&uris.len()) && uris.iter().all(|it| is_redirect(it))
        };
        uris.ok().filter(are_good).ok_or_else(|| {
            let rule = "Give 1 to 10 redirect_uris of at most 500 characters, with no fragment or \
                user: https, http to localhost, or a scheme of the app's own.";
            OAuthError::new("invalid_redirect_uri", rule)
        })
    }
}

fn is_redirect(uri: &str) -> bool {
    let Ok(url) = Url::parse(uri) else { return false };
    let is_plain =
        url.fragment().is_none() && url.username().is_empty() && url.password().is_none();
    let is_safe = match url.scheme() {
        "http" => is_loopback(&url),
        scheme => !BROWSERS_SCHEMES.contains(&scheme),
    };
    is_plain && is_safe && uri.len() <= LONGEST_REDIRECT
}

/// The person decides by this name, so it holds nothing that would turn the text around it.
fn tidy_name(given: &str) -> String {
    let kept =
        given.chars().filter(|&it| !it.is_control() && !reorders_text(it) && !"<>".contains(it));
    let name: String = kept.skip_while(|it| it.is_whitespace()).take(LONGEST_NAME).collect();
    if name.is_empty() { "An app" } else { name.trim_end() }.to_owned()
}
