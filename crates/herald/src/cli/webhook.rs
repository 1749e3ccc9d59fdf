//! `herald webhook`.

use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use herald_api::{
    CreateWebhook, DeleteWebhook, ListWebhooks, Verification, Webhook, WebhookChanged, Webhooks,
};

use super::secrets;
use super::workspace::{Workspace, remark, show};
use crate::failure::Failure;
use crate::output::{harmless, print_json};
use crate::table::{local, table};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Make a webhook; its address and secret are shown this once
    Create(Create),
    /// List the webhooks, without their addresses
    List,
    /// Delete a webhook; what it received stays in the Inbox
    Delete {
        /// Its id or name
        webhook: String,
    },
}

#[derive(Args)]
pub(super) struct Create {
    name: String,
    /// The signature that each delivery must have [default: none]
    #[arg(long, value_name = "SCHEME", value_parser = PossibleValuesParser::new(Verification::WORDS))]
    verify: Option<String>,
    /// Show no banner for its deliveries
    #[arg(long)]
    no_notify: bool,
    /// Ask on the terminal for a signing secret of your own [default: Herald chooses one]
    #[arg(long, requires = "verify")]
    secret: bool,
    /// Take that secret from an environment variable
    #[arg(long, value_name = "VARIABLE", requires = "verify", conflicts_with = "secret")]
    secret_env: Option<String>,
}

impl Command {
    pub(super) fn run(self, workspace: &Workspace) -> Result<(), Failure> {
        let list = || workspace.send(&ListWebhooks::new(workspace.id()));
        match self {
            Self::Create(create) => create.run(workspace),
            Self::List => show(&list()?, describe_all),
            Self::Delete { webhook } => {
                let id = id_of(&webhook, &list()?.webhooks)?.unwrap_or(webhook);
                print_json(&workspace.send(&DeleteWebhook::new(workspace.id(), id))?)
            }
        }
    }
}

impl Create {
    fn run(self, workspace: &Workspace) -> Result<(), Failure> {
        let mut request = CreateWebhook::new(workspace.id(), self.name);
        (request.verify, request.notify) = (self.verify.map(Into::into), Some(!self.no_notify));
        request.secret = match self.secret_env {
            Some(variable) => Some(secrets::from_variable("signing secret", &variable)?),
            None => self.secret.then(|| secrets::from_terminal("Signing secret")).transpose()?,
        };
        let flags = [("secret", if self.secret { "--secret" } else { "--secret-env" })];
        let created = workspace.send(&request).map_err(|error| error.renaming(&flags))?;
        show(&created, describe_new)?;
        let shown = if created.secret.is_some() { "address and secret" } else { "address" };
        remark(format!("this is the only time that Herald shows the {shown}."));
        Ok(())
    }
}

/// The id of the webhook that has this id or, failing that, this name.
pub(super) fn id_of(wish: &str, webhooks: &[Webhook]) -> Result<Option<String>, Failure> {
    if webhooks.iter().any(|it| it.id == wish) {
        return Ok(Some(wish.to_owned()));
    }
    let ids: Vec<_> = webhooks.iter().filter(|it| it.name == wish).map(|it| &*it.id).collect();
    if ids.len() > 1 {
        let ids = ids.join(", ");
        return Err(Failure::usage(format!("several webhooks have that name; give one of {ids}")));
    }
    Ok(ids.first().map(|id| (*id).to_owned()))
}

fn describe_new(WebhookChanged { webhook, url, secret, .. }: &WebhookChanged) -> String {
    let mut lines = vec![format!("Webhook  {} ({})", harmless(&webhook.name), webhook.id)];
    lines.extend(url.iter().map(|url| format!("Address  {url}")));
    lines.extend(secret.iter().map(|secret| format!("Secret   {secret}")));
    lines.join("\n")
}

fn describe_all(listing: &Webhooks) -> String {
    let row = |it: &Webhook| {
        let state = match (it.enabled, it.notify) {
            (false, _) => "disabled",
            (_, false) => "silent",
            _ => "notifies",
        };
        [
            it.name.clone(),
            it.verify.to_string(),
            state.to_owned(),
            it.last_received_at.map_or_else(|| "never".to_owned(), local),
            it.rejected.to_string(),
            it.id.clone(),
        ]
    };
    let headings = ["NAME", "VERIFY", "STATE", "LAST", "REJECTED", "ID"];
    table(headings, listing.webhooks.iter().map(row), "No webhooks yet.")
}
