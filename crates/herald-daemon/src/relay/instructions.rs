//! What to tell whoever is to host a relay, or connect an agent to one.

use herald_api::relay::Origin;
use herald_api::{AgentClient, InstructedClient};
use serde_json::json;

pub(crate) const HOSTING_STEPS: [&str; 3] = [
    "Run `herald relay serve` on a server, behind HTTPS.",
    "Set relayURL to its address, and pairingSecret to the secret that it prints.",
    "Deploy, which pairs this desktop.",
];

const PLACEHOLDER: &str = "<your key>";
const KEY_FIRST: &str = "Make a key with `herald relay keys create NAME`, or in Settings > Cloud.";

/// For every client, with this one first.
pub(crate) fn connector_config(mcp_url: &str, key: &str, client: &AgentClient) -> String {
    let mut parts = [any_client(mcp_url, key), claude(mcp_url, key), codex(mcp_url, key)];
    match client {
        AgentClient::Claude => parts[..2].rotate_right(1),
        AgentClient::Codex => parts.rotate_right(1),
        _ => {}
    }
    parts.join("\n\n")
}

pub(crate) fn for_client(client: &InstructedClient, origin: &Origin) -> String {
    let mcp_url = format!("{origin}/mcp");
    let steps = match client {
        InstructedClient::ChatGpt => format!(
            "In ChatGPT's settings, add a connector with this URL:\n  {mcp_url}\n\
             Choose OAuth, and leave the client id and the secret blank.\n\
             Then press Approve on the banner that appears on this desktop."
        ),
        InstructedClient::Claude => format!(
            "{KEY_FIRST}\n\n{}\n\nOn claude.ai, add that URL as a custom connector instead, with no \
             key, and press Approve on this desktop.",
            claude(&mcp_url, PLACEHOLDER)
        ),
        InstructedClient::Codex => format!("{KEY_FIRST}\n\n{}", codex(&mcp_url, PLACEHOLDER)),
        _ => device_flow(origin),
    };
    format!(
        "{steps}\n\nAn agent reads a reply with wait_for_reply. A hosted one is woken by a reply \
         only if its platform subscribes to notification.reply."
    )
}

fn any_client(mcp_url: &str, key: &str) -> String {
    format!("Any MCP client:\n  URL: {mcp_url}\n  Header: Authorization: Bearer {key}")
}

fn claude(mcp_url: &str, key: &str) -> String {
    let server = json!({"type": "http", "url": mcp_url, "headers": {"Authorization": format!("Bearer {key}")}});
    format!(
        "Claude Code:\n  \
         claude mcp add --transport http herald {mcp_url} --header \"Authorization: Bearer {key}\"\n\
         Or in .mcp.json:\n  {}",
        json!({"mcpServers": {"herald": server}})
    )
}

fn codex(mcp_url: &str, key: &str) -> String {
    format!(
        "Codex, in ~/.codex/config.toml:\n  [mcp_servers.herald]\n  url = \"{mcp_url}\"\n  \
         bearer_token_env_var = \"HERALD_RELAY_KEY\"\n\
         And in its environment:\n  HERALD_RELAY_KEY={key}"
    )
}

fn device_flow(origin: &Origin) -> String {
    const GRANT: &str = "urn:ietf:params:oauth:grant-type:device_code";
    let client = json!({"client_name": "My agent", "grant_types": [GRANT]});
    format!(
        "1. Register, and keep the client_id:\n  \
         curl {origin}/register -H 'Content-Type: application/json' -d '{client}'\n\
         2. Ask for access, and show the person the user_code:\n  \
         curl {origin}/device_authorization -d client_id=CLIENT_ID\n\
         3. The person presses Approve on the banner that shows the same code.\n\
         4. Poll every 5 seconds, until it gives an access_token:\n  \
         curl {origin}/token -d client_id=CLIENT_ID -d device_code=DEVICE_CODE -d grant_type={GRANT}\n\
         5. Send that as 'Authorization: Bearer {PLACEHOLDER}' to {origin}/mcp or {origin}/v1/notify."
    )
}
