//! `herald ask`.

use std::pin::pin;
use std::time::Duration;

use clap::Args;
use herald_api::{Ask, Question, WithdrawQuestion};
use herald_client::{Client, Error};
use uuid::Uuid;

use crate::failure::Failure;
use crate::output::{print, print_json, warn};
use crate::signals;

const RETRY_PAUSE: Duration = Duration::from_millis(200);
/// How long after the question expires the daemon still gets to say so.
const GRACE: Duration = Duration::from_secs(3);

#[derive(Args)]
#[command(after_help = "Prints each picked choice on a line, then any typed text.\n\
    Exits 0 with an answer, and 3 if the question was dismissed or expired. Ctrl-C withdraws it.")]
pub(super) struct AskCommand {
    #[arg(allow_hyphen_values = true)]
    question: String,
    /// A button to answer with; up to 8
    #[arg(long = "choice", value_name = "LABEL")]
    choices: Vec<String>,
    /// Let several choices be picked
    #[arg(long)]
    multiple: bool,
    /// Take only the choices, no typed text
    #[arg(long)]
    no_text: bool,
    /// What the person needs to know to answer
    #[arg(long, value_name = "TEXT")]
    body: Option<String>,
    /// Let the question expire after this long
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds)]
    timeout: Option<Duration>,
    /// Who is asking
    #[arg(long, default_value = "cli")]
    app: String,
    /// Print the whole question, with its answer, as JSON
    #[arg(long)]
    json: bool,
}

impl AskCommand {
    pub(super) async fn run(self, client: &Client) -> Result<(), Failure> {
        let mut stop = pin!(signals::stop_requested()?);
        // A refusal goes to standard error here, where a script cannot take it for the answer.
        let explain = |error| match error {
            Error::Refused { error, .. } if !self.json => Failure::Other(error.to_string()),
            other => other.into(),
        };
        let ask = self.request();
        let mut asked = client.call(&ask).await;
        if let Err(Error::Interrupted { .. }) = asked {
            // It may be on disk already; its key makes asking again safe.
            while asked.as_ref().is_err_and(Error::is_transient) {
                tokio::select! {
                    () = tokio::time::sleep(RETRY_PAUSE) => asked = client.call(&ask).await,
                    () = &mut stop => return Err(Failure::Interrupted),
                }
            }
        }
        let asked = asked.map_err(explain)?;
        if asked.answerable == Some(false) {
            warn(
                "herald: Herald has no display or terminal to be answered on. The question waits until \
                  'herald serve' runs on a desktop or in a terminal.",
            );
        }

        let patience = self.timeout.map_or(Duration::MAX, |timeout| timeout.saturating_add(GRACE));
        tokio::select! {
            settled = client.wait_for_answer(&asked.id, patience) => self.report(settled.map_err(explain)?),
            () = stop => {
                if let Err(error) = client.call(&WithdrawQuestion::new(asked.id.clone())).await {
                    warn(format!("herald: the question could not be withdrawn: {error}"));
                }
                Err(Failure::Interrupted)
            }
        }
    }

    fn request(&self) -> Ask {
        let mut ask = Ask::new(self.app.as_str(), &self.question);
        ask.body.clone_from(&self.body);
        ask.choices.clone_from(&self.choices);
        ask.multiple = Some(self.multiple);
        ask.allow_text = Some(!self.no_text);
        ask.expires_seconds = self.timeout.map(|timeout| timeout.as_secs_f64());
        ask.key = Some(Uuid::new_v4().to_string());
        ask
    }

    fn report(&self, question: Question) -> Result<(), Failure> {
        if self.json {
            print_json(&question);
        }
        let answer = question.answer.ok_or(Failure::Unanswered(question.state))?;
        if !self.json {
            answer.choices.iter().chain(&answer.text).for_each(print);
        }
        Ok(())
    }
}
