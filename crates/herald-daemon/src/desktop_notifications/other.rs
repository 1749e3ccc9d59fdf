//! Only Linux has a notification server for Herald to be.

use std::sync::Arc;

use crate::shared::Shared;

pub(super) enum Server {}

impl Server {
    pub(super) async fn start(_: Arc<Shared>) -> Result<Self, String> {
        Err("Herald can be the notification server on Linux only.".to_owned())
    }

    pub(super) fn is_connected(&self) -> bool {
        match *self {}
    }

    pub(super) async fn problem(&self) -> Option<String> {
        match *self {}
    }

    pub(super) async fn stop(self) {
        match self {}
    }
}
