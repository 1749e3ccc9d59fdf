//! `ask_user` and `wait_for_answer`.

use std::time::{Duration, Instant};

use herald_api::operation::{Impact, Tool};
use herald_api::{AppId, Ask, GetQuestion, NotificationId, Question, Speak, WithdrawQuestion};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Composite, Outcome};
use crate::call::Call;
use crate::failure::Failure;

/// Just under the shortest time-out that a known client puts on a call.
const USUAL_WAIT: Duration = Duration::from_secs(50);
const LONGEST_WAIT_SECONDS: f64 = 86_400.0;
const NOWHERE_TO_ANSWER: &str = "Herald has no display or terminal on which the person could \
    answer, and its dashboard is not open. Tell them to run `herald open` and answer there; the \
    question is kept.";
const APP_WITHOUT_IDENTITY: &str = "agent.mcp";

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct AskUser {
    /// One short sentence.
    question: String,
    /// What the person needs to know to answer. Markdown links are drawn.
    details: Option<String>,
    /// Up to 8 distinct labels; one press on one of them answers.
    #[serde(default)]
    choices: Vec<String>,
    /// Whether several choices may be picked. Default: false.
    multiple: Option<bool>,
    /// Whether the person may type an answer. Default: true.
    allow_text: Option<bool>,
    /// Seconds until an unanswered question expires. Default: never.
    expires_seconds: Option<f64>,
    /// Seconds to wait in this call. Default: 50.
    wait_seconds: Option<f64>,
    /// Default: agent.mcp.
    app: Option<AppId>,
    #[serde(default)]
    #[schemars(schema_with = "super::speech::argument")]
    speak: Option<Speak>,
}

impl Composite for AskUser {
    const TOOL: Tool = Tool::new(
        "ask_user",
        "Ask the person",
        Impact::Changes,
        "Ask the person a question on a desktop banner and wait for the answer. Use it whenever \
         you need a decision or a fact from them; offer choices where you can. If the result's \
         state is pending, they have not answered yet: call wait_for_answer with its id, and do \
         not ask again. dismissed and expired mean no answer.",
    )
    .defaulting_app();

    async fn run(self, call: &Call<'_>) -> Outcome {
        let mut ask =
            Ask::new(self.app.unwrap_or_else(|| APP_WITHOUT_IDENTITY.into()), self.question);
        ask.body = self.details;
        ask.choices = self.choices;
        ask.multiple = self.multiple;
        ask.allow_text = self.allow_text;
        ask.expires_seconds = self.expires_seconds;
        ask.speak = self.speak;
        let (began, patience) = (Instant::now(), patience(self.wait_seconds));
        let client = call.client_in_session(patience.min(USUAL_WAIT)).await;
        let asked = client.ask(ask, patience.min(USUAL_WAIT)).await;
        let question = asked.map_err(|error| {
            call.explain(error.renaming(&[("title", "question"), ("body", "details")]))
        })?;

        let withdrawal = WithdrawQuestion::new(question.id.clone());
        let outcome = await_answer(question, patience.saturating_sub(began.elapsed()), call).await;
        if let Err(Failure::Cancelled) = outcome {
            // The agent never learns this question's id, so an answer would reach nobody.
            call.send(withdrawal).await.map_err(|_| Failure::Cancelled)?;
        }
        outcome
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct WaitForAnswer {
    /// The id that ask_user returned.
    id: NotificationId,
    /// Seconds to wait in this call. Default: 50.
    wait_seconds: Option<f64>,
}

impl Composite for WaitForAnswer {
    const TOOL: Tool = Tool::new(
        "wait_for_answer",
        "Wait for an answer",
        Impact::ReadOnly,
        "Keep waiting for the answer to a question from ask_user. Call it again for as long as \
         the state is pending. An answer can be read any number of times.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let patience = patience(self.wait_seconds);
        let question = match call.client().call(&GetQuestion::new(self.id.clone())).await {
            Ok(question) => return await_answer(question, patience, call).await,
            // The daemon may only be restarting, with the question safe on its disk.
            Err(error) if error.is_transient() => {
                call.wait(patience, call.client().wait_for_answer(&self.id, patience)).await?
            }
            refused => refused,
        };
        question.map(|question| report(&question)).map_err(|error| call.explain(error))
    }
}

fn patience(seconds: Option<f64>) -> Duration {
    seconds.map_or(USUAL_WAIT, |it| Duration::from_secs_f64(it.clamp(0.0, LONGEST_WAIT_SECONDS)))
}

async fn await_answer(known: Question, patience: Duration, call: &Call<'_>) -> Outcome {
    if !known.is_pending() {
        return Ok(report(&known));
    }
    match call.wait(patience, call.client().wait_for_answer(&known.id, patience)).await? {
        Ok(question) => Ok(report(&question)),
        Err(error) if error.is_transient() => {
            let mut result = report(&known);
            result["next"] =
                format!("{} Herald has stopped, but it keeps the question.", keep_waiting(&known))
                    .into();
            result["hint"] = call.client().location().how_to_start().into();
            Ok(result)
        }
        Err(error) => Err(call.explain(error)),
    }
}

fn report(question: &Question) -> Value {
    let mut result = json!(question);
    if question.answerable == Some(false) {
        result["next"] = format!("{} {NOWHERE_TO_ANSWER}", keep_waiting(question)).into();
    } else if question.is_pending() {
        result["next"] = keep_waiting(question).into();
    }
    result
}

fn keep_waiting(question: &Question) -> String {
    format!("You have no answer yet. Call wait_for_answer with id {} to keep waiting.", question.id)
}
