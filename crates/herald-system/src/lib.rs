//! Files, locks and processes that behave alike on Linux, macOS and Windows.
//!
//! Internal to Herald. This crate knows nothing of what the files hold or the programs do.

pub mod children;
pub mod files;
pub mod locking;
pub mod processes;
pub mod programs;
#[cfg(windows)]
pub mod win32;
