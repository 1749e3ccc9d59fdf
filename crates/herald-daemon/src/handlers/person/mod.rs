//! The handlers of the person's own operations.

mod approvals;
mod apps;
mod browsers;
mod history;
mod live;
mod machine;
