//! Calling a custom tool.

use std::time::Duration;

use serde_json::{Map, Value};

use super::{HttpMethod, ToolHeader, WorkspaceId};
use crate::limits;
use crate::operation::Request;

/// The person's time to answer, and then the longest time-out.
const LONGEST_CALL: Duration =
    Duration::from_secs(limits::CONFIRMATION_SECONDS + limits::LONGEST_TOOL_SECONDS as u64);

messages! {
    /// Calls an enabled tool.
    CallTool {
        #[serde(default)]
        workspace: WorkspaceId,
        name: String,
        ..
        /// By parameter name.
        args: Map<String, Value>,
    }

    /// Shows the request that some arguments make, and sends it if asked to.
    TestTool {
        #[serde(default)]
        workspace: WorkspaceId,
        name: String,
        ..
        /// By parameter name.
        args: Map<String, Value>,
        /// Send it too. Unless the tool is enabled, the person confirms that one call.
        send: Option<bool>,
        /// Refuse if the tool is no longer at this revision.
        revision: Option<u64>,
    }

    ToolTested {
        request: RenderedRequest,
        ..
        result: Option<CallResult>,
    }

    /// Each secret reads `[redacted:name]`.
    RenderedRequest {
        method: HttpMethod,
        url: String,
        headers: Vec<ToolHeader>,
        body: Option<String>,
    }

    CallResult {
        ok: bool,
        outcome: CallOutcome,
        ..
        status: Option<u16>,
        content_type: Option<String>,
        /// Parsed if it is JSON and whole, else text. Absent if it is binary or empty.
        body: Option<Value>,
        truncated: bool,
        duration_ms: u64,
        /// Absent if the audit log could not be written, or for one of a flood of refusals.
        audit_id: Option<i64>,
        error: Option<String>,
        /// Why `body` is absent or cut.
        note: Option<String>,
        retry_after_seconds: Option<f64>,
    }
}

vocabulary! {
    CallOutcome {
        /// The target answered 2xx.
        Ok = "ok",
        HttpError = "http_error",
        InvalidArguments = "invalid_arguments",
        MissingSecret = "missing_secret",
        RateLimited = "rate_limited",
        /// The person said no, or nothing in time.
        Denied = "denied",
        /// The address is one that the tool may not call.
        Blocked = "blocked",
        Timeout = "timeout",
        NetworkError = "network_error",
    }
}

impl Request for CallTool {
    fn wait(&self) -> Duration {
        LONGEST_CALL
    }
}

impl Request for TestTool {
    fn wait(&self) -> Duration {
        LONGEST_CALL
    }
}
