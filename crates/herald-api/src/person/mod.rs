//! What only the person may do, and the dashboard through which they do it.
//!
//! None of this is in the published API: the dashboard that calls it ships in the same program.

/// Declares structs that travel as JSON between the daemon and its dashboard.
macro_rules! wire {
    ($($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            $($(#[$meta])* pub $field: $type,)*
        }
    )*};
}

mod approvals;
mod apps;
mod browsers;
mod drafts;
mod history;
mod live;
mod machine;
mod pages;
mod phones;
mod relay;
mod tools;

pub use approvals::*;
pub use apps::*;
pub use browsers::*;
pub use drafts::*;
pub use history::*;
pub use live::*;
pub use machine::*;
pub use pages::*;
pub use phones::*;
pub use relay::*;
pub use tools::*;
