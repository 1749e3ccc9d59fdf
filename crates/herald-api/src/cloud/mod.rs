//! This desktop's side of a relay, through which agents elsewhere reach the person.

/// Declares requests that have no rules of their own.
macro_rules! relayed {
    ($($request:ty),*) => {$(
        impl crate::operation::Request for $request {
            fn wait(&self) -> std::time::Duration {
                super::PATIENCE
            }
        }
    )*};
}

mod access;
mod pairing;
mod phones;
mod settings;
mod status;

pub use access::*;
pub use pairing::*;
pub use phones::*;
pub use settings::*;
pub use status::*;

/// For a call that may take several calls of the relay, or the person's word.
pub(crate) const PATIENCE: std::time::Duration = std::time::Duration::from_secs(90);
