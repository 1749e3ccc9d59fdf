//! Tools and alert templates as a person reads them.

use herald_api::{AlertSetting, AlertTemplate, AlertTemplates, CustomTool, CustomTools, ToolState};

use crate::table::table;

pub(super) fn tools(listing: &CustomTools) -> String {
    let row = |tool: &CustomTool| {
        let definition = &tool.definition;
        let kind =
            if definition.is_alert() { &definition.kind } else { definition.method.as_str() };
        let secrets = tool.secrets.iter().map(|secret| match secret.set {
            true => secret.name.clone(),
            false => format!("{} (unset)", secret.name),
        });
        [
            state(tool),
            kind.to_owned(),
            tool.origin.clone().unwrap_or_default(),
            secrets.collect::<Vec<_>>().join(", "),
            tool.usage.calls.to_string(),
            tool.usage.failures.to_string(),
            tool.name.clone(),
        ]
    };
    let headings = ["STATE", "KIND", "ORIGIN", "SECRETS", "CALLS", "FAILED", "NAME"];
    table(headings, listing.tools.iter().map(row), "No tools yet.")
}

pub(super) fn templates(listing: &AlertTemplates) -> String {
    let names = |settings: &[AlertSetting]| {
        let name = |it: &AlertSetting| match it.required {
            true => it.name.clone(),
            false => format!("{} (optional)", it.name),
        };
        settings.iter().map(name).collect::<Vec<_>>().join(", ")
    };
    let row = |it: &AlertTemplate| {
        [it.id.clone(), it.label.clone(), names(&it.config), names(&it.secrets)]
    };
    let headings = ["TEMPLATE", "SERVICE", "CONFIG", "SECRETS"];
    table(headings, listing.templates.iter().map(row), "No alert templates.")
}

/// One line for a tool that has just been changed.
pub(super) fn standing(tool: &CustomTool) -> String {
    let article = if tool.state == ToolState::Draft { "a " } else { "" };
    format!("{} is {article}{}, at revision {}.", tool.name, tool.state, tool.revision)
}

fn state(tool: &CustomTool) -> String {
    match (&tool.request, &tool.pending) {
        (None, _) => tool.state.to_string(),
        (_, None) => format!("{}, awaits approval", tool.state),
        _ => format!("{}, change held", tool.state),
    }
}
