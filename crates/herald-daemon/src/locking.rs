//! Locks that outlive a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A call that panicked must not take every later one with it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
