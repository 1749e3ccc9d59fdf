//! Wakes the engine by the wall clock. Its own sleep is by a clock that stands still while the
//! machine is suspended, and that takes no notice when the time is set.

use std::io;
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use herald_api::Time;
use rustix::io::Errno;
use rustix::time::{
    Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, Timespec, timerfd_create,
    timerfd_settime,
};

pub(super) struct Alarm {
    timer: Arc<OwnedFd>,
    set_for: Option<Time>,
}

impl Alarm {
    /// `ring` is called when the time comes, and whenever the clock jumps before then.
    pub(super) fn new(ring: impl Fn() + Send + 'static) -> io::Result<Self> {
        let timer = Arc::new(timerfd_create(TimerfdClockId::Realtime, TimerfdFlags::CLOEXEC)?);
        let listened_to = timer.clone();
        thread::Builder::new().name("alarm".to_owned()).spawn(move || {
            while let Ok(_) | Err(Errno::CANCELED | Errno::INTR) =
                rustix::io::read(&listened_to, &mut [0; 8])
            {
                ring();
            }
        })?;
        Ok(Self { timer, set_for: None })
    }

    /// Returns how long the engine may sleep at most.
    pub(super) fn set(&mut self, time: Option<Time>) -> Duration {
        if std::mem::replace(&mut self.set_for, time) != time {
            // Zero disarms the timer.
            let millis = time.map_or(0, |time| time.epoch_millis().max(1));
            let it_value = Timespec { tv_sec: millis / 1000, tv_nsec: millis % 1000 * 1_000_000 };
            let setting = Itimerspec { it_interval: Timespec::default(), it_value };
            let flags = TimerfdTimerFlags::ABSTIME | TimerfdTimerFlags::CANCEL_ON_SET;
            // The one error left says that the clock was set, and the timer is armed all the same.
            _ = timerfd_settime(&self.timer, flags, &setting);
        }
        Duration::MAX
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::clock;

    #[test]
    fn a_time_that_passed_while_the_machine_slept_rings_at_once() {
        let (bell, rung) = mpsc::channel();
        let mut alarm = Alarm::new(move || _ = bell.send(())).unwrap();
        for minutes_ago in [600.0, 5.0] {
            alarm.set(Some(clock::now().wall.plus_minutes(-minutes_ago)));
            rung.recv_timeout(Duration::from_secs(30)).unwrap();
        }
    }
}
