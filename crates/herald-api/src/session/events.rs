//! What a client's hooks tell of a session.

use serde_json::Value;

use super::{PutSession, Session};
use crate::limits::{self, fit};
use crate::operation::Request;
use crate::{Ask, Error, NotificationId, Question};

messages! {
    /// Says what has happened in a session, as `herald hook` does. Herald keeps the session's state
    /// and its one status banner, and withdraws what the event settles.
    ReportEvent {
        /// Its `state` and `parent` are not read.
        session: PutSession,
        event: SessionEvent,
        ..
        /// What the agent said, why it failed, what it waits for, or its question.
        message: Option<String>,
        /// Required with `permission`.
        tool: Option<ToolUse>,
        /// Any name for one call of a tool. `ran` settles what was asked under the same.
        call: Option<String>,
        /// Any name for the subagent that asks or has run something.
        subagent: Option<String>,
        /// With `finished` or `failed`: any name for this end of a turn, so that a double is dropped.
        turn: Option<String>,
        /// With `question`.
        choices: Vec<String>,
        /// With `question`: what the choices mean.
        details: Option<String>,
        /// With `question`: whether several may be picked.
        multiple: bool,
        /// When the caller will wait for the person. Default: never.
        hold: Option<Hold>,
    }

    /// A call that an agent wants to make.
    ToolUse {
        name: String,
        input: Value,
    }

    /// With `question` or `reply`, the caller is to wait. Herald takes either back a few seconds
    /// after nothing waits on it any more.
    Reported {
        session: Session,
        ..
        question: Option<Question>,
        /// The notification whose reply resumes the agent.
        reply: Option<NotificationId>,
    }
}

vocabulary! {
    SessionEvent {
        Started = "started",
        /// The person gave it work.
        Prompted = "prompted",
        /// Its last words so far, for a `finished` that has none.
        Said = "said",
        /// It asks leave to call a tool.
        Permission = "permission",
        /// It asks a question of the client's own.
        Question = "question",
        /// It waits on something that only its own window can answer.
        Waiting = "waiting",
        /// The same, unless it is the repeat of a prompt that has been reported.
        Reminder = "reminder",
        /// A tool has run.
        Ran = "ran",
        /// The turn is over, but work goes on in the background.
        Paused = "paused",
        Finished = "finished",
        Failed = "failed",
        /// The person cut the turn short.
        Interrupted = "interrupted",
        /// It has been waiting for the next prompt for a while.
        Idle = "idle",
        Ended = "ended",
    }
}

vocabulary! {
    Hold {
        /// The client shows its own prompt meanwhile.
        Always = "always",
        /// The client shows nothing until the caller returns.
        Away = "away",
    }
}

impl Request for ReportEvent {
    fn admit(mut self) -> Result<Self, Error> {
        self.session = self.session.admit()?;
        self.message.take_if(|message| message.trim().is_empty());
        fit("message", self.message.as_deref(), limits::BODY)?;
        for (field, name) in
            [("call", &self.call), ("subagent", &self.subagent), ("turn", &self.turn)]
        {
            fit(field, name.as_deref(), limits::NOTIFICATION_ID)?;
        }
        if let Some(tool) = &self.tool {
            limits::require("tool.name", &tool.name)?;
            fit("tool.name", tool.name.as_str(), limits::LABEL)?;
            fit("tool.input", tool.input.to_string().as_str(), limits::PERMISSION_INPUT)?;
        }
        match (&self.event, &self.hold) {
            (SessionEvent::Other(_), _) => Err(Error::not_among("event", SessionEvent::WORDS)),
            (_, Some(Hold::Other(_))) => Err(Error::not_among("hold", Hold::WORDS)),
            (SessionEvent::Permission, _) if self.tool.is_none() => Err(Error::missing("tool")),
            (SessionEvent::Permission, _) => {
                fit("message", self.message.as_deref(), limits::TITLE).map(|()| self)
            }
            (SessionEvent::Question, _) => {
                let names = [("title", "message"), ("body", "details")];
                self.as_ask().admit().map(|_| self).map_err(|error| error.renaming(&names))
            }
            _ => Ok(self),
        }
    }
}

impl ReportEvent {
    /// The question of a `question`, from an app that has yet to be filled in.
    #[doc(hidden)]
    pub fn as_ask(&self) -> Ask {
        let mut ask = Ask::new("agent", self.message.clone().unwrap_or_default());
        (ask.body, ask.choices) = (self.details.clone(), self.choices.clone());
        ask.multiple = Some(self.multiple);
        ask
    }
}
