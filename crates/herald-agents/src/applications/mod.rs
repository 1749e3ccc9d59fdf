//! Other applications on the desktop: which are installed, which one a program runs in, and
//! what their icons are.

mod entry;
mod host;
mod icons;

pub use self::entry::DesktopEntry;
pub use self::host::detected_host;
pub use self::icons::{icon_for_product, icon_named, icon_of};
