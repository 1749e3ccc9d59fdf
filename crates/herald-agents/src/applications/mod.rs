//! Other applications on the desktop: naming one, and finding its icon.

mod host;
mod icons;

use std::path::Path;
use std::str::FromStr;

pub use self::host::detected_host;
pub use self::icons::{icon_for_product, icon_of};
use crate::Error;

const LONGEST_ID: usize = 200;
const LONGEST_PATH: usize = 4096;

/// What an app's Open button brings forward. It need not be installed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Application {
    /// A bundle id on macOS, a desktop-entry id on Linux, an AppUserModelID on Windows.
    Id(String),
    /// Absolute, or beginning with `~/`.
    Path(String),
}

impl FromStr for Application {
    type Err = Error;

    fn from_str(opens: &str) -> Result<Self, Error> {
        match opens.trim() {
            id if is_id(id) => Ok(Self::Id(id.to_owned())),
            path if is_path(path) => Ok(Self::Path(path.to_owned())),
            _ => Err(Error::NotAnApplication),
        }
    }
}

/// An id is safe to use as a file's name or a program's argument.
fn is_id(text: &str) -> bool {
    text.len() <= LONGEST_ID
        && text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.chars().all(|it| it.is_ascii_alphanumeric() || "._-!".contains(it))
}

fn is_path(text: &str) -> bool {
    // Two leading slashes name another machine.
    let is_remote = text.len() - text.trim_start_matches(['/', '\\']).len() > 1;
    (text.starts_with("~/") || Path::new(text).is_absolute())
        && !is_remote
        && text.len() <= LONGEST_PATH
        && !text.contains(char::is_control)
}
