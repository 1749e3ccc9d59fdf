//! `herald forward`: the rules that send notifications on.

use clap::{Args, Subcommand, ValueEnum};
use herald_api::{
    AppId, ForwardWhat, ForwardWhen, Forwarding, ForwardingRule, GetForwarding, SetForwarding,
};
use herald_client::Client;

use super::{list, reply_to};
use crate::failure::Failure;
use crate::output::{harmless, warn};
use crate::table::{local, table};

#[derive(Subcommand)]
pub(super) enum Command {
    /// List the rules, and what they have sent
    List,
    /// Add a rule, once you have allowed it on its banner
    Add(Add),
    /// Remove a rule, by its number in the list
    Remove { number: usize },
    /// Remove every rule
    Clear,
}

#[derive(Args)]
pub(super) struct Add {
    /// phone, or an enabled alert tool as NAME or WORKSPACE/NAME
    #[arg(long, default_value = "phone")]
    to: String,
    #[arg(long, default_value = "questions", ignore_case = true)]
    what: What,
    #[arg(long, default_value = "away", ignore_case = true)]
    when: When,
    /// Time for you to answer here first [default: 60 for unanswered, else 0]
    #[arg(long, value_name = "SECONDS")]
    after: Option<u64>,
    /// Only this app's; it may end in *, and may be repeated
    #[arg(long)]
    app: Vec<AppId>,
}

#[derive(Clone, ValueEnum)]
enum What {
    /// Whatever waits on you, permission requests included
    Questions,
    All,
}

#[derive(Clone, ValueEnum)]
enum When {
    Away,
    Unanswered,
    Always,
}

impl From<Add> for ForwardingRule {
    fn from(Add { to, what, when, after, app }: Add) -> Self {
        let what = match what {
            What::Questions => ForwardWhat::Questions,
            What::All => ForwardWhat::All,
        };
        let when = match when {
            When::Away => ForwardWhen::Away,
            When::Unanswered => ForwardWhen::Unanswered,
            When::Always => ForwardWhen::Always,
        };
        let mut rule = Self::new(what, when, to);
        (rule.after_seconds, rule.apps) = (after, Some(app).filter(|apps| !apps.is_empty()));
        rule
    }
}

pub(super) fn run(command: Option<Command>, client: &Client) -> Result<(), Failure> {
    let current = || reply_to(client, &GetForwarding::default());
    let rules = match command.unwrap_or(Command::List) {
        Command::List => return list(client, GetForwarding::default(), describe),
        Command::Clear => Vec::new(),
        Command::Remove { number } => {
            let mut rules = current()?.rules;
            if !(1..=rules.len()).contains(&number) {
                return Err(Failure::usage(format!(
                    "there is no rule {number}: see 'herald forward'"
                )));
            }
            rules.remove(number - 1);
            rules
        }
        Command::Add(add) => {
            let Forwarding { rules, pending, .. } = current()?;
            let (mut rules, rule) = (pending.unwrap_or(rules), add.into());
            if !rules.contains(&rule) {
                rules.push(rule);
            }
            rules
        }
    };
    list(client, SetForwarding::new(rules), describe)?;
    if current()?.pending.is_some() {
        warn("herald: press Allow on the banner, or in the dashboard ('herald open').");
    }
    Ok(())
}

fn describe(Forwarding { rules, pending, problems, recent, .. }: Forwarding) -> String {
    let mut lines = Vec::new();
    for (number, rule) in (1..).zip(&rules) {
        lines.push(format!("{number}. {}", rule.in_words()));
        lines.extend(problems.get(&rule.to).map(|problem| format!("   Not working: {problem}")));
    }
    if rules.is_empty() {
        lines.push("Nothing is forwarded. 'herald forward add' makes a rule.".to_owned());
    }
    let proposed = pending.iter().flatten().filter(|rule| !rules.contains(rule));
    lines.extend(proposed.map(|rule| format!("Not allowed yet: {}", rule.in_words())));
    let rows = recent.into_iter().map(|it| {
        let outcome = it.error.map_or(it.state.to_string(), |why| format!("{}: {why}", it.state));
        [local(it.at), it.app.to_string(), it.title.unwrap_or_default(), it.to, outcome]
    });
    let lines = Vec::from_iter(lines.iter().map(|line| harmless(line))).join("\n");
    let log = table(["WHEN", "APP", "TITLE", "TO", "STATE"], rows, "");
    format!("{lines}\n\n{log}").trim_end().to_owned()
}
