//! What a paired desktop may ask of its mailbox.

use herald_api::AgentKeys;
use herald_api::limits::excerpt;
use herald_api::relay::phone::LARGEST_CONTENT;
use herald_api::relay::{
    Consents, Decide, Devices, Info, LARGEST_AUDIO, MintedKey, Problem, ProblemCode,
};
use serde::Serialize;
use serde_json::{Value, json};

use super::wrong_method;
use crate::credentials::Credential;
use crate::error::not_found;
use crate::http::response::{self, ok};
use crate::http::{Call, Response, parse_object, read_as};
use crate::limits::SMALL_BODY;
use crate::mailbox::Mailbox;
use crate::{Result, oauth, registry};

const AUDIO_TYPES: [&str; 3] = ["audio/mp4", "audio/x-m4a", "audio/aac"];
/// Its content is escaped once more, which at worst makes six bytes of one.
const LARGEST_ITEM: usize = 6 * LARGEST_CONTENT + SMALL_BODY;

/// A caller whose token each call has yet to check.
struct Desktop<'a> {
    call: &'a mut Call,
    credential: Credential,
}

pub(super) async fn respond(call: &mut Call, path: &[&str]) -> Result<Response> {
    let (credential, method) = (call.desktop()?, call.method().to_owned());
    if call.may_have_large_body() {
        call.node.check_desktop(credential.clone()).await?;
    }
    let desktop = Desktop { call, credential };
    let id = path.last().copied().unwrap_or_default().to_owned();
    match (method.as_str(), path) {
        ("POST", ["receipt"]) => desktop.report(None).await,
        ("POST", ["reply"]) => desktop.report(Some("replied")).await,
        ("PUT", ["reply", id, "audio"]) => desktop.upload((*id).to_owned()).await,
        ("POST", ["status"]) => {
            let mood = desktop.call.json().await;
            desktop.serve(|it| it.set_mood(mood?).map(|()| json!({"ok": true}))).await
        }
        ("GET", ["info"]) => desktop.serve(|it| info(it)).await,
        ("GET", ["usage"]) => {
            let Desktop { call, credential } = desktop;
            call.node
                .transact(move |tx| Mailbox::unlock(tx, &credential, |it| it.usage()))
                .await
                .map(ok)
        }
        ("GET", ["keys"]) => desktop.serve(|it| keys(it)).await,
        ("POST", ["keys"]) => desktop.create_key().await.map(|key| response::json(201, &key)),
        ("DELETE", ["keys", _]) => desktop.revoke_key(id).await,
        ("GET", ["consents"]) => desktop.serve(|it| consents(it)).await,
        ("POST", ["consent"]) => desktop.decide().await,
        ("GET", ["events"]) => desktop.serve(|it| it.list_subscriptions()).await,
        ("DELETE", ["events", "subscriptions", _]) => {
            desktop
                .serve(move |it| {
                    it.remove_subscription(&id).map(|()| json!({"removed": true, "id": id}))
                })
                .await
        }
        ("POST", ["invitation"]) => desktop.serve(|it| it.invite_phone()).await,
        ("PUT", ["phones", _]) => desktop.serve(move |it| it.confirm_phone(&id)).await,
        ("DELETE", ["phones", _]) => {
            desktop.serve(move |it| it.remove_phone(&id).map(|()| json!({"removed": true}))).await
        }
        ("PUT", ["items", _]) => desktop.put_item(id).await,
        ("GET", ["devices"]) => desktop.serve(|it| devices(it, Vec::new())).await,
        ("POST", ["prune"]) => {
            desktop.serve_widely(|it| devices(it, registry::prune(it.tx, it.device)?)).await
        }
        ("DELETE", ["devices", _]) => {
            desktop
                .serve_widely(move |it| {
                    registry::remove(it.tx, it.device, &id).map(|()| json!({"removed": [id]}))
                })
                .await
        }
        ("DELETE", []) => {
            desktop.serve_widely(|it| it.erase().map(|()| json!({"unpaired": true}))).await
        }
        _ => {
            let refusal = methods_of(path).map_or_else(|| not_found("route"), wrong_method);
            desktop.serve(|_| Err::<(), _>(refusal)).await
        }
    }
}

fn methods_of(path: &[&str]) -> Option<&'static str> {
    match path {
        ["receipt" | "reply" | "status" | "consent" | "prune" | "invitation"] => Some("POST"),
        ["info" | "usage" | "consents" | "events" | "devices"] => Some("GET"),
        ["keys"] => Some("GET or POST"),
        ["reply", _, "audio"] | ["items", _] => Some("PUT"),
        ["phones", _] => Some("PUT or DELETE"),
        [] | ["keys" | "devices", _] | ["events", "subscriptions", _] => Some("DELETE"),
        _ => None,
    }
}

