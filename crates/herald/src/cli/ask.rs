//! `herald ask`.

use std::env;
use std::pin::pin;
use std::time::Duration;

use clap::Args;
use herald_api::{AppId, Ask, NotificationId, Question, SessionState, Speak, WithdrawQuestion};
use herald_client::{Client, Error};
use tokio::time::timeout;

use crate::failure::Failure;
use crate::output::{print, print_json, warn};
use crate::session::CommandSession;
use crate::signals;

const OPTION_NAMES: [(&str, &str); 5] = [
    ("title", "the question"),
    ("body", "--body"),
    ("app", "--app"),
    ("choices", "--choice"),
    ("expiresSeconds", "--timeout"),
];
/// How long the daemon still gets once the question has expired, or after Ctrl-C.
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
    /// Also say the question aloud
    #[arg(long)]
    speak: bool,
    /// Who is asking [default: cli, or the app of a sender token]
    #[arg(long)]
    app: Option<AppId>,
    /// Print the whole question, with its answer, as JSON
    #[arg(long)]
    json: bool,
}

impl AskCommand {
    pub(super) async fn run(self, client: &Client) -> Result<(), Failure> {
        self.check_question()?;
        let ask = self.request(super::app_or_own(self.app.clone(), client));
        let session = CommandSession::enter(client, &ask.app, SessionState::Working).await;
        let outcome = self.ask(ask, &session.client).await;
        session.leave().await;
        outcome
    }

    async fn ask(&self, ask: Ask, client: &Client) -> Result<(), Failure> {
        let mut stop = pin!(signals::stop_requested()?);
        // A refusal goes to standard error here, where a script cannot take it for the answer.
        let explain = |error: Error| match error.renaming(&OPTION_NAMES) {
            Error::Refused { error, .. } if !self.json => Failure::Other(error.to_string()),
            other => other.into(),
        };
        let patience = self.timeout.map_or(Duration::MAX, |timeout| timeout.saturating_add(GRACE));

        let mut asking = pin!(client.ask(ask, patience));
        let asked = tokio::select! {
            asked = &mut asking => asked.map_err(explain)?,
            // The question may be on its way, and must not be left behind.
            () = &mut stop => return match timeout(GRACE, asking).await {
                Ok(Ok(asked)) => withdraw(client, asked.id).await,
                _ => Err(Failure::Interrupted),
            },
        };
        if asked.answerable == Some(false) {
            warn(
                "herald: Herald has no display or terminal to be answered on. Run 'herald open' \
                 and answer in the dashboard; the question is kept.",
            );
        }
        tokio::select! {
            settled = client.wait_for_answer(&asked.id, patience) => {
                self.report(settled.map_err(explain)?)
            }
            () = stop => withdraw(client, asked.id.clone()).await,
        }
    }

    /// A question may begin with a hyphen, but a mistyped option must not be put to the person.
    fn check_question(&self) -> Result<(), Failure> {
        let is_like_an_option =
            self.question.starts_with("--") && !self.question.contains([' ', '?']);
        if is_like_an_option && !env::args_os().any(|argument| argument == "--") {
            return Err(Failure::usage(format!("unexpected argument '{}' found", self.question)));
        }
        Ok(())
    }

    fn request(&self, app: AppId) -> Ask {
        let mut ask = Ask::new(app, &self.question);
        ask.body.clone_from(&self.body);
        ask.choices.clone_from(&self.choices);
        ask.multiple = Some(self.multiple);
        ask.allow_text = Some(!self.no_text);
        ask.expires_seconds = self.timeout.map(|timeout| timeout.as_secs_f64());
        ask.speak = self.speak.then_some(Speak::Switch(true));
        ask
    }

    fn report(&self, question: Question) -> Result<(), Failure> {
        if self.json {
            print_json(&question)?;
        }
        let answer = question.answer.ok_or(Failure::Unanswered(question.state))?;
        if !self.json {
            answer.choices.iter().chain(&answer.text).try_for_each(print)?;
        }
        Ok(())
    }
}

async fn withdraw(client: &Client, id: NotificationId) -> Result<(), Failure> {
    if let Err(error) = client.call(&WithdrawQuestion::new(id)).await {
        warn(format!("herald: the question could not be withdrawn: {error}"));
    }
    Err(Failure::Interrupted)
}
