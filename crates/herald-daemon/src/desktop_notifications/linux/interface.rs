//! The members of the Desktop Notifications Specification.

use herald_api::Error;
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::oneshot;
use zbus::object_server::SignalEmitter;
use zbus::{fdo, interface};

use super::hints::Hints;
use super::ledger::{Call, Caller};
use super::notice::Notice;
use crate::engine;

#[rustfmt::skip]
const CAPABILITIES: [&str; 10] = [
    "actions", "body", "body-hyperlinks", "body-markup", "icon-static", "inline-reply",
    "persistence", "sound", "x-canonical-private-synchronous", "x-dunst-stack-tag",
];

pub(super) struct Notifications(pub(super) UnboundedSender<Call>);

impl Notifications {
    async fn call(&self, call: impl FnOnce(Caller) -> Call) -> fdo::Result<u32> {
        let (caller, outcome) = oneshot::channel();
        _ = self.0.send(call(caller));
        let outcome = outcome.await.unwrap_or_else(|_| Err(engine::stopping()));
        outcome.map_err(|error: Error| fdo::Error::Failed(error.sentence()))
    }
}

#[interface(name = "org.freedesktop.Notifications")]
impl Notifications {
    #[expect(clippy::too_many_arguments, reason = "the specification's")]
    async fn notify(
        &self,
        app_name: String,
        replaces_id: u32,
        app_icon: String,
        summary: String,
        body: String,
        actions: Vec<String>,
        hints: Hints,
        expire_timeout: i32,
    ) -> fdo::Result<u32> {
        let notice = Notice {
            app_name,
            replaces_id,
            app_icon,
            summary,
            body,
            actions,
            hints,
            expire_timeout,
        };
        self.call(|caller| Call::Notify(Box::new(notice), caller)).await
    }

    /// An id that is gone is no error, since its sender could not have known.
    async fn close_notification(&self, id: u32) -> fdo::Result<()> {
        self.call(|caller| Call::Close(id, caller)).await.map(drop)
    }

    fn get_capabilities(&self) -> Vec<&str> {
        CAPABILITIES.to_vec()
    }

    #[zbus(out_args("name", "vendor", "version", "spec_version"))]
    fn get_server_information(&self) -> (&str, &str, &str, &str) {
        ("Herald", "Herald", herald_api::VERSION, "1.2")
    }

    #[zbus(signal)]
    pub(super) async fn notification_closed(
        emitter: &SignalEmitter<'_>,
        id: u32,
        reason: u32,
    ) -> zbus::Result<()>;

    #[zbus(signal)]
    pub(super) async fn action_invoked(
        emitter: &SignalEmitter<'_>,
        id: u32,
        action_key: &str,
    ) -> zbus::Result<()>;

    #[zbus(signal)]
    pub(super) async fn notification_replied(
        emitter: &SignalEmitter<'_>,
        id: u32,
        text: &str,
    ) -> zbus::Result<()>;
}
