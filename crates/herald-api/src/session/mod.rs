//! Agent sessions: five windows of one client are one app and five sessions.

mod events;
mod terminal;

pub use events::{Hold, ReportEvent, Reported, SessionEvent, ToolUse};
pub use terminal::{Pane, Terminal};

use crate::agent::Agent;
use crate::limits::{self, fit, require};
use crate::operation::Request;
use crate::{AppId, Error, Held, Question, Time};

const LONGEST_NAME: usize = 256;

messages! {
    /// One run of one agent.
    Session {
        id: String,
        app: AppId,
        /// What the person knows it as, such as Claude Code.
        agent: String,
        state: SessionState,
        /// When it came into that state.
        since: Time,
        ..
        project: Option<String>,
        cwd: Option<String>,
        /// Present if it runs on another machine.
        host: Option<String>,
        /// Whether Herald knows its window or pane.
        can_open: bool,
        /// The one that it has been waiting on longest.
        question: Option<Question>,
        /// Present if its latest status was held back.
        held: Option<Held>,
    }

    /// Reports a session; whatever is left out stays as it was. Other calls name the `id` of the
    /// reply in the header `Herald-Session`.
    PutSession {
        #[serde(default)]
        id: String,
        ..
        /// Such as claude-code, which makes the app agent.claude-code. Default: mcp.
        client: Option<String>,
        /// The app, if that is not the client's own.
        app: Option<AppId>,
        /// Default: the last part of `cwd`.
        project: Option<String>,
        cwd: Option<String>,
        /// For a session on another machine.
        host: Option<String>,
        /// Ignored from a sender token.
        terminal: Option<Terminal>,
        /// Any name for the agent's process. Its hooks and its MCP server give the same, and so
        /// are one session.
        process: Option<String>,
        /// Default: as it was, or else working.
        state: Option<SessionState>,
        /// For a command: the `process` that ran it. If that has a session, the reply is that one,
        /// unchanged.
        parent: Option<String>,
    }

    /// Lists the sessions that have not ended: those waiting first, longest first.
    #[derive(Default)]
    ListSessions {}

    Sessions {
        sessions: Vec<Session>,
    }
}

vocabulary! {
    SessionState {
        Working = "working",
        /// Blocked until the person does something.
        Waiting = "waiting",
        /// Ready for the next prompt.
        Done = "done",
        Failed = "failed",
        Ended = "ended",
    }
}

impl Session {
    /// The project and, when remote, the host: `storefront @ buildbox`.
    #[doc(hidden)]
    pub fn whereabouts(&self) -> Option<String> {
        whereabouts(self.project.as_deref(), self.host.as_deref())
    }
}

#[doc(hidden)]
pub fn whereabouts(project: Option<&str>, host: Option<&str>) -> Option<String> {
    let parts: Vec<_> = project.into_iter().chain(host).collect();
    (!parts.is_empty()).then(|| parts.join(" @ "))
}

impl Request for PutSession {
    /// Leaves the app in `app`, if either key names one.
    fn admit(mut self) -> Result<Self, Error> {
        require("id", &self.id)?;
        fit("id", self.id.as_str(), limits::SESSION_ID)?;
        for (field, text, limit) in [
            ("client", &mut self.client, LONGEST_NAME),
            ("project", &mut self.project, LONGEST_NAME),
            ("cwd", &mut self.cwd, limits::PATH),
            ("host", &mut self.host, LONGEST_NAME),
            ("process", &mut self.process, limits::SESSION_ID),
        ] {
            text.take_if(|text| text.trim().is_empty());
            fit(field, text.as_deref(), limit)?;
        }
        if let (None, Some(client)) = (&self.app, &self.client) {
            let unusable = || Error::invalid("client", "it needs a letter from a to z, or a digit");
            self.app = Some(Agent::named(client).ok_or_else(unusable)?.app().clone());
        }
        self.app.iter().try_for_each(limits::require_app)?;
        let folder =
            self.cwd.iter().flat_map(|it| it.rsplit(['/', '\\'])).find(|it| !it.is_empty());
        let folder = folder.map(|name| name[..name.floor_char_boundary(LONGEST_NAME)].to_owned());
        self.project = self.project.take().or(folder);
        self.terminal.take_if(|terminal| *terminal == Terminal::default());
        self.terminal.iter().try_for_each(Terminal::check)?;
        match self.state {
            Some(SessionState::Other(_)) => Err(Error::not_among("state", SessionState::WORDS)),
            _ => Ok(self),
        }
    }
}

impl Request for ListSessions {}
