//! Herald's contract.

#[macro_use]
mod vocabulary;

mod geometry;
mod id;

pub mod action;
pub mod fields;
pub mod link;
pub mod scene;
pub mod template;

pub use geometry::{Banner, Control, Frame};
pub use id::{AppId, NotificationId};
