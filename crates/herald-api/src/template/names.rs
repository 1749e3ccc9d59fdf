//! What a template may be called.

use super::Template;
use crate::Error;

const LONGEST_NAME: usize = 128;

/// For a name that is being given. A *scratch* template's starts with `_`, and is never listed.
pub fn check_new_name(field: &str, name: &str, allows_scratch: bool) -> Result<(), Error> {
    crate::limits::require(field, name)?;
    let rule = if name.len() > LONGEST_NAME {
        format!("use at most {LONGEST_NAME} bytes")
    } else if name.contains(['/', ':']) || name.contains(char::is_control) {
        "leave out '/', ':' and control characters".to_owned()
    } else if name.starts_with('.') || name.starts_with("builtin.") {
        "do not start with '.' or 'builtin.'".to_owned()
    } else if name.starts_with('_') && !allows_scratch {
        "do not start with '_'".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::invalid(field, rule))
}

impl Template {
    /// Whether it is kept out of every list.
    pub fn is_scratch(&self) -> bool {
        self.name.starts_with('_')
    }
}
