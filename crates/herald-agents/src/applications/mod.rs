//! Other applications on the desktop: which one a program runs in, and what their icons are.

mod host;
mod icons;

pub use self::host::detected_host;
pub use self::icons::{icon_for_product, icon_of};
