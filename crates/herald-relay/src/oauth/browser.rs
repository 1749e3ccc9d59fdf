//! The flow for a client that can send its person's browser here.

use herald_api::relay::ProblemCode;
use hyper::header::LOCATION;
use url::Url;

use super::{
    OAuthError, Result, check_resource, check_scope, clients, pages, petition, resource_of,
};
use crate::http::response::{self, Headed};
use crate::http::{Call, Form, Response};
use crate::mailbox::Flow;

const LONGEST_STATE: usize = 4096;

pub(super) async fn authorize(call: &Call) -> Response {
    begin(call).await.unwrap_or_else(|problem| match problem.error {
        ProblemCode::NotPaired => pages::notice(200, "Pair a desktop first", &problem.message),
        ProblemCode::Internal => pages::notice(502, "That did not work", &problem.message),
        _ => pages::refusal(&problem),
    })
}

async fn begin(call: &Call) -> crate::Result<Response> {
    let query = call.query();
    let (redirect_uri, state) = (query.text("redirect_uri"), query.get("state"));
    let client = clients::find(call, query.text("client_id")).await?.ok_or_else(|| {
        ProblemCode::InvalidRequest.because("This relay does not know that app. Add it again.")
    })?;
    if !client.redirect_uris.iter().any(|registered| registered == redirect_uri) {
        return Err(
            ProblemCode::InvalidRequest.because("The app did not register that redirect_uri.")
        );
    }
    let flow = match flow_in(&query, resource_of(&call.origin())) {
        Ok(flow) => flow,
        Err(OAuthError { error, description, .. }) => {
            let outcome = [("error", &*error), ("error_description", &description)];
            return Ok(response::empty(302).with(LOCATION, &back_to(redirect_uri, &outcome, state)));
        }
    };
    let (wanted, address) = (query.get("device").map(str::to_owned), call.address());
    let petition = call
        .node
        .transact(move |tx| petition::begin(tx, client, flow, wanted.as_deref(), &address));
    Ok(pages::petition(&petition.await?, call.request.uri().query().unwrap_or_default()))
}

fn flow_in(query: &Form, resource: String) -> Result<Flow> {
    if query.text("response_type") != "code" {
        return Err(OAuthError::new("unsupported_response_type", "response_type must be code."));
    }
    let challenge = query.text("code_challenge").to_owned();
    let is_base64 = challenge.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it));
    if !is_base64 || challenge.len() != 43 || query.text("code_challenge_method") != "S256" {
        let rule = "Send a code_challenge of 43 characters, and code_challenge_method=S256.";
        return Err(OAuthError::new("invalid_request", rule));
    }
    if query.text("state").len() > LONGEST_STATE {
        return Err(OAuthError::new(
            "invalid_request",
            format!("state must be at most {LONGEST_STATE} bytes."),
        ));
    }
    check_resource(query.get("resource"), &resource)?;
    check_scope(query.get("scope"))?;
    let (redirect_uri, state) =
        (query.text("redirect_uri").into(), query.get("state").map(String::from));
    Ok(Flow::Browser { redirect_uri, state, challenge, resource })
}

/// Where the browser is to take the outcome.
pub(super) fn back_to(redirect_uri: &str, outcome: &[(&str, &str)], state: Option<&str>) -> String {
    let Ok(mut url) = Url::parse(redirect_uri) else { return "/".to_owned() };
    url.query_pairs_mut().extend_pairs(outcome).extend_pairs(state.map(|it| ("state", it)));
    url.into()
}
