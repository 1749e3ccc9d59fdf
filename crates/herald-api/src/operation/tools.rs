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
}

impl Tool {
    pub const fn new(
        name: &'static str,
        title: &'static str,
        impact: Impact,
        description: &'static str,
    ) -> Self {
        Self { name, title, description, impact, defaults_app: false }
    }

    pub const fn defaulting_app(self) -> Self {
        Self { defaults_app: true, ..self }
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
    "Read what the person typed into the Reply field of earlier notifications, oldest first, \
     without waiting. Set consume to remove what is returned from the queue.",
)
.defaulting_app();
