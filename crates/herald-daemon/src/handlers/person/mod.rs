//! The handlers of the person's own operations.

mod approvals;
mod apps;
mod browsers;
mod drafts;
mod history;
mod live;
mod machine;
mod relay;
mod tools;
mod trials;
