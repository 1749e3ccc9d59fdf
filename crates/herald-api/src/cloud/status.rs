//! How the relay is doing.

use crate::{AgentKey, Time};

messages! {
    /// Describes the link to the relay. It never fails for want of one.
    #[derive(Default)]
    GetRelayStatus {}

    RelayStatus {
        /// `Not paired`, `Connecting…`, `Online`, `Offline`, or why it is offline.
        state: String,
        setup: RelaySetup,
        ..
        paired: bool,
        online: bool,
        /// Empty if there is none.
        #[serde(rename = "relayURL")]
        relay_url: String,
        #[serde(rename = "mcpURL")]
        mcp_url: String,
        device_id: Option<String>,
        last_seen_at: Option<Time>,
        keys: Vec<AgentKey>,
        /// Absent when the relay could not be asked.
        devices: Option<Vec<RelayDevice>>,
        /// The last 20 notifications, newest first.
        log: Vec<RelayItem>,
    }

    /// A desktop that is paired with the relay.
    RelayDevice {
        id: String,
        name: String,
        ..
        online: bool,
        last_seen_at: Option<Time>,
        created_at: Option<Time>,
        this_device: bool,
        removable: bool,
        /// `same_name`, `credentials_rotated` or `idle`.
        removable_reason: Option<String>,
    }

    /// A notification that came through the relay, and what became of it.
    RelayItem {
        /// Also its id in History.
        id: String,
        /// The name of the key that sent it.
        key: String,
        title: String,
        received_at: Time,
        ..
        displayed: bool,
        spoken: bool,
        replied: bool,
        dismissed: bool,
        /// Whether the relay sent it again, which showed nothing.
        duplicate: bool,
        /// Why some or all of it was held back.
        suppressed: Option<String>,
    }

    /// Says how far the relay is set up.
    #[derive(Default)]
    GetRelaySetup {}

    RelaySetup {
        state: RelaySetupState,
        ..
        /// Whether an operator token is held.
        has_token: bool,
        paired: bool,
        online: bool,
        #[serde(rename = "relayURL")]
        relay_url: String,
        #[serde(rename = "mcpURL")]
        mcp_url: String,
        /// The same as `relayURL`.
        #[serde(rename = "workersDevURL")]
        workers_dev_url: String,
        #[serde(rename = "customURL")]
        custom_url: Option<String>,
        /// Always false.
        custom_domain_recommended: bool,
        /// This Herald's version.
        bundled_version: String,
        /// The relay's; empty until it has been reached.
        deployed_version: String,
        /// Whether the relay is the older.
        update_available: bool,
        message: Option<String>,
        /// Of the last deployment.
        steps: Vec<RelayStep>,
        usage: Option<RelayUsage>,
    }

    RelayStep {
        /// `health`, `verifyToken`, `upload` or `pair`.
        step: String,
        title: String,
        phase: RelayStepPhase,
        ..
        detail: String,
    }

    /// Reads this desktop's counters on the relay, which start again at midnight UTC.
    #[derive(Default)]
    GetRelayUsage {}

    #[derive(Default)]
    RelayUsage {
        ..
        day: String,
        requests: u64,
        /// Frames from this desktop.
        ws_messages: u64,
        notifications: u64,
        poll_seconds: u64,
        audio_uploads: u64,
        audio_bytes: u64,
        queued: u64,
        storage_bytes: u64,
        requests_percent: u64,
        budget_exhausted: bool,
    }

    /// Sends a banner through the relay with a throw-away key, and awaits its receipt.
    #[derive(Default)]
    TestRelay {}

    #[derive(Default)]
    RelayTested {
        ..
        healthy: bool,
        paired: bool,
        online: bool,
        round_trip: bool,
        /// `displayed` or `suppressed`.
        receipt: Option<String>,
        detail: String,
        /// Whether a proxy in front of the relay turns away clients that are not browsers.
        browser_check_active: Option<bool>,
    }
}

vocabulary! {
    RelaySetupState {
        /// There is no `relayURL` yet.
        TokenNeeded = "token-needed",
        Ready = "ready",
        Deploying = "deploying",
        Connecting = "connecting",
        Online = "online",
        Offline = "offline",
        /// The last deployment or pairing failed.
        Error = "error",
    }
}

vocabulary! {
    RelayStepPhase {
        Started = "started",
        Done = "done",
        Failed = "failed",
    }
}

relayed!(GetRelayStatus, GetRelaySetup, GetRelayUsage, TestRelay);

impl RelayItem {
    /// The furthest that it got, in a few words.
    #[doc(hidden)]
    pub fn outcome(&self) -> String {
        let reached = [
            (self.replied, "replied"),
            (self.dismissed, "dismissed"),
            (self.displayed, "displayed"),
            (self.spoken, "spoken"),
        ];
        match (reached.into_iter().find(|(has, _)| *has), &self.suppressed) {
            (Some((_, word)), _) => word.to_owned(),
            (None, Some(reason)) => format!("suppressed: {reason}"),
            (None, None) => "received".to_owned(),
        }
    }
}

impl RelayUsage {
    /// Each with what a person would call it.
    #[doc(hidden)]
    pub fn counts(&self) -> [(&'static str, u64); 6] {
        [
            ("Notifications", self.notifications),
            ("In the queue", self.queued),
            ("Requests", self.requests),
            ("Seconds waited", self.poll_seconds),
            ("Voice replies", self.audio_uploads),
            ("KB stored", self.storage_bytes.div_ceil(1024)),
        ]
    }
}
