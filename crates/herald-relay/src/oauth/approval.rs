//! Deciding on the relay's own page, for when the banner was missed. A browser's form is answered
//! with a page, and anything else with JSON.

use herald_api::relay::{ConsentStatus, Decision, Problem, ProblemCode};
use hyper::header::LOCATION;
use serde_json::{Value, json};

use super::browser::back_to;
use super::pages;
use super::petition::{derive, device_of};
use crate::Result;
use crate::credentials::{Kind, is_same};
use crate::error::not_found;
use crate::http::response::{self, Headed};
use crate::http::{Call, Response};
use crate::mailbox::{Consent, Flow, Mailbox};
use crate::random::plain_code;
use crate::secrets::Secrets;

const TRIES: u32 = 5;

/// Its status and, once that is final, where its browser is to go.
pub(crate) fn standing(consent: &Consent, secrets: &Secrets) -> Value {
    let mut standing = json!({"status": consent.request.status});
    if let Some(redirect) = redirect_of(consent, secrets) {
        standing["redirect"] = redirect.into();
    }
    standing
}

fn redirect_of(consent: &Consent, secrets: &Secrets) -> Option<String> {
    let Flow::Browser { redirect_uri, state, .. } = &consent.flow else { return None };
    let code = derive(Kind::AuthorizationCode, &consent.request.id, secrets);
    let outcome = match consent.request.status {
        // The page that took over is the one that is to answer the client.
        ConsentStatus::Pending | ConsentStatus::Superseded => return None,
        ConsentStatus::Approved => ("code", code.as_str()),
        _ => ("error", "access_denied"),
    };
    Some(back_to(redirect_uri, &[outcome], state.as_deref()))
}

pub(super) fn wants_a_page(call: &Call) -> bool {
    call.header("Accept").is_some_and(|it| it.contains("text/html"))
}

pub(super) async fn status(call: &Call) -> super::Result<Response> {
    let consent = with_consent(call, call.query().text("rid"), false, |_, it| Ok(it)).await?;
    Ok(response::ok(standing(&consent, &call.node.secrets)))
}

pub(super) async fn deny(call: &mut Call) -> Response {
    decide(call, |mailbox, consent, _| mailbox.decide(consent, Decision::Deny)).await
}

pub(super) async fn try_code(call: &mut Call) -> Response {
    let judge = |mailbox: &mut Mailbox, mut consent: Consent, typed: &str| {
        if is_same(&consent.request.code, &plain_code(typed)) {
            return mailbox.decide(consent, Decision::Approve);
        }
        consent.wrong_codes += 1;
        if consent.wrong_codes >= TRIES {
            return mailbox.decide(consent, Decision::Deny);
        }
        mailbox.save_consent(&consent).map(|()| consent)
    };
    decide(call, judge).await
}

/// `judge` is given a pending consent and the code that was typed, and gives it as it then is.
async fn decide(
    call: &mut Call,
    judge: fn(&mut Mailbox, Consent, &str) -> Result<Consent>,
) -> Response {
    let judged = async {
        let form = call.form().await?;
        let typed = form.text("code").to_owned();
        let if_pending = move |mailbox: &mut Mailbox, consent: Consent| {
            if consent.is_pending() { judge(mailbox, consent, &typed) } else { Ok(consent) }
        };
        with_consent(call, form.text("rid"), true, if_pending).await
    };
    let (judged, secrets) = (judged.await, &call.node.secrets);
    match (judged, wants_a_page(call)) {
        (Ok(consent), true) if consent.is_pending() => {
            pages::approval(400, &consent, Some(&miss(&consent).message))
        }
        (Ok(consent), false) if consent.is_pending() => {
            let mut body = json!(miss(&consent));
            body["triesLeft"] = (TRIES - consent.wrong_codes).into();
            response::json(400, &body)
        }
        (Ok(consent), true) => match redirect_of(&consent, secrets) {
            Some(redirect) => response::empty(303).with(LOCATION, &redirect),
            None => pages::approval(200, &consent, None),
        },
        (Ok(consent), false) => response::ok(standing(&consent, secrets)),
        (Err(problem), true) => pages::refusal(&problem),
        (Err(problem), false) => response::failure(&problem),
    }
}

fn miss(consent: &Consent) -> Problem {
    let left = TRIES - consent.wrong_codes;
    let tries = if left == 1 { "try" } else { "tries" };
    ProblemCode::WrongCode.because(format!("That is not the code. {left} {tries} left."))
}

async fn with_consent(
    call: &Call,
    id: &str,
    may_decide: bool,
    work: impl FnOnce(&mut Mailbox, Consent) -> Result<Consent> + Send + 'static,
) -> Result<Consent> {
    if !call.node.secrets.has_signed(device_of(id)) {
        return Err(not_found("request"));
    }
    let id = id.to_owned();
    let found = call.node.transact(move |tx| {
        if may_decide {
            tx.lock_registry()?;
        }
        Mailbox::find(tx, device_of(&id), |mailbox| work(mailbox, mailbox.consent(&id)?))
    });
    found.await?.ok_or_else(|| not_found("request"))
}
