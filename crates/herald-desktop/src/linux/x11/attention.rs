//! Idleness from an alarm on the server's `IDLETIME` counter, and its screen saver or i3lock as a lock.

use std::time::Duration;

use herald_api::scene::Attention;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::screensaver::{self, ConnectionExt as _, State};
use x11rb::protocol::sync::{
    self, Alarm, ConnectionExt as _, Counter, CreateAlarmAux, Int64, TESTTYPE, VALUETYPE,
};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, MapState};

use super::server::Server;
use crate::display::Result;

#[derive(Default)]
pub(super) struct AttentionWatch {
    is_idle: bool,
    is_blanked: bool,
    is_under_i3lock: bool,
    counter: Option<Counter>,
    after: Option<Duration>,
    /// Rings once, when `is_idle` is no longer right.
    alarm: Option<Alarm>,
}

impl AttentionWatch {
    pub(super) fn start(server: &Server) -> Result<Self> {
        let mut watch = Self::default();
        // Xwayland sees no input that goes to Wayland windows, so a busy person would seem idle.
        if server.is_xwayland {
            return Ok(watch);
        }
        let connection = &server.connection;
        if connection.extension_information(sync::X11_EXTENSION_NAME)?.is_some() {
            connection.sync_initialize(3, 1)?.reply()?;
            let counters = connection.sync_list_system_counters()?.reply()?.counters;
            watch.counter = counters.iter().find(|it| it.name == b"IDLETIME").map(|it| it.counter);
        }
        if connection.extension_information(screensaver::X11_EXTENSION_NAME)?.is_some() {
            connection.screensaver_select_input(server.root, screensaver::Event::NOTIFY_MASK)?;
            let saver = connection.screensaver_query_info(server.root)?.reply()?;
            watch.saver_changed(saver.state.into());
        }
        watch.keyboard_grabbed(server)?;
        Ok(watch)
    }

    pub(super) fn current(&self) -> Attention {
        Attention { is_idle: self.is_idle, is_locked: self.is_blanked || self.is_under_i3lock }
    }

    pub(super) fn watch_idleness(
        &mut self,
        server: &Server,
        after: Option<Duration>,
    ) -> Result<()> {
        if after == self.after {
            return Ok(());
        }
        self.after = after;
        self.is_idle &= after.is_some();
        self.set_alarm(server)
    }

    pub(super) fn alarm_rang(&mut self, server: &Server, alarm: Alarm) -> Result<()> {
        // An earlier alarm also rings as it is destroyed.
        if Some(alarm) != self.alarm {
            return Ok(());
        }
        self.is_idle = !self.is_idle;
        self.set_alarm(server)
    }

    pub(super) fn saver_changed(&mut self, state: State) {
        self.is_blanked = state == State::ON || state == State::CYCLE;
    }

    /// i3lock tells nobody, but shows its window and then grabs the keyboard on the root. It is
    /// known by name, as a video or a game may fill the screen in the same way.
    pub(super) fn keyboard_grabbed(&mut self, server: &Server) -> Result<()> {
        let connection = &server.connection;
        // Asked all at once, since each of the window manager's hotkeys is such a grab too.
        let windows = connection.query_tree(server.root)?.reply()?.children.into_iter();
        let requests: Vec<_> = windows
            .map(|it| Ok((it, connection.get_window_attributes(it)?)))
            .collect::<Result<_>>()?;
        self.is_under_i3lock = false;
        for (window, request) in requests {
            let is_shown = request
                .reply()
                .is_ok_and(|it| it.override_redirect && it.map_state == MapState::VIEWABLE);
            self.is_under_i3lock |=
                is_shown && server.property(window, AtomEnum::WM_CLASS)?.starts_with(b"i3lock\0");
        }
        Ok(())
    }

    pub(super) fn keyboard_released(&mut self) {
        self.is_under_i3lock = false;
    }

    /// A comparison, unlike a transition, also rings if it holds already.
    fn set_alarm(&mut self, server: &Server) -> Result<()> {
        let connection = &server.connection;
        if let Some(alarm) = self.alarm.take() {
            connection.sync_destroy_alarm(alarm)?;
        }
        let Some((counter, after)) = self.counter.zip(self.after) else { return Ok(()) };
        let after = u32::try_from(after.as_millis())?;
        let (test, milliseconds) = if self.is_idle {
            (TESTTYPE::NEGATIVE_COMPARISON, after.saturating_sub(1))
        } else {
            (TESTTYPE::POSITIVE_COMPARISON, after)
        };
        let settings = CreateAlarmAux::new()
            .counter(counter)
            .value_type(VALUETYPE::ABSOLUTE)
            .value(Int64 { hi: 0, lo: milliseconds })
            .test_type(test)
            .delta(Int64 { hi: 0, lo: 0 });
        let alarm = connection.generate_id()?;
        connection.sync_create_alarm(alarm, &settings)?;
        self.alarm = Some(alarm);
        Ok(())
    }
}
