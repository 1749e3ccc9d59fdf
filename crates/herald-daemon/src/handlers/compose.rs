//! The one published route that opens a window.

use std::time::Duration;

use herald_api::person::Page;
use herald_api::{Compose, Done, Error, ErrorCode};

use super::{Call, Handle, off_thread};
use crate::actions::opener;

const PAUSE: Duration = Duration::from_secs(1);

impl Handle for Compose {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<Done, Error> {
        let turn = shared.window_turn.clone().try_lock_owned().map_err(|_| {
            Error::new(ErrorCode::TooMany, "Quick send has just been opened")
                .with_hint("Call at most once a second.")
        })?;
        tokio::spawn(async move {
            tokio::time::sleep(PAUSE).await;
            drop(turn);
        });
        let address = Page::Send.address(shared.port.number(), None);
        off_thread(move || {
            opener::browse(&address).map(|()| Done::default()).map_err(|reason| {
                Error::new(ErrorCode::ToolFailed, reason).with_hint(format!("Open {address}."))
            })
        })
        .await
    }
}
