//! Being the session's `org.freedesktop.Notifications` server.

use std::sync::Arc;

use crate::shared::Shared;

#[derive(Default)]
pub(crate) struct DesktopNotifications {}

pub(crate) async fn keep_serving(_shared: Arc<Shared>) {}
