//! Custom tools: HTTP calls that a person describes once, and that agents make without ever
//! seeing their secrets.
//!
//! An [`Editor`] decides each change to a [`Workspace`], and a [`Call`] makes one request. Neither
//! knows the store, nor how the person is asked. At all times:
//!
//! - what an enabled tool sends, and where, is what the person wrote or approved;
//! - a secret opens only for the tool and the origin that it was entered for, or moved to by the
//!   person;
//! - an argument is data: it cannot add to a request's structure, or name a secret.

mod alerts;
mod call;
mod definition;
mod digest;
mod editing;
mod inbound;
mod json;
mod names;
mod offer;
pub mod openapi;
mod pace;
mod params;
mod prompts;
mod random;
mod recipe;
mod refusal;
mod secrets;
mod tool;
mod workspace;

pub use alerts::{is_alert_link, templates as alert_templates};
pub use call::{Call, Checked, Lane, Sent};
pub use editing::{Change, Editor, Minted};
pub use inbound::{Arrival, Hook, INBOUND_PATH, Received};
pub use pace::Window;
pub use params::Arguments;
pub use refusal::Refusal;
pub use secrets::{Keeper, MasterKey};
pub use tool::Tool;
pub use workspace::{Key, Workspace};
