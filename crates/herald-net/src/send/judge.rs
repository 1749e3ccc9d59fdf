//! Decides whether a request may go to the addresses that its host has.

use std::net::SocketAddr;

use url::Url;

use super::address::{Reach, reach};
use super::{Rules, SendError};

/// One refused address refuses them all.
pub(super) fn judge(url: &Url, addresses: &[SocketAddr], rules: &Rules) -> Result<(), SendError> {
    let refusal = addresses.iter().find_map(|address| refusal(url, *address, rules));
    refusal.map_or(Ok(()), |reason| Err(SendError::Blocked(reason)))
}

fn refusal(url: &Url, address: SocketAddr, rules: &Rules) -> Option<String> {
    let host = url.host_str().unwrap_or_default();
    match reach(address.ip()) {
        Reach::Forbidden(kind) => {
            Some(format!("{host} is {kind} address, which Herald never calls. Use another host."))
        }
        Reach::Loopback if rules.own_ports.contains(&address.port()) => {
            let reason = "That is Herald's own API. Use the URL of one of its webhooks instead.";
            (!(rules.is_own_webhook)(url.path())).then(|| reason.to_owned())
        }
        Reach::Loopback | Reach::Private => (!rules.allows_private).then(|| {
            format!("{host} is on this computer or a private network. Turn on allowPrivate.")
        }),
        Reach::Public => (url.scheme() != "https")
            .then(|| format!("{host} is public, so plain http is not allowed. Use https.")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OWN_PORT: u16 = 4000;

    fn verdict(url: &str, addresses: &str, allows_private: bool) -> Result<(), String> {
        let url = Url::parse(url).unwrap();
        let port = url.port_or_known_default().unwrap();
        let addresses = addresses.split(' ').map(|ip| SocketAddr::new(ip.parse().unwrap(), port));
        let rules = Rules {
            allows_private,
            own_ports: vec![OWN_PORT],
            is_own_webhook: |path| path == "/hook",
            most_redirects: 0,
            most_bytes: 0,
        };
        judge(&url, &Vec::from_iter(addresses), &rules).map_err(|error| error.to_string())
    }

    /// `expected` is for https and http without `allows_private`, then for both with it.
    #[track_caller]
    fn check(addresses: &str, expected: [bool; 4], advice: &str) {
        for address in addresses.split_whitespace() {
            let verdicts = [("https", false), ("http", false), ("https", true), ("http", true)]
                .map(|(scheme, flag)| verdict(&format!("{scheme}://a.test/"), address, flag));
            assert_eq!(verdicts.each_ref().map(Result::is_ok), expected, "{address}");
            for reason in verdicts.into_iter().filter_map(Result::err) {
                assert!(reason.contains(advice), "{address}: {reason}");
            }
        }
    }

    #[test]
    fn public_addresses_need_https() {
        let addresses = "1.2.3.4 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255
            172.32.0.0 198.20.0.0 223.255.255.255 2a00::1 2001:200::1
            ::ffff:1.2.3.4 64:ff9b::1.2.3.4 2002:102:304::1";
        check(addresses, [true, false, true, false], "Use https");
    }

    #[test]
    fn private_addresses_need_the_flag() {
        let addresses = "127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1
            100.64.0.0 100.127.255.255 ::1 fc00::1 fd7a::1
            ::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1:: 2a00::5efe:10.0.0.1";
        check(addresses, [false, false, true, true], "allowPrivate");
    }

    #[test]
    fn some_addresses_are_never_called() {
        for (kind, addresses) in [
            ("unspecified", "0.0.0.0 :: ::ffff:0.0.0.0"),
            ("link-local", "169.254.0.1 fe80::1 febf::1 ::ffff:169.254.0.1"),
            ("metadata", "169.254.169.254 100.100.100.200 168.63.129.16"),
            ("metadata", "fd00:ec2::254 fd20:ce::254 fd00:c1::a9fe:a9fe"),
            ("metadata", "::ffff:169.254.169.254 64:ff9b::a9fe:a9fe 2002:a9fe:a9fe::"),
            ("multicast", "224.0.0.1 239.255.255.255 ff02::1"),
            ("broadcast", "255.255.255.255"),
            ("reserved", "0.0.0.1 192.0.0.192 192.0.2.1 198.18.0.1 203.0.113.1 240.0.0.1"),
            ("reserved", "100::1 2001::1 2001:db8::1 3fff::1 fec0::1 64:ff9b:1::1"),
            ("reserved", "::127.0.0.1 ::ffff:0:127.0.0.1 64:ff9b::127.0.0.1 2002:7f00:1::"),
        ] {
            check(addresses, [false; 4], kind);
        }
    }

    #[test]
    fn one_refused_address_refuses_the_host() {
        assert!(verdict("https://a.test/", "1.2.3.4 2a00::1", false).is_ok());
        assert!(verdict("https://a.test/", "1.2.3.4 10.0.0.1", false).is_err());
        assert!(verdict("http://a.test/", "10.0.0.1 1.2.3.4", true).is_err());
    }

    #[test]
    fn heralds_own_ports_are_open_for_webhooks_alone() {
        let (webhook, api) = ("http://a.test:4000/hook", "http://a.test:4000/hook/../v1/notify");
        for address in ["127.0.0.1", "127.0.0.2", "::1", "::ffff:127.0.0.1"] {
            for allows_private in [false, true] {
                assert_eq!(verdict(webhook, address, allows_private), Ok(()));
                assert!(verdict(api, address, allows_private).unwrap_err().contains("own API"));
            }
        }
        assert!(verdict("http://a.test:4001/hook", "127.0.0.1", false).is_err());
        assert!(verdict(webhook, "10.0.0.1", false).is_err());
        assert!(verdict(api, "10.0.0.1", true).is_ok());
    }
}
