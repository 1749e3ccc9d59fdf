//! Pairing a phone. The link only lets it ask; the person's word here lets it in.

use std::sync::Arc;
use std::time::Duration;

use herald_api::consent::{Consent, Subject};
use herald_api::limits::excerpt;
use herald_api::person::{AskingPhone, DecidePhone, PhoneLink, PhonePairing};
use herald_api::relay::phone::{Handset, Invitation, check_code};
use herald_api::relay::{Decision, ProblemCode};
use herald_api::{Error, ErrorCode, ForwardingRule, Time};
use herald_core::{Input, Ruling};
use sha2::{Digest, Sha256};

use super::Paired;
use crate::relay::{Api, Config, not_paired, save};
use crate::shared::Shared;
use crate::{clock, petitions};

/// For the phone to ask, and again for the person to answer.
const PATIENCE: Duration = Duration::from_mins(10);

/// A relay that makes up a request while none is expected gets no prompt.
#[derive(Clone, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    Closed,
    Invited {
        link: String,
        expires_at: Time,
        /// The phones that the relay had before, none of which came by this link.
        earlier: Vec<Handset>,
    },
    Asking(Handset),
}

pub(crate) async fn invite(shared: &Shared) -> Result<PhoneLink, Error> {
    let origin = shared.relay.config().url.clone().ok_or_else(not_paired)?;
    let api = Api::as_desktop(shared).await?;
    let invitation: Invitation = match api.send("POST", "/v1/device/invitation", &()).await {
        Err(failure) if failure.is(ProblemCode::NotFound) => {
            let refusal = Error::new(ErrorCode::RelayFailed, "the relay is too old for phones");
            return Err(refusal.with_hint("Install this release on its server, and restart it."));
        }
        outcome => outcome?,
    };
    // It is printed on a terminal, and the relay is not trusted.
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_.".contains(it);
    if excerpt(&invitation.code) != invitation.code || !invitation.code.chars().all(is_plain) {
        return Err(Error::new(ErrorCode::RelayFailed, "the relay gave a malformed invitation"));
    }
    let lifetime = Duration::from_secs(invitation.expires_in_seconds).min(PATIENCE);
    let (link, expires_at) = (invitation.link(&origin), clock::now().wall.plus(lifetime));
    let earlier = shared.relay.phones.listed.borrow().clone().unwrap_or_default();
    set_stage(Stage::Invited { link: link.clone(), expires_at, earlier }, shared);
    // Its request comes by the link, which should not be left to its back-off.
    shared.relay.reconnect();
    Ok(PhoneLink { link, expires_at, is_answerable: shared.has_surface() })
}

/// A phone that is asking is refused.
pub(crate) fn cancel(shared: &Shared) {
    set_stage(Stage::Closed, shared);
}

fn set_stage(stage: Stage, shared: &Shared) {
    let change = |known: &mut Stage| std::mem::replace(known, stage.clone()) != stage;
    if shared.relay.phones.stage.send_if_modified(change) {
        shared.dashboard.changes.announce();
    }
}

fn stage(shared: &Shared) -> Stage {
    shared.relay.phones.stage.borrow().clone()
}

pub(crate) fn describe(shared: &Shared) -> PhonePairing {
    let mut pairing = PhonePairing { invited: None, asking: None };
    match stage(shared) {
        Stage::Closed => {}
        Stage::Invited { link, expires_at, .. } => {
            pairing.invited =
                Some(PhoneLink { link, expires_at, is_answerable: shared.has_surface() });
        }
        Stage::Asking(handset) => pairing.asking = Some(introduce(&handset)),
    }
    pairing
}

fn introduce(Handset { id, name, public_key, .. }: &Handset) -> AskingPhone {
    let digest = Sha256::digest(hex::decode(public_key).unwrap_or_default());
    AskingPhone { id: id.clone(), name: excerpt(name).to_owned(), code: check_code(digest.into()) }
}

/// Takes in the relay's list, and gives the id of the phone that the person is being asked about.
pub(super) fn hear(
    handsets: &[Handset],
    is_paired: impl Fn(&Handset) -> bool,
    shared: &Shared,
) -> Option<String> {
    let mut unconfirmed = handsets.iter().filter(|it| !it.is_confirmed);
    let asking = match stage(shared) {
        Stage::Closed => return None,
        Stage::Invited { earlier, .. } => {
            Some(unconfirmed.rfind(|it| !is_paired(it) && !earlier.contains(it))?.clone())
        }
        Stage::Asking(handset) => unconfirmed.any(|it| it.id == handset.id).then_some(handset),
    };
    set_stage(asking.clone().map_or(Stage::Closed, Stage::Asking), shared);
    asking.map(|handset| handset.id)
}

/// Ends an invitation when its time is up, and keeps a prompt up for the phone that is asking.
pub(crate) async fn keep_asking(shared: Arc<Shared>) {
    let mut stages = shared.relay.phones.stage.subscribe();
    loop {
        let stage = stages.borrow_and_update().clone();
        let decision = tokio::select! {
            decision = await_word(stage, &shared) => decision,
            _ = stages.changed() => continue,
        };
        let Some(decision) = decision else {
            cancel(&shared);
            continue;
        };
        if let Err(error) = decide(decision, shared.clone()).await {
            shared.warn_the_person("phone", "That phone was not paired", error.sentence());
        }
    }
}

/// `None` if none comes in time.
async fn await_word(stage: Stage, shared: &Shared) -> Option<DecidePhone> {
    match stage {
        Stage::Closed => std::future::pending().await,
        Stage::Invited { expires_at, .. } => {
            tokio::time::sleep(expires_at.since(clock::now().wall)).await;
            None
        }
        Stage::Asking(handset) => {
            let terms = terms(introduce(&handset), shared);
            let ruling = petitions::ask(shared, terms, Some(PATIENCE.as_secs_f64())).await;
            let approval = DecidePhone { id: handset.id, decision: Decision::Approve };
            (ruling == Ok(Ruling::Allowed)).then_some(approval)
        }
    }
}

fn terms(AskingPhone { name, code, .. }: AskingPhone, shared: &Shared) -> Consent {
    let mut notes = vec!["It can answer your agents, and allow what they ask to run.".to_owned()];
    if !shared.forwarding.rules.borrow().in_force().any(ForwardingRule::is_for_phone) {
        notes.push(ForwardingRule::usual().in_words() + ".");
    }
    Consent {
        subjects: vec![
            Subject::captioned("It calls itself", name),
            Subject::captioned("Your phone must be showing this code", code),
        ],
        notes,
        ..Consent::yes_or_deny("Pair this phone?", "Pair")
    }
}

/// Only the person's own press may lead here.
pub(crate) async fn decide(word: DecidePhone, shared: Arc<Shared>) -> Result<(), Error> {
    let _turn = shared.relay.turn.lock().await;
    let handset = match stage(&shared) {
        Stage::Asking(handset) if handset.id == word.id => handset,
        _ => return Err(Error::new(ErrorCode::Conflict, "that phone is no longer asking")),
    };
    let admitting = async {
        let AskingPhone { id, name, .. } = introduce(&handset);
        let mut config = Config::clone(&shared.relay.config());
        let (public_key, paired_at) = (handset.public_key, clock::now().wall);
        config.phones.push(Paired { id, name, public_key, paired_at });
        shared.engine.apply(Input::PhonePaired).await?;
        save(&shared, config).await
    };
    let outcome = if word.decision == Decision::Approve { admitting.await } else { Ok(()) };
    cancel(&shared);
    outcome
}
