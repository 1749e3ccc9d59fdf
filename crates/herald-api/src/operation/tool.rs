//! How an operation presents itself to an agent.

/// An MCP tool. On a row of the table, it takes the request's fields and returns the reply.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    /// Says when to call it and what it changes.
    pub description: &'static str,
    pub impact: Impact,
    pub toolset: Toolset,
    /// Whether `app` defaults to the calling agent's own.
    pub defaults_app: bool,
    /// Whether it deals with a service outside Herald.
    pub reaches_out: bool,
}

impl Tool {
    pub const fn new(
        name: &'static str,
        title: &'static str,
        impact: Impact,
        description: &'static str,
    ) -> Self {
        let toolset = Toolset::Notify;
        Self { name, title, description, impact, toolset, defaults_app: false, reaches_out: false }
    }

    /// A tool of the `design` toolset.
    pub const fn design(
        name: &'static str,
        title: &'static str,
        impact: Impact,
        description: &'static str,
    ) -> Self {
        Self::new(name, title, impact, description).within(Toolset::Design)
    }

    pub const fn within(self, toolset: Toolset) -> Self {
        Self { toolset, ..self }
    }

    pub const fn reaching_out(self) -> Self {
        Self { reaches_out: true, ..self }
    }

    pub const fn defaulting_app(self) -> Self {
        Self { defaults_app: true, ..self }
    }
}

/// The tools that an agent can load or leave out together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toolset {
    Notify,
    /// Manifests, templates, assets and previews.
    Design,
    /// Apps, settings and History.
    Settings,
    /// The relay, and who may send through it.
    Relay,
    /// Custom tools, their keys, webhooks and the Inbox.
    Tools,
}

/// What a call does to Herald; clients use it to decide when to ask the person first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impact {
    ReadOnly,
    /// A second call changes nothing more.
    Sets,
    /// Each call may change something more.
    Changes,
    /// Takes something away or overwrites it; a second call takes nothing more.
    Removes,
    /// Each call may take away or overwrite something more.
    Displaces,
}
