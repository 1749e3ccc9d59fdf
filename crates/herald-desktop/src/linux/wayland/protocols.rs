//! Two small protocols that the toolkit lacks, and whose own crates would bring dozens more.

#![allow(unreachable_pub, non_upper_case_globals, unused_imports)]

use smithay_client_toolkit::reexports::client as wayland_client;
use wayland_client::protocol::wl_seat;

use self::__interfaces::*;

mod __interfaces {
    use smithay_client_toolkit::reexports::client::protocol::__interfaces::*;

    wayland_scanner::generate_interfaces!("src/linux/wayland/protocols.xml");
}

wayland_scanner::generate_client_code!("src/linux/wayland/protocols.xml");
