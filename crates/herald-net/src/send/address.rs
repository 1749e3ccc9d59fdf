//! Tells what an IP address leads to.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Public,
    Private,
    Loopback,
    /// With what to call such an address.
    Forbidden(&'static str),
}

const LINK_LOCAL: Reach = Reach::Forbidden("a link-local");
const METADATA: Reach = Reach::Forbidden("a cloud metadata");
const MULTICAST: Reach = Reach::Forbidden("a multicast");
const RESERVED: Reach = Reach::Forbidden("a reserved");
const UNSPECIFIED: Reach = Reach::Forbidden("an unspecified");

pub fn is_public(address: IpAddr) -> bool {
    reach(address) == Reach::Public
}

pub(super) fn reach(address: IpAddr) -> Reach {
    match address.to_canonical() {
        IpAddr::V4(address) => reach_v4(address),
        IpAddr::V6(address) => reach_v6(address),
    }
}

fn reach_v4(address: Ipv4Addr) -> Reach {
    match address.octets() {
        [0, 0, 0, 0] => UNSPECIFIED,
        [255, 255, 255, 255] => Reach::Forbidden("a broadcast"),
        // Most clouds', Alibaba's and Azure's.
        [169, 254, 169, 254] | [100, 100, 100, 200] | [168, 63, 129, 16] => METADATA,
        [169, 254, ..] => LINK_LOCAL,
        [127, ..] => Reach::Loopback,
        [10, ..] | [172, 16..=31, ..] | [192, 168, ..] | [100, 64..=127, ..] => Reach::Private,
        [224..=239, ..] => MULTICAST,
        [0 | 240..=255, ..] | [192, 0, 0, _] | [192, 88, 99, _] | [198, 18..=19, ..] => RESERVED,
        _ if address.is_documentation() => RESERVED,
        _ => Reach::Public,
    }
}

fn reach_v6(address: Ipv6Addr) -> Reach {
    match address.segments() {
        [0, 0, 0, 0, 0, 0, 0, 0] => UNSPECIFIED,
        [0, 0, 0, 0, 0, 0, 0, 1] => Reach::Loopback,
        // NAT64 and 6to4.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            behind_gateway(high, low)
        }
        // Amazon's, Google's, Oracle's, Akamai's and Scaleway's.
        [0xfd00, 0xec2, ..]
        | [0xfd20, 0xce, 0, 0, 0, 0, 0, 0x254]
        | [0xfd00, 0xc1, 0, 0, 0, 0, 0xa9fe, 0xa9fe]
        | [0xfd00, 0xa9fe, 0xa9fe, 0, 0, 0, 0, 1]
        | [0xfd00, 0x42, 0, 0, 0, 0, 0, 0x42] => METADATA,
        [0xfc00..=0xfdff, ..] => Reach::Private,
        [0xfe80..=0xfebf, ..] => LINK_LOCAL,
        [0xff00..=0xffff, ..] => MULTICAST,
        // Protocols' own, Teredo among them, and documentation.
        [0x2001, 0..=0x1ff | 0xdb8, ..] | [0x3fff, 0..=0xfff, ..] => RESERVED,
        // ISATAP.
        [0x2000..=0x3fff, _, _, _, 0 | 0x200, 0x5efe, high, low] => behind_gateway(high, low),
        [0x2000..=0x3fff, ..] => Reach::Public,
        _ => RESERVED,
    }
}

/// Judges an IPv4 address that a gateway would take out of an IPv6 one.
fn behind_gateway(high: u16, low: u16) -> Reach {
    match reach_v4(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low))) {
        // It would be the gateway's loopback, and not this computer's.
        Reach::Loopback => RESERVED,
        reach => reach,
    }
}
