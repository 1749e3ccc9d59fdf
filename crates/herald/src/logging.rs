//! The log goes to standard error, at the level that `HERALD_LOG` names.

use std::{env, io};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub(crate) fn start(usual: Level) {
    let level = env::var("HERALD_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(usual);
    let filter = Targets::new().with_default(Level::ERROR).with_target("herald", level);
    // A log that cannot be written, as on a full disk, must not take the program down.
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    tracing_subscriber::registry().with(lines).with(filter).init();
}
