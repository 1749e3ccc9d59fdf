//! `herald setup`. It edits the files itself, so it works with the daemon down.

mod summary;

use std::io::{self, IsTerminal, Write};

use clap::Args;
use herald_agents::{
    Client as AgentClient, Effect, Environment, Mention, Mode, Setup, Step, running_program,
};
use herald_client::Client;

use super::doctor::health;
use super::runtime;
use crate::failure::Failure;
use crate::output::{print, warn};

#[derive(Args)]
pub(super) struct SetupCommand {
    /// Only this one, or these: claude-code, codex, cursor, gemini, vscode or claude-desktop
    #[arg(long = "client", value_name = "NAME", value_parser = agent_client)]
    clients: Vec<AgentClient>,
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Remove what setup added
    #[arg(long)]
    undo: bool,
}

fn agent_client(name: &str) -> Result<AgentClient, String> {
    let known =
        || format!("expected one of {}", AgentClient::ALL.map(AgentClient::slug).join(", "));
    AgentClient::from_word(name).ok_or_else(known)
}

/// The setup of the Herald that `client` calls, and the environment that it works in.
pub(super) fn setup_for(client: &Client) -> Result<(Setup, Environment), Failure> {
    let (environment, location) = (Environment::current().map_err(failure)?, client.location());
    // A forwarded port is no concern of a command that is run here.
    let port = location.chosen_port().filter(|_| !environment.has_sender_token());
    let herald = running_program().map_err(failure)?;
    let setup =
        Setup::new(environment.clone(), &herald, location.folder(), port).map_err(failure)?;
    Ok((setup, environment))
}

fn failure(error: herald_agents::Error) -> Failure {
    Failure::Other(error.to_string())
}

impl SetupCommand {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        let (setup, environment) = setup_for(client)?;
        let work = |mode| match self.undo {
            true => setup.undo(&self.clients, mode).map_err(failure),
            false => setup.install(&self.clients, mode).map_err(failure),
        };
        let mut steps = work(Mode::Preview)?;
        if self.undo && steps.is_empty() {
            return report_unrecorded(&setup.mentions(&self.clients));
        }
        let is_needed = steps.iter().any(is_change);
        if self.dry_run || is_needed && !self.yes {
            print(summary::steps(&steps, Mode::Preview))?;
            if self.dry_run {
                print("\nThis was a dry run, so nothing was changed.")?;
                return report_failures(&steps);
            }
            if !is_agreed(&steps)? {
                return Err(Failure::Other("nothing was changed".to_owned()));
            }
        }

        steps = work(Mode::Apply)?;
        print(summary::steps(&steps, Mode::Apply))?;
        let mut remaining = summary::left_in_clients(&steps, self.undo);
        remaining.extend(summary::left_in_files(&setup.mentions(&self.clients), self.undo));
        if !self.undo {
            let is_running = runtime()?.block_on(health(client)).is_ok();
            remaining.splice(..0, summary::left_for_herald(&setup, &environment, is_running));
        }
        if !remaining.is_empty() {
            print(format!("\nLeft for you:\n  {}", remaining.join("\n  ")))?;
        }
        report_failures(&steps)
    }
}

fn is_change(step: &Step) -> bool {
    step.outcome.as_ref().is_ok_and(|effect| *effect != Effect::Unchanged)
}

fn is_agreed(plan: &[Step]) -> Result<bool, Failure> {
    // Whatever will be skipped bears on the answer.
    _ = report_failures(plan);
    if !io::stdin().is_terminal() {
        let problem = "nothing was changed, since there is no terminal to ask on; add --yes";
        return Err(Failure::Other(problem.to_owned()));
    }
    write!(io::stderr(), "\nMake these changes? [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

/// For an undo with nothing on record, which may have been lost.
fn report_unrecorded(mentions: &[Mention]) -> Result<(), Failure> {
    if mentions.is_empty() {
        print("Setup has added nothing to remove.")?;
        return Ok(());
    }
    print(summary::left_in_files(mentions, true).join("\n"))?;
    Err(Failure::Other("setup has no record of adding these; remove them by hand".to_owned()))
}

fn report_failures(steps: &[Step]) -> Result<(), Failure> {
    let errors: Vec<_> = steps.iter().filter_map(|step| step.outcome.as_ref().err()).collect();
    errors.iter().for_each(|error| warn(format!("herald: {error}")));
    if errors.is_empty() { Ok(()) } else { Err(Failure::Exited(1)) }
}
