//! Remote MCP, in both generations of the protocol on one URL.

mod events;
mod tools;

use herald_api::relay::{Problem, ProblemCode};
use herald_api::rpc::http::{Request, Server};
use herald_api::rpc::{self, Code, Fault};
use hyper::header::{ALLOW, WWW_AUTHENTICATE};
use serde_json::{Value, json};

use crate::Result;
use crate::http::response::{self, Headed};
use crate::http::{Call, Response};
use crate::limits::SMALL_BODY;
use crate::routes::agent::Agent;

const SERVER: Server = Server {
    name: "herald-relay",
    title: "Herald cloud relay",
    instructions: "These tools reach your person's desktop. send_notification shows a banner, \
        which waits in a queue while the desktop is offline; give it choices to ask a question that \
        one press answers. Then call wait_for_reply, and again while it says timedOut. get_receipt \
        says whether a banner was shown, and herald_status whether the desktop is reachable. A \
        program with no browser gets a token by OAuth's device flow: /register, \
        /device_authorization, then /token. To be woken instead of waiting, subscribe to \
        notification.reply with events/subscribe.",
    has_events: true,
};

/// Why a method gave no result.
enum Failure {
    /// Found before anything has looked at the credential, unlike the others.
    Fault(Fault),
    /// With the word for `data.reason`.
    Reasoned(Fault, &'static str),
    Refused(Problem),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}

pub(crate) async fn respond(call: &mut Call) -> Response {
    serve(call).await.unwrap_or_else(|problem| {
        let response = response::failure(&problem);
        if problem.error != ProblemCode::Unauthorized {
            return response;
        }
        let metadata = format!("{}/.well-known/oauth-protected-resource", call.origin());
        let error = if call.bearer().is_some() { ", error=\"invalid_token\"" } else { "" };
        response.with(WWW_AUTHENTICATE, &format!("Bearer resource_metadata=\"{metadata}\"{error}"))
    })
}

async fn serve(call: &mut Call) -> Result<Response> {
    let agent = Agent::of(call).await?;
    let body =
        call.body(call.node.limits().body_bytes_with_icon().saturating_add(SMALL_BODY)).await;
    let request = body.map(|body| Request::read(call.method(), |name| call.header(name), &body));
    let mut request = match request {
        Ok(Ok(request)) => request,
        Ok(Err(response)) => return agent.vouch().await.map(|()| to_http(response)),
        Err(problem) => return agent.vouch().await.and(Err(problem)),
    };
    let outcome = perform(&mut request, &agent).await;
    if let Err(Failure::Fault(_)) = outcome {
        agent.vouch().await?;
    }
    let answer = |outcome| request.answer(outcome, &SERVER);
    Ok(match outcome {
        Ok(result) => to_http(answer(Ok(result))),
        Err(Failure::Fault(fault)) => to_http(answer(Err(fault))),
        Err(Failure::Reasoned(fault, reason)) => {
            to_http(answer(Err(fault)).with_data(json!({"reason": reason})))
        }
        Err(Failure::Refused(problem)) if problem.error == ProblemCode::Unauthorized => {
            return Err(problem);
        }
        Err(Failure::Refused(problem)) if problem.error == ProblemCode::InvalidRequest => {
            to_http(answer(Err(Fault::params(problem.message))))
        }
        Err(Failure::Refused(problem)) => {
            let mut refusal = answer(Err(Fault(Code::Internal, problem.message.clone())));
            if let status @ (429 | 503) = problem.error.status() {
                refusal.status = status;
            }
            response::with_advice(to_http(refusal.with_data(json!(problem))), &problem)
        }
    })
}

async fn perform(request: &mut Request, agent: &Agent) -> Result<Value, Failure> {
    let result = match request.method.as_str() {
        "tools/call" => return tools::call(&mut request.params, agent).await,
        "events/subscribe" if request.is_stateless => {
            return events::subscribe(&request.params, agent).await;
        }
        "events/unsubscribe" if request.is_stateless => {
            return events::unsubscribe(&request.params, agent).await;
        }
        "events/list" if request.is_stateless => events::list(),
        "tools/list" => tools::list(),
        _ => SERVER.serve(request)?,
    };
    agent.vouch().await?;
    Ok(result)
}

fn to_http(rpc::http::Response { status, body }: rpc::http::Response) -> Response {
    let response = body.map_or_else(|| response::empty(status), |it| response::json(status, &it));
    if status == 405 { response.with(ALLOW, "POST") } else { response }
}
