//! How other threads reach the desktop's event loop.

use std::sync::{Arc, Mutex, MutexGuard};

use herald_api::scene::Scene;
use herald_system::locking::lock;

/// Interrupts a backend's wait, from any thread and without blocking.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// Tells a [`Desktop`](crate::Desktop) what to show, from any thread.
#[derive(Clone)]
pub struct Remote(pub(crate) Arc<Mailbox>);

impl Remote {
    /// Replaces any scene that has not been drawn yet. Never waits for drawing.
    pub fn show(&self, scene: Scene) {
        let skipped = self.0.lock().scene.replace(scene);
        // With a scene already waiting, the loop has been woken and knows when it will draw.
        if skipped.is_none() {
            self.0.wake();
        }
    }

    /// Makes [`Desktop::run`](crate::Desktop::run) return.
    pub fn quit(&self) {
        self.0.lock().quit = true;
        self.0.wake();
    }
}

#[derive(Default)]
pub(crate) struct Mailbox(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    scene: Option<Scene>,
    quit: bool,
    waker: Option<Waker>,
}

impl Mailbox {
    pub(crate) fn set_waker(&self, waker: Waker) {
        self.lock().waker = Some(waker);
    }

    pub(crate) fn wake(&self) {
        let waker = self.lock().waker.clone();
        if let Some(wake) = waker {
            wake();
        }
    }

    pub(crate) fn has_scene(&self) -> bool {
        self.lock().scene.is_some()
    }

    pub(crate) fn take_scene(&self) -> Option<Scene> {
        self.lock().scene.take()
    }

    pub(crate) fn should_quit(&self) -> bool {
        self.lock().quit
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        lock(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn a_burst_wakes_the_loop_once_and_leaves_the_latest_scene() {
        let remote = Remote(Arc::default());
        let wakes = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&wakes);
        remote.0.set_waker(Arc::new(move || _ = counter.fetch_add(1, Ordering::Relaxed)));

        for generation in 1..=100 {
            remote.show(Scene { generation, ..Scene::default() });
        }
        assert_eq!(wakes.load(Ordering::Relaxed), 1);
        assert_eq!(remote.0.take_scene().map(|scene| scene.generation), Some(100));

        remote.show(Scene::default());
        assert_eq!(wakes.load(Ordering::Relaxed), 2);
    }
}
