//! `herald token`.

use clap::Subcommand;
use herald_api::{AppId, CreateToken, ListTokens, RevokeToken, TokenCreated, support};
use herald_client::Client;

use super::{call, list, reply_to};
use crate::failure::Failure;
use crate::output::print;
use crate::table::{local, table};

/// On the far side. It is not Herald's usual one, since a Herald of its own may run there.
const FORWARDED_PORT: u16 = support::DEFAULT_PORT + 1;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Make a token for one app; it is shown this once
    Create {
        /// The app that it sends as, such as agent.claude-code
        #[arg(long)]
        app: AppId,
        /// Who will hold it [default: the host of --ssh]
        #[arg(long)]
        name: Option<String>,
        /// Print what it takes to use the token on this host, over SSH
        #[arg(long, value_name = "HOST", value_parser = host)]
        ssh: Option<String>,
    },
    /// List the tokens
    List,
    /// Shut a token out for good
    Revoke { id: String },
}

pub(super) fn run(command: Option<Command>, client: &Client) -> Result<(), Failure> {
    match command.unwrap_or(Command::List) {
        Command::Create { app, name, ssh } => {
            let mut request = CreateToken::new(app);
            request.name = name.or_else(|| ssh.clone());
            let Some(host) = ssh else {
                return list(client, request, |TokenCreated { app, token, .. }| {
                    format!("This token sends as {app}, and is not shown again:\n\n  {token}")
                });
            };
            let created = reply_to(client, &request)?;
            print(over_ssh(&host, client.location().port(), &created))
        }
        Command::List => list(client, ListTokens::default(), |listed| {
            let rows = listed.tokens.into_iter().map(|token| {
                [
                    token.app.to_string(),
                    token.name.unwrap_or_default(),
                    local(token.created_at),
                    token.id,
                ]
            });
            let if_none = "No sender tokens. 'herald token create --app APP' makes one.";
            table(["APP", "NAME", "MADE", "ID"], rows, if_none)
        }),
        Command::Revoke { id } => call(client, RevokeToken::new(id)),
    }
}

fn over_ssh(host: &str, port: u16, TokenCreated { id, token, .. }: &TokenCreated) -> String {
    let machine = host.rsplit_once('@').map_or(host, |(_, machine)| machine);
    format!(
        "Add this to ~/.ssh/config on this machine, and connect again:\n\n\
         Host {machine}\n    RemoteForward 127.0.0.1:{FORWARDED_PORT} 127.0.0.1:{port}\n\n\
         On {machine}, put this in your shell's profile, and then run 'herald setup' there:\n\n\
         export HERALD_PORT={FORWARDED_PORT}\nexport HERALD_TOKEN={token}\n\n\
         The token is not shown again. To take it back: herald token revoke {id}"
    )
}

/// It is printed into lines for a configuration file.
fn host(text: &str) -> Result<String, &'static str> {
    let is_plain = |it: char| it.is_alphanumeric() || "._-@:".contains(it);
    let is_host = !text.is_empty() && !text.starts_with('-') && text.chars().all(is_plain);
    is_host
        .then(|| text.to_owned())
        .ok_or("expected a host as you give it to ssh, such as buildbox")
}