fn info(mailbox: &Mailbox) -> Result<Info> {
    Ok(Info {
        reachability: mailbox.reachability()?,
        pending: mailbox.queued(),
        keys: mailbox.active_keys()?.len(),
        settings: mailbox.tx.limits.settings.clone(),
    })
}

fn keys(mailbox: &Mailbox) -> Result<AgentKeys> {
    Ok(AgentKeys::new(Vec::from_iter(mailbox.keys()?.into_iter().map(|key| key.about))))
}

fn consents(mailbox: &Mailbox) -> Result<Consents> {
    Ok(Consents { consents: mailbox.consents()?.into_iter().map(|it| it.request).collect() })
}

fn devices(mailbox: &Mailbox, removed: Vec<String>) -> Result<Devices> {
    Ok(Devices { removed, devices: registry::list(mailbox.tx, mailbox.device)? })
}

impl Desktop<'_> {
    async fn serve<T: Serialize + Send + 'static>(
        self,
        work: impl FnOnce(&mut Mailbox) -> Result<T> + Send + 'static,
    ) -> Result<Response> {
        self.call.node.for_desktop(self.credential, work).await.map(ok)
    }

    /// The same, for work that reaches beyond its own mailbox.
    async fn serve_widely<T: Serialize + Send + 'static>(
        self,
        work: impl FnOnce(&mut Mailbox) -> Result<T> + Send + 'static,
    ) -> Result<Response> {
        let Self { call, credential } = self;
        let serving = call.node.transact(move |tx| {
            tx.lock_registry()?;
            Mailbox::of_desktop(tx, &credential, work)
        });
        serving.await.map(ok)
    }

    async fn report(self, kind: Option<&str>) -> Result<Response> {
        let report = self.call.object().await.and_then(|mut members| {
            members.extend(kind.map(|kind| ("kind".to_owned(), kind.into())));
            read_as(members)
        });
        self.serve(|mailbox| mailbox.report(report?).map(|()| json!({"ok": true}))).await
    }

    async fn upload(self, id: String) -> Result<Response> {
        let bytes = read_audio(self.call).await;
        let store = move |mailbox: &mut Mailbox| {
            let bytes = bytes?;
            let stored = json!({"ok": true, "bytes": bytes.len()});
            mailbox.store_audio(&id, bytes).map(|()| stored)
        };
        self.serve(store).await
    }

    async fn put_item(self, id: String) -> Result<Response> {
        let item = self.call.body(LARGEST_ITEM).await.and_then(|it| read_as(parse_object(&it)?));
        self.serve(move |it| it.put_item(&id, item?).map(|stored| json!({"stored": stored}))).await
    }

    async fn create_key(self) -> Result<MintedKey> {
        let request = self.call.object().await.and_then(|members| {
            let strangers =
                members.keys().filter(|key| !["name", "client", "scope"].contains(&key.as_str()));
            let fields = Vec::from_iter(strangers.map(|key| excerpt(key).to_owned()));
            if fields.is_empty() {
                return read_as(members);
            }
            let message =
                format!("rejected fields: {}. A key has a name and a client.", fields.join(", "));
            Err(Problem { fields, ..ProblemCode::ForbiddenFields.because(message) })
        });
        self.call.node.for_desktop(self.credential, |mailbox| mailbox.create_key(request?)).await
    }

    async fn revoke_key(self, id: String) -> Result<Response> {
        let purges = matches!(self.call.query().text("purge"), "1" | "true");
        let revoke = move |mailbox: &mut Mailbox| {
            mailbox.revoke_key(&id)?;
            if purges {
                mailbox.purge_key(&id)?;
            }
            Ok(json!({"revoked": true, "id": id}))
        };
        self.serve(revoke).await
    }

    async fn decide(self) -> Result<Response> {
        let request = self.call.json().await;
        let decide = |mailbox: &mut Mailbox| -> Result<Value> {
            let Decide { id, decision } = request?;
            let consent = mailbox.decide(mailbox.consent(&id)?, decision)?;
            Ok(oauth::standing(&consent, &mailbox.tx.node.secrets))
        };
        self.serve_widely(decide).await
    }
}

async fn read_audio(call: &mut Call) -> Result<Vec<u8>> {
    let media_type = call.header("Content-Type").and_then(|it| it.split(';').next());
    if !media_type.is_some_and(|it| AUDIO_TYPES.contains(&it.trim().to_lowercase().as_str())) {
        let message = format!("Content-Type must be one of {}.", AUDIO_TYPES.join(", "));
        return Err(ProblemCode::UnsupportedMediaType.because(message));
    }
    let bytes = call.body(LARGEST_AUDIO).await?;
    if bytes.is_empty() {
        return Err(ProblemCode::InvalidRequest.because("The recording is empty."));
    }
    Ok(bytes.into())
}
