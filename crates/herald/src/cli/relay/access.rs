//! `herald relay keys`, `connectors` and `events`.

use clap::Subcommand;
use herald_api::{
    AgentKey, AgentKeyCreated, Connectors, CreateAgentKey, ListAgentKeys, ListReplySubscriptions,
    RemoveReplySubscription, RevokeAgentKey,
};
use herald_client::Client;

use crate::cli::{call, list, reply_to};
use crate::failure::Failure;
use crate::output::harmless;
use crate::table::{local, table};

#[derive(Default, Subcommand)]
pub(in crate::cli) enum Keys {
    /// List the keys and connectors
    #[default]
    List,
    /// Make a key for one agent; it is shown this once
    Create {
        /// Its banners come from the app cloud.NAME
        name: String,
        /// claude, codex or other [default: other]
        #[arg(long)]
        client: Option<String>,
    },
    /// Shut a key or a connector out for good
    Revoke {
        /// Its name or id
        key: String,
    },
}

#[derive(Default, Subcommand)]
pub(in crate::cli) enum Events {
    /// List the subscriptions
    #[default]
    List,
    /// End one; its connector stays
    Remove { id: String },
}

impl Keys {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        match self {
            Self::List => list(client, ListAgentKeys::default(), |listed| {
                keys(listed.keys, "No keys. 'herald relay keys create NAME' makes one.")
            }),
            Self::Create { name, client: kind } => {
                let mut request = CreateAgentKey::new(name);
                request.client = kind.map(|kind| kind.to_lowercase().into());
                list(client, request, |AgentKeyCreated { connector_config, .. }| {
                    let lines = Vec::from_iter(connector_config.lines().map(harmless));
                    format!("{}\n\nThe key is not shown again.", lines.join("\n"))
                })
            }
            Self::Revoke { key } => {
                let all = reply_to(client, &ListAgentKeys::default())?.keys;
                let named =
                    all.into_iter().find(|it| it.is_active() && it.name.eq_ignore_ascii_case(&key));
                call(client, RevokeAgentKey::new(named.map_or(key, |it| it.id)))
            }
        }
    }
}

impl Events {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        match self {
            Self::List => list(client, ListReplySubscriptions::default(), |listed| {
                let rows = (listed.subscriptions.into_iter())
                    .map(|it| [it.key.display_name, it.host, it.pending.to_string(), it.id]);
                table(
                    ["KEY", "HOST", "WAITING", "ID"],
                    rows,
                    "No agent has subscribed to your replies.",
                )
            }),
            Self::Remove { id } => call(client, RemoveReplySubscription::new(id)),
        }
    }
}

fn keys(keys: Vec<AgentKey>, if_none: &str) -> String {
    let rows = keys.into_iter().map(|key| {
        let used = match (key.revoked_at, key.last_used_at) {
            (Some(_), _) => "revoked".to_owned(),
            (None, at) => at.map_or_else(|| "never".to_owned(), local),
        };
        [key.label().to_owned(), key.kind.to_string(), local(key.created_at), used, key.id]
    });
    table(["NAME", "KIND", "MADE", "LAST USED", "ID"], rows, if_none)
}

pub(super) fn connectors(Connectors { connectors, pending, .. }: Connectors) -> String {
    let asking = pending.iter().map(|it| {
        format!(
            "\n{} is asking. Answer on its banner, or in Settings > Cloud.",
            harmless(&it.client_name)
        )
    });
    let if_none = "No connectors. 'herald relay instructions chatgpt' says how to add one.";
    keys(connectors, if_none) + &String::from_iter(asking)
}
