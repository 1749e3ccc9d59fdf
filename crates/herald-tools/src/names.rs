//! What tools, parameters and secrets may be called.

use herald_api::Error;
use herald_api::operation::is_built_in;

pub(crate) const LONGEST: usize = 64;

pub(crate) fn check_tool(name: &str) -> Result<(), Error> {
    let is_allowed = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '_';
    let is_well_formed = name.starts_with(|it: char| it.is_ascii_lowercase())
        && name.len() <= LONGEST
        && name.chars().all(is_allowed);
    if !is_well_formed {
        return Err(Error::invalid("name", "expected up to 64 of a-z, 0-9 and _, a letter first"));
    }
    if is_built_in(name) {
        let message = format!("{name} is kept for one of Herald's own tools");
        return Err(Error::new(herald_api::ErrorCode::Conflict, message)
            .with_field("name")
            .with_hint("Choose another name, and one that does not start with herald_."));
    }
    Ok(())
}

/// Whether a parameter or a secret may have this name.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|it: char| !it.is_ascii_digit())
        && name.len() <= LONGEST
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}

pub(crate) fn check_identifier(field: &str, name: &str) -> Result<(), Error> {
    if is_identifier(name) {
        return Ok(());
    }
    Err(Error::invalid(field, "expected up to 64 letters, digits and _, with no digit first"))
}
