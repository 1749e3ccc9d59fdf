//! What a banner's buttons are, who must allow them, and how one comes to run.
//!
//! A press or a follow-up begins an *attempt*. It passes the gates, which may have the daemon look
//! at a script or ask the person, and only then yields an [`Errand`] that changes anything.

mod advance;
mod attempt;
mod code;
mod errand;
mod follow_up;
mod gates;
mod grants;
mod list;
mod payload;
mod request;
mod turns;

pub(crate) use attempt::{Attempt, Cause};
pub use code::{Code, Digests};
pub use errand::{Application, Approved, Errand, Finding, Post, Process, Receipt};
pub use follow_up::Timer;
pub(crate) use follow_up::{Plan, line_for};
pub use grants::Grants;
pub(crate) use list::{List, buttons_named};
pub(crate) use turns::Turns;
