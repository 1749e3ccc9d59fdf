//! What a definition must be before a tool may have it.

use herald_api::{Error, ToolDefinition, limits};

use crate::recipe::Recipe;
use crate::{names, params};

/// In characters.
pub(crate) const SHORTEST_DESCRIPTION: usize = 10;
pub(crate) const LONGEST_DESCRIPTION: usize = 1024;
const MOST_CALLS_PER_MINUTE: u32 = 1_000_000;

/// Checks a definition against the names of its secrets, and brings it into its normal form.
pub(crate) fn admit(definition: &mut ToolDefinition, secrets: &[&str]) -> Result<Recipe, Error> {
    if definition.label.len() > limits::LABEL {
        return Err(Error::too_large("label", limits::LABEL));
    }
    let length = definition.description.trim().chars().count();
    if !(SHORTEST_DESCRIPTION..=LONGEST_DESCRIPTION).contains(&length) {
        let remedy = format!("expected {SHORTEST_DESCRIPTION} to {LONGEST_DESCRIPTION} characters");
        return Err(Error::invalid("description", remedy)
            .with_hint("Tell the agent what the tool does, and when to call it."));
    }
    definition.description = definition.description.trim().to_owned();
    definition.url = definition.url.trim().to_owned();
    if definition.url.is_empty() {
        return Err(Error::required("url"));
    }
    for (field, value, most) in [
        ("timeoutSeconds", definition.timeout_seconds, limits::LONGEST_TOOL_SECONDS),
        ("callsPerMinute", definition.calls_per_minute, MOST_CALLS_PER_MINUTE),
    ] {
        if !(1..=most).contains(&value) {
            return Err(Error::invalid(field, format!("expected 1 to {most}")));
        }
    }
    definition.params = params::admit(std::mem::take(&mut definition.params))?;

    if secrets.len() > limits::TOOL_SECRETS {
        return Err(Error::invalid("secrets", format!("give at most {}", limits::TOOL_SECRETS)));
    }
    for name in secrets {
        // A name that is not one may be a value in the wrong box, so it is not repeated.
        names::check_identifier("secrets", name)?;
        if definition.params.iter().any(|param| param.name == *name) {
            return Err(Error::invalid(&format!("secrets.{name}"), "a parameter has this name"));
        }
    }
    Recipe::of(definition, secrets)
}
