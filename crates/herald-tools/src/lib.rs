//! Custom tools: HTTP calls that a person describes once, and that agents make without ever
//! seeing their secrets.

mod definition;
mod names;
pub mod openapi;
mod params;
mod random;
mod recipe;
mod refusal;
mod secrets;

pub use params::Arguments;
pub use refusal::Refusal;
pub use secrets::{Keeper, MasterKey, Secrets};
