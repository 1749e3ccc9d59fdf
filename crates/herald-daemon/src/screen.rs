//! What the daemon knows of the desktop, which is only what the desktop reports.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use herald_api::scene::{Monitor, Report, Shown, Surface};
use herald_api::{HeldReason, SettingOptions, Via};
use herald_core::{Input, Key};
use tokio::sync::watch;

use crate::dashboard;
use crate::shared::Shared;

/// A desktop that takes longer than this to draw is described as it was.
const DRAWING_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
pub(crate) struct Screen {
    surface: watch::Sender<Surface>,
    shown: watch::Sender<Shown>,
    monitors: watch::Sender<Vec<Monitor>>,
    wanted_generation: AtomicU64,
    /// Has a receiver for each banner that may yet turn out to belong on screen.
    undecided: watch::Sender<()>,
}

impl Screen {
    pub(crate) fn surface(&self) -> Surface {
        *self.surface.borrow()
    }

    /// Why no banner can be seen just now.
    pub(crate) fn hold(&self) -> Option<HeldReason> {
        (self.surface() != Surface::Display).then_some(HeldReason::NoDisplay)
    }

    pub(crate) fn setting_options(&self) -> SettingOptions {
        SettingOptions::new(self.monitors.borrow().clone())
    }

    pub(crate) fn expect(&self, generation: u64) {
        self.wanted_generation.store(generation, Ordering::Release);
    }

    pub(crate) fn undecided(&self) -> impl Send + use<> {
        self.undecided.subscribe()
    }

    /// What is on screen, once the desktop has caught up with everything acknowledged so far.
    pub(crate) async fn shown(&self) -> Shown {
        _ = tokio::time::timeout(DRAWING_PATIENCE, self.undecided.closed()).await;
        let wanted = self.wanted_generation.load(Ordering::Acquire);
        let mut shown = self.shown.subscribe();
        _ = tokio::time::timeout(DRAWING_PATIENCE, shown.wait_for(|it| it.generation >= wanted))
            .await;
        self.shown.borrow().clone()
    }
}

/// The desktop's way in. A press reaches the core through this, or from a signed-in browser.
#[derive(Clone)]
pub struct Reporter(pub(crate) Arc<Shared>);

impl Reporter {
    pub fn report(&self, report: Report) {
        let Shared { screen, engine, .. } = &*self.0;
        match report {
            Report::Surface(surface) => {
                screen.surface.send_replace(surface);
                engine.tell(Input::Display(surface == Surface::Display));
            }
            Report::Shown(shown) => {
                let keys =
                    shown.banners.iter().map(|it| Key { app: it.app.clone(), id: it.id.clone() });
                let is_drawn = screen.surface() == Surface::Display;
                engine.tell(Input::OnScreen(is_drawn.then(|| keys.collect())));
                screen.shown.send_replace(shown);
            }
            Report::Attention(attention) => engine.tell(Input::Attention(attention)),
            Report::Monitors(monitors) => _ = screen.monitors.send_replace(monitors),
            Report::Pressed { slot, revision, press } => {
                let via =
                    if screen.surface() == Surface::Display { Via::Banner } else { Via::Terminal };
                engine.tell(Input::Pressed { slot, revision, press, via });
            }
            Report::DismissAll => engine.tell(Input::Clear),
            Report::ShowHeld => engine.tell(Input::ShowHeld),
            Report::Chose(choice) => engine.tell(Input::Chose(choice)),
            Report::Open(page) => {
                if let Err(error) = dashboard::open(page, &self.0) {
                    tracing::warn!("could not open the dashboard: {error}");
                }
            }
            Report::Visit(session) => engine.tell(Input::Visit(session)),
            Report::Hovered(slot) => engine.tell(Input::Hovered(slot)),
            Report::Composing { slot, active } => engine.tell(Input::Composing { slot, active }),
        }
    }
}
