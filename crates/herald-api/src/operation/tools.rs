//! How an operation presents itself to an agent.

/// An MCP tool. On a row of the table, it takes the request's fields and returns the reply.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    /// Says when to call it and what it changes.
    pub description: &'static str,
    pub impact: Impact,
    /// Whether `app` defaults to the calling agent's own.
    pub defaults_app: bool,
    /// `(field, argument)` wherever the tool's name for a field is not the route's.
    pub renamed: &'static [(&'static str, &'static str)],
}

impl Tool {
    pub const fn new(
        name: &'static str,
        title: &'static str,
        impact: Impact,
        description: &'static str,
    ) -> Self {
        Self { name, title, description, impact, defaults_app: false, renamed: &[] }
    }

    pub const fn defaulting_app(self) -> Self {
        Self { defaults_app: true, ..self }
    }

    const fn renaming(self, renamed: &'static [(&'static str, &'static str)]) -> Self {
        Self { renamed, ..self }
    }
}

/// What a call does to Herald; clients use it to decide when to ask the person first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impact {
    ReadOnly,
    /// Each call may change something more.
    Changes,
    /// Takes something away; a second call takes nothing more.
    Removes,
}

pub(super) const GET_REPLIES: Tool = Tool::new(
    "get_replies",
    "Read replies",
    Impact::Changes,
    "Read what the person typed into the Reply field of earlier notifications, oldest first, without \
     waiting. Set consume to remove what is returned from the queue.",
)
.defaulting_app();

pub(super) const WAIT_FOR_REPLY: Tool = Tool::new(
    "wait_for_reply",
    "Wait for a reply",
    Impact::Changes,
    "Wait for the person to reply to a notification sent with send_notification. If the result says \
     timedOut, call again; if it says ended, no reply will come. Many clients cut calls off near 60 \
     seconds, so prefer a timeoutSeconds of 50. To ask a question, use ask_user instead.",
)
.defaulting_app()
.renaming(&[("id", "notificationId"), ("timeout", "timeoutSeconds")]);
