//! Noticing, without polling, that the machine has woken or its network has changed.

use std::os::fd::OwnedFd;

use rustix::io::Errno;
use rustix::net::netlink::SocketAddrNetlink;
use rustix::net::{AddressFamily, SocketFlags, SocketType};
use rustix::time::{Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, Timespec};
use tokio::io::unix::AsyncFd;

/// `RTMGRP_LINK`, and the groups for addresses and routes of both IP versions.
const ROUTING_GROUPS: u32 = 0x1 | 0x10 | 0x40 | 0x100 | 0x400;
/// In seconds since 1970. The timer is only there to be cancelled.
const NEVER: i64 = 1 << 33;

/// Either may be missing, as in a sandbox. The back-off then runs its course.
pub(super) struct Surroundings {
    network: Option<AsyncFd<OwnedFd>>,
    clock: Option<AsyncFd<OwnedFd>>,
}

impl Surroundings {
    pub(super) fn watch() -> Self {
        // SAFETY: an `OwnedFd` stays open, and the same, for as long as it is owned.
        let register = |source: OwnedFd| unsafe { AsyncFd::register(source) }.ok();
        let [network, clock] =
            [routing_socket(), clock_timer()].map(|it| it.ok().and_then(register));
        Self { network, clock }
    }

    pub(super) async fn changed(&mut self) {
        tokio::select! {
            Some(()) = stirred(self.network.as_ref()) => {}
            Some(()) = stirred(self.clock.as_ref()) => {}
            else => std::future::pending().await,
        }
    }
}

fn routing_socket() -> rustix::io::Result<OwnedFd> {
    let flags = SocketFlags::CLOEXEC | SocketFlags::NONBLOCK;
    let socket = rustix::net::socket_with(AddressFamily::NETLINK, SocketType::RAW, flags, None)?;
    rustix::net::bind(&socket, &SocketAddrNetlink::new(0, ROUTING_GROUPS)).map(|()| socket)
}

/// The kernel cancels it when the wall clock jumps, as it does after a suspend.
fn clock_timer() -> rustix::io::Result<OwnedFd> {
    let flags = TimerfdFlags::CLOEXEC | TimerfdFlags::NONBLOCK;
    let timer = rustix::time::timerfd_create(TimerfdClockId::Realtime, flags)?;
    let never = Itimerspec {
        it_interval: Timespec::default(),
        it_value: Timespec { tv_sec: NEVER, tv_nsec: 0 },
    };
    let flags = TimerfdTimerFlags::ABSTIME | TimerfdTimerFlags::CANCEL_ON_SET;
    rustix::time::timerfd_settime(&timer, flags, &never).map(|_| timer)
}

/// What was said does not matter, only that something was.
async fn stirred(source: Option<&AsyncFd<OwnedFd>>) -> Option<()> {
    let source = source?;
    let mut readiness = source.readable().await.ok()?;
    while let Ok(_) | Err(Errno::CANCELED | Errno::NOBUFS) = rustix::io::read(source, &mut [0; 8]) {
    }
    readiness.clear_ready();
    Some(())
}
