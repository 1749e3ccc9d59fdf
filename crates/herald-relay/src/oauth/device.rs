//! The flow for a client with no browser, which shows its person a code instead.

use herald_api::relay::{Problem, ProblemCode};
use serde_json::json;

use super::petition::{self, Petition, device_of};
use super::{
    OAuthError, Result, approval, check_resource, check_scope, clients, pages, resource_of,
};
use crate::http::{Call, Response, response};
use crate::limits::{self, TEN_MINUTES};
use crate::mailbox::{CONSENT_LIFETIME, Consent, Flow, Mailbox};
use crate::random::plain_code;
use crate::store::{Tx, params};
use crate::window::{Rate, SharedWindow};

pub(super) const INTERVAL_SECONDS: u64 = 5;
const WRONG_CODES: Rate =
    Rate { most: limits::WRONG_GUESSES_IN_TEN_MINUTES, span: TEN_MINUTES, of: "wrong user codes" };

pub(super) async fn authorize(call: &mut Call) -> Result<Response> {
    let (form, origin) = (call.form().await?, call.origin());
    let client = clients::authenticate(call, &form).await?;
    let resource = resource_of(&origin);
    check_scope(form.get("scope"))?;
    check_resource(form.get("resource"), &resource)?;
    let flow = Flow::Device { interval_seconds: INTERVAL_SECONDS, polled_at: None, resource };
    let address = call.address();
    let begun = call
        .node
        .transact(move |tx| petition::begin(tx, client, flow, form.get("device"), &address));
    let Petition { consent, code, desktops, index } = begun.await.map_err(refusal)?;
    let user_code = consent.request.user_code.unwrap_or_default();
    Ok(response::ok(json!({
        "device_code": code,
        "user_code": user_code,
        "verification_uri": format!("{origin}/activate"),
        "verification_uri_complete": format!("{origin}/activate?user_code={user_code}"),
        "expires_in": CONSENT_LIFETIME.as_secs(),
        "interval": INTERVAL_SECONDS,
        "device_name": desktops[index].name,
        "device_count": desktops.len(),
        "device_index": index + 1,
        "device_online": desktops[index].is_online,
    })))
}

fn refusal(Problem { error, message, .. }: Problem) -> OAuthError {
    match error {
        ProblemCode::RateLimited => OAuthError {
            status: 429,
            retry_after_seconds: Some(60),
            ..OAuthError::new("slow_down", message)
        },
        ProblemCode::Internal => {
            OAuthError { status: 502, ..OAuthError::new("temporarily_unavailable", message) }
        }
        _ => OAuthError::new("invalid_request", message),
    }
}

/// Takes the user code. The agent knows that too, so the approval code is asked for next.
pub(super) async fn activate(call: &mut Call) -> Response {
    if call.method() == "GET" {
        return pages::activation(200, call.query().text("user_code"), None);
    }
    let typed = call.form().await.map(|form| form.text("user_code").to_owned()).unwrap_or_default();
    let (code, address) = (plain_code(&typed), call.address());
    match (
        call.node.transact(move |tx| find(tx, &code, &address)).await,
        approval::wants_a_page(call),
    ) {
        (Ok(consent), true) => pages::approval(200, &consent, None),
        (Ok(Consent { request, .. }), false) => {
            response::ok(json!({"rid": request.id, "clientName": request.client_name}))
        }
        (Err(problem), true) => {
            let page = pages::activation(problem.error.status(), &typed, Some(&problem.message));
            response::with_advice(page, &problem)
        }
        (Err(problem), false) => response::failure(&problem),
    }
}

fn find(tx: &Tx, user_code: &str, address: &str) -> crate::Result<Consent> {
    tx.lock_registry()?;
    let guesses = SharedWindow::with_room(tx, WRONG_CODES, address)?;
    let select = "SELECT id FROM consents WHERE user_code = $1 ORDER BY created_at";
    if let Some(id) = tx.column::<String>(select, params![user_code])?.pop()
        && let Some(consent) = Mailbox::find(tx, device_of(&id), |mailbox| mailbox.consent(&id))?
    {
        return consent.check_pending().map(|()| consent);
    }
    guesses.count()?;
    Err(ProblemCode::NotFound
        .because("No agent is waiting with that code. Check it, and try again."))
}
