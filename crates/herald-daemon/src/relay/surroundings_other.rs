//! Noticing that the machine has woken or its network has changed, by looking now and then.

use std::net::{IpAddr, UdpSocket};
use std::time::{Duration, SystemTime};

use tokio::time::{Instant, sleep_until};

const GLANCE: Duration = Duration::from_secs(15);

pub(super) struct Surroundings {
    address: Option<IpAddr>,
    looked_at: (Instant, SystemTime),
}

impl Surroundings {
    pub(super) fn watch() -> Self {
        Self { address: outward_address(), looked_at: (Instant::now(), SystemTime::now()) }
    }

    pub(super) async fn changed(&mut self) {
        loop {
            sleep_until(self.looked_at.0 + GLANCE).await;
            let earlier = std::mem::replace(self, Self::watch());
            let has_slept = earlier.looked_at.1.elapsed().is_ok_and(|passed| passed > 2 * GLANCE);
            if has_slept || earlier.address != self.address {
                return;
            }
        }
    }
}

/// Connecting a datagram socket sends nothing. It only has the system choose a route.
fn outward_address() -> Option<IpAddr> {
    let socket = UdpSocket::bind("0.0.0.0:0").ok()?;
    socket.connect("192.0.2.1:9").ok()?;
    socket.local_addr().ok().map(|address| address.ip())
}
