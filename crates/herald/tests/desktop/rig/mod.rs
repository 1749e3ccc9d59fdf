//! A desktop with Herald running on it, and a person's hands.

mod desk;
mod notifier;
mod programs;
mod reader;
mod session;
mod sway;
mod virtual_devices;
mod wine;
mod xvfb;

pub(crate) use self::desk::{Desk, center, control, ids};
pub(crate) use self::notifier::{Notice, Notifier};
pub(crate) use self::programs::{attempt, printed_by, run, start};
pub(crate) use self::reader::Reader;
pub(crate) use self::session::{HEIGHT, Session, WIDTH};
pub(crate) use self::sway::Sway;
pub(crate) use self::wine::Wine;
pub(crate) use self::xvfb::Xvfb;
pub(crate) use crate::support::bus::Bus;

/// Declares a test on X11 and one on Wayland for each of these functions of a [`Desk`].
macro_rules! on_both_displays {
    ($($scenario:ident),+ $(,)?) => {
        on_both_displays!(@on x11, Xvfb, $($scenario),+);
        on_both_displays!(@on wayland, Sway, $($scenario),+);
    };
    (@on $module:ident, $session:ident, $($scenario:ident),+) => {
        mod $module {
            $(#[test]
            fn $scenario() {
                super::$scenario(crate::rig::Desk::<crate::rig::$session>::start());
            })+
        }
    };
}
