//! What the daemon keeps for its dashboard: who may use it, and when it has something new to show.

mod access;
mod changes;
mod peer;

use std::io;
use std::sync::Arc;

use herald_api::person::{Page, Pages};

pub(crate) use self::access::{Access, CodeUse};
pub(crate) use self::changes::Changes;
pub(crate) use self::peer::is_this_user;
use crate::actions::opener;
use crate::shared::Shared;

pub(crate) struct Dashboard {
    pub(crate) pages: Box<dyn Pages>,
    pub(crate) access: Access,
    pub(crate) changes: Changes,
    /// Tells this run of the daemon from any other, in which slots and revisions mean other things.
    pub(crate) run: String,
}

/// Opens a page for the person, who has asked for it on their desktop, and signs them in.
pub(crate) fn open(page: Page, shared: &Arc<Shared>) -> io::Result<()> {
    let code = shared.dashboard.access.mint(CodeUse::Exposed)?;
    let address = page.address(shared.port.number(), Some(&code));
    std::thread::Builder::new().name("press".to_owned()).spawn(move || {
        if let Err(reason) = opener::browse(&address) {
            tracing::warn!("could not open the dashboard: {reason}");
        }
    })?;
    Ok(())
}
