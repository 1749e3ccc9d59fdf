//! How many connections there may be, in all and from one address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use ipnet::IpNet;
use tokio::sync::watch;

use crate::secrets::household;

#[derive(Clone)]
pub(super) struct Seats {
    most: u64,
    most_per_address: u64,
    taken: watch::Sender<Taken>,
}

#[derive(Default)]
struct Taken {
    total: u64,
    by_address: HashMap<IpNet, u64>,
}

/// Held for as long as its connection is open, which for a stream is past the end of its HTTP.
pub(crate) struct Seat {
    taken: watch::Sender<Taken>,
    address: Option<IpNet>,
}

impl Seats {
    pub(super) fn new(most: u64, most_per_address: u64) -> Self {
        Self { most, most_per_address, taken: watch::Sender::default() }
    }

    /// `client` is `None` for a proxy, which speaks for many.
    pub(super) fn take(&self, client: Option<IpAddr>) -> Option<Arc<Seat>> {
        let address = client.map(household);
        let has_room = self.taken.send_if_modified(|Taken { total, by_address }| {
            let own = address.and_then(|it| by_address.get(&it).copied()).unwrap_or(0);
            let has_room = *total < self.most && own < self.most_per_address;
            if has_room {
                *total += 1;
                by_address.extend(address.map(|it| (it, own + 1)));
            }
            has_room
        });
        has_room.then(|| Arc::new(Seat { taken: self.taken.clone(), address }))
    }

    pub(super) async fn emptied(&self) {
        _ = self.taken.subscribe().wait_for(|taken| taken.total == 0).await;
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.taken.send_modify(|Taken { total, by_address }| {
            *total -= 1;
            let own = self.address.and_then(|it| by_address.remove_entry(&it));
            by_address
                .extend(own.filter(|(_, count)| *count > 1).map(|(it, count)| (it, count - 1)));
        });
    }
}

#[cfg(test)]
mod tests {
    use super::Seats;

    #[test]
    fn one_address_cannot_take_every_seat() {
        let seats = Seats::new(4, 2);
        let take = |address: &str| seats.take(address.parse().ok());
        let (first, _second) = (take("2a00::1").unwrap(), take("2a00::2").unwrap());
        assert!(take("2a00::3").is_none());
        drop(first);
        let _rest = [take("2a00::3").unwrap(), take("1.2.3.4").unwrap(), take("proxy").unwrap()];
        assert!(take("proxy").is_none());
    }
}
