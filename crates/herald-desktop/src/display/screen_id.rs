//! Ids by which a monitor is known again, whichever socket it is plugged into.

/// People's settings hold these, so the way they are derived must not change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ScreenId(pub(crate) u64);

/// What a window system knows of a monitor.
pub(crate) struct Nameplate {
    /// Its make, model and serial number in any form, or nothing.
    pub(crate) identity: Vec<u8>,
    /// Such as `DP-1`.
    pub(crate) connector: String,
}

impl Nameplate {
    /// The connector counts only where nothing else tells this monitor from one of `all`.
    pub(crate) fn id_among<'a>(&self, all: impl IntoIterator<Item = &'a Self>) -> ScreenId {
        let is_elder_twin =
            |it: &Self| it.identity == self.identity && it.connector < self.connector;
        let is_ambiguous = self.identity.is_empty() || all.into_iter().any(is_elder_twin);
        let connector = if is_ambiguous { self.connector.as_bytes() } else { &[] };
        // FNV-1a, as the standard library's hashes may change from one release to the next.
        let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        let hash = self.identity.iter().chain(connector).fold(0xcbf2_9ce4_8422_2325, mix);
        // Short enough to type, and to survive a trip through a JSON number.
        ScreenId(hash % 10_000_000_000)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids<const N: usize>(monitors: [(&str, &str); N]) -> [ScreenId; N] {
        let all = monitors.map(|(it, on)| Nameplate { identity: it.into(), connector: on.into() });
        all.each_ref().map(|it| it.id_among(&all))
    }

    #[test]
    fn a_monitor_keeps_its_id_in_another_socket_and_another_release() {
        assert_eq!(ids([("Acme 27", "DP-1")]), ids([("Acme 27", "DP-5")]));
        assert_eq!(ids([("a", "DP-1")]), [ScreenId(0xaf63_dc4c_8601_ec8c % 10_000_000_000)]);
    }

    #[test]
    fn twins_are_told_apart_by_their_sockets() {
        let [second, first] = ids([("Acme 27", "DP-2"), ("Acme 27", "DP-1")]);
        assert_eq!([first], ids([("Acme 27", "DP-1")]));
        assert_ne!(first, second);
        assert_ne!(ids([("", "DP-1")]), ids([("", "DP-2")]));
    }
}
