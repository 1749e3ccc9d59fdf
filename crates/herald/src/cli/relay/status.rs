//! The link to the relay, as a person reads it.

use herald_api::{RelayDeployed, RelayItem, RelaySettings, RelayStatus, RelayUsage};

use crate::output::harmless;
use crate::table::{local, table};

pub(super) fn describe(status: RelayStatus) -> String {
    let RelayStatus { state, relay_url, mcp_url, setup, log, paired, .. } = status;
    if !paired {
        let advice =
            "'herald relay serve' runs a relay, and prints the command that pairs with it.";
        let failure = setup.message.filter(|_| !relay_url.is_empty());
        return format!("{state}. {}", harmless(failure.as_deref().unwrap_or(advice)));
    }
    let trouble = setup.message.map(|it| format!("\n{}", harmless(&it))).unwrap_or_default();
    let row =
        |item: RelayItem| [local(item.received_at), item.key.clone(), item.outcome(), item.title];
    let log = table(
        ["CAME", "KEY", "OUTCOME", "TITLE"],
        log.into_iter().map(row),
        "Nothing has come yet.",
    );
    format!("{state}: {relay_url}{trouble}\nAgents connect to {mcp_url}\n\n{log}")
}

pub(super) fn deployed(deployed: RelayDeployed) -> String {
    let RelayDeployed { relay_url, online, warnings, steps, .. } = deployed;
    let state = if steps.iter().any(|it| it.step == "pair") { "Now" } else { "Already" };
    let next = match online {
        true => "and online.\nGive an agent a key: herald relay keys create NAME",
        false => "but not online yet. 'herald relay status' says why.",
    };
    let warnings = String::from_iter(warnings.iter().map(|it| format!("{it}\n")));
    format!("{warnings}{state} paired with {relay_url}, {next}")
}

pub(super) fn usage(usage: RelayUsage) -> String {
    let rows = usage.counts().map(|(label, count)| [label.to_owned(), count.to_string()]);
    table([&format!("{} (UTC)", harmless(&usage.day)), "COUNT"], rows, "")
}

pub(super) fn settings(RelaySettings { settings, errors, warnings, .. }: RelaySettings) -> String {
    let rows = (settings.into_iter())
        .map(|(key, value)| [key, value.as_str().map_or_else(|| value.to_string(), str::to_owned)]);
    let notes = errors.into_values().chain(warnings).map(|note| format!("\n{}", harmless(&note)));
    table(["SETTING", "VALUE"], rows, "") + &String::from_iter(notes)
}
