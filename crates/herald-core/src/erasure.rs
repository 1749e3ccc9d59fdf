//! What becomes of a banner whose record is deleted.

use crate::closing::Closing;
use crate::{Center, Change, Erasure, Key, Now};

impl Center {
    /// Whether the person is writing on this notification, so that History must not drop it.
    pub fn is_being_answered(&self, key: &Key) -> bool {
        self.slots.get(key).is_some_and(|slot| self.is_attended(*slot))
    }

    pub(crate) fn erase(&mut self, erasure: Erasure, now: &Now) {
        self.store(Change::Erased(erasure.clone()));
        self.forget_unsaid(&erasure);
        let mut which = herald_api::DismissAll::default();
        match erasure {
            Erasure::One(key) => return self.dismiss(&key, now),
            Erasure::OfApp(app) => which.app = Some(app),
            Erasure::All => {}
        }
        self.dismiss_all(&which, None, now);
    }

    pub(crate) fn forget(&mut self, evicted: &[Key], now: &Now) {
        for key in evicted {
            if let Some(&slot) = self.slots.get(key) {
                self.close(slot, Closing::Dismissed, now);
            }
        }
    }
}
