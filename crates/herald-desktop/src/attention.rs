//! Joins what the display and the session's services tell of the person, and reports each change.

use std::mem;
use std::time::Duration;

use herald_api::scene::{Attention, Report};

use crate::display::{Display, Result};
use crate::platform::SessionAttention;

#[derive(Default)]
pub(crate) struct Lookout {
    session: Option<SessionAttention>,
    reported: Attention,
}

impl Lookout {
    pub(crate) fn listen_to(&mut self, session: SessionAttention) {
        self.session = Some(session);
    }

    pub(crate) fn watch(
        &mut self,
        display: &mut dyn Display,
        idle_after: Option<Duration>,
        report: &dyn Fn(Report),
    ) -> Result<()> {
        // Window systems count in milliseconds, and take none to mean never.
        let longest = Duration::from_millis(i32::MAX as u64);
        let after = idle_after.map(|it| it.clamp(Duration::from_millis(1), longest));
        display.watch_idleness(after)?;
        if let Some(session) = &self.session {
            session.watch_idleness(after);
        }
        self.look(display, report);
        Ok(())
    }

    /// A source that cannot tell says no, so any yes counts.
    pub(crate) fn look(&mut self, display: &dyn Display, report: &dyn Fn(Report)) {
        let session = self.session.as_ref().map(SessionAttention::attention).unwrap_or_default();
        let Attention { is_idle, is_locked } = display.attention();
        let (is_idle, is_locked) = (is_idle || session.is_idle, is_locked || session.is_locked);
        self.tell(Attention { is_idle, is_locked }, report);
    }

    /// The display is gone.
    pub(crate) fn abandon(&mut self, report: &dyn Fn(Report)) {
        self.tell(Attention::default(), report);
    }

    fn tell(&mut self, attention: Attention, report: &dyn Fn(Report)) {
        if mem::replace(&mut self.reported, attention) != attention {
            report(Report::Attention(attention));
        }
    }
}
