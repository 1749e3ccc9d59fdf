//! The tools for the relay. Each is one operation, passed through.

use super::{Impact, Tool, Toolset};

const fn tool(name: &'static str, title: &'static str, impact: Impact, text: &'static str) -> Tool {
    Tool::new(name, title, impact, text).within(Toolset::Relay)
}

pub(super) const STATUS: Tool = tool(
    "relay_status",
    "Relay status",
    Impact::ReadOnly,
    "Find out whether this desktop is paired with a relay and online, which keys can send through \
     it, and what came lately. Call it first: setup.state says what is left to do.",
);

pub(super) const USAGE: Tool = tool(
    "relay_usage",
    "Relay usage",
    Impact::ReadOnly,
    "Read today's counters on the relay, when an agent reports that it has hit a limit.",
);

pub(super) const TEST: Tool = tool(
    "relay_test",
    "Test the relay",
    Impact::Changes,
    "Send a banner through the relay and back, to prove the whole path. It leaves nothing behind.",
);

pub(super) const TOKEN_URL: Tool = tool(
    "relay_token_url",
    "How to host a relay",
    Impact::ReadOnly,
    "Get the steps for hosting a relay and joining it, and the address of the full guide.",
);

pub(super) const SET_TOKEN: Tool = tool(
    "relay_set_cloudflare_token",
    "Store the relay's operator token",
    Impact::Sets,
    "Store the relay's operator token (hro_…), with which relay_settings can change the server's \
     limits. It is optional, and never shown again. A Cloudflare token is refused.",
);

pub(super) const DEPLOY: Tool = tool(
    "relay_deploy",
    "Connect to the relay",
    Impact::Sets,
    "Check the relay at relayURL, send it the server settings, and pair if need be. It installs \
     nothing, and is safe to repeat. Set relayURL and pairingSecret with relay_settings first.",
);

pub(super) const PAIR: Tool = tool(
    "relay_pair",
    "Pair with the relay",
    Impact::Sets,
    "Pair this desktop with the relay at relayURL. A pairing that still works is kept.",
);

pub(super) const UNPAIR: Tool = tool(
    "relay_unpair",
    "Unpair from the relay",
    Impact::Removes,
    "Unpair this desktop, when the person asks. Every agent key and connector stops working.",
);

pub(super) const DELETE: Tool = tool(
    "relay_delete",
    "Forget the relay",
    Impact::Removes,
    "Unpair, and forget the relay's address and secrets, when the person asks. The server itself \
     keeps running.",
);

pub(super) const ZONES: Tool = tool(
    "relay_zones",
    "List zones",
    Impact::ReadOnly,
    "Always empty, since the relay is self-hosted. To reach it by another name, set customDomain \
     with relay_settings.",
);

pub(super) const CREATE_AGENT_KEY: Tool = tool(
    "create_agent_key",
    "Create an agent key",
    Impact::Changes,
    "Make a key with which one cloud agent can notify the person and read its own replies. The \
     key is returned this once, with the configuration to paste.",
);

pub(super) const REVOKE_AGENT_KEY: Tool = tool(
    "revoke_agent_key",
    "Revoke an agent key",
    Impact::Removes,
    "Shut an agent key or a connector out for good. relay_status gives their ids.",
);

pub(super) const LIST_CONNECTORS: Tool = tool(
    "list_connectors",
    "List connectors",
    Impact::ReadOnly,
    "List the apps that the person has let in through OAuth, and those that await their word. \
     Only the person can approve one.",
);

pub(super) const INSTRUCTIONS: Tool = tool(
    "relay_instructions",
    "How to connect an agent",
    Impact::ReadOnly,
    "Get the steps for connecting ChatGPT, Claude, Codex or a program with no browser to the \
     relay.",
);

pub(super) const EVENTS: Tool = tool(
    "relay_events",
    "List reply subscriptions",
    Impact::ReadOnly,
    "List the webhooks that the relay calls when the person replies, and how many events wait for \
     each.",
);

pub(super) const REMOVE_SUBSCRIPTION: Tool = tool(
    "relay_remove_event_subscription",
    "End a reply subscription",
    Impact::Removes,
    "End one of the subscriptions that relay_events lists. Its connector stays.",
);
