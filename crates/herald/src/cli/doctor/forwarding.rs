//! Whether what the rules send on can arrive.

use herald_agents::Check;
use herald_api::{ForwardingRule, GetForwarding, ListPhones};
use herald_client::Client;

const FORWARDING: &str = "forwarding";

/// `None` without a rule.
pub(super) async fn check(client: &Client) -> Option<Check> {
    let forwarding = client.call(&GetForwarding::default()).await.ok()?;
    let warning = |detail: &str, remedy: &str| Some(Check::warning(FORWARDING, detail, remedy));
    if let Some((to, problem)) = forwarding.problems.first_key_value() {
        let detail = format!("nothing goes to {to}: {}", problem.trim_end_matches('.'));
        return warning(&detail, "Mend that, or remove its rule: herald forward");
    }
    if forwarding.rules.iter().any(ForwardingRule::is_for_phone) {
        let phones = client.call(&ListPhones::default()).await.ok()?.phones;
        if phones.iter().all(|phone| phone.push.is_none()) {
            return warning("the relay is offline, so no phone is reached", "See: herald relay");
        }
        if phones.iter().all(|phone| phone.push != Some(true)) {
            return warning("no phone will buzz", "Turn on notifications in Herald on the phone.");
        }
    }
    (!forwarding.rules.is_empty())
        .then(|| Check::ok(FORWARDING, "every rule has somewhere to send"))
}
