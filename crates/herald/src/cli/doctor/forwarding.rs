//! Whether what the rules send on can arrive.

use herald_agents::Check;
use herald_api::{Forwarding, GetForwarding};
use herald_client::Client;

const FORWARDING: &str = "forwarding";

/// `None` without a rule.
pub(super) async fn check(client: &Client) -> Option<Check> {
    let Forwarding { rules, problems, .. } = client.call(&GetForwarding::default()).await.ok()?;
    (!rules.is_empty()).then(|| match problems.first_key_value() {
        None => Check::ok(FORWARDING, "every rule has somewhere to send"),
        Some((to, problem)) => Check::warning(
            FORWARDING,
            format!("to {to}: {}", problem.trim_end_matches('.')),
            "Mend that, or remove its rule: herald forward",
        ),
    })
}
