//! Questions: notifications that Herald names, keeps, and answers exactly once.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::limits::{self, fit, require};

use crate::operation::{Request, clamp_wait};
use crate::{AppId, Error, Held, NotificationId, Speak, Time, ToolUse, consent};

/// Asks the person a question.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Ask {
    pub app: AppId,
    /// The question itself.
    pub title: String,
    /// What the person needs to know to answer.
    pub body: Option<String>,
    /// At most 8 distinct labels.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    /// Whether several choices may be picked. Default: false.
    pub multiple: Option<bool>,
    /// Whether the person may type an answer. Default: true.
    pub allow_text: Option<bool>,
    /// Seconds until an unanswered question expires. Default: never.
    pub expires_seconds: Option<f64>,
    /// Makes retries safe: while the question is pending, the same key from the same app and
    /// session returns it instead of asking again.
    pub key: Option<String>,
    /// Also says it aloud.
    pub speak: Option<Speak>,
    /// Seconds to wait for the answer, at most 300. Default: 0.
    pub wait: Option<f64>,
}

impl Ask {
    pub fn new(app: impl Into<AppId>, title: impl Into<String>) -> Self {
        Self { app: app.into(), title: title.into(), ..Self::default() }
    }

    fn check_choices(&self) -> Result<(), Error> {
        if self.choices.len() > limits::CHOICES {
            return Err(Error::invalid("choices", format!("give at most {}", limits::CHOICES)));
        }
        if self.choices.is_empty() && self.allow_text == Some(false) {
            return Err(Error::invalid("choices", "give at least one, or let the person type"));
        }
        for (index, label) in self.choices.iter().enumerate() {
            let field = format!("choices[{index}]");
            require(&field, label)?;
            fit(&field, label.as_str(), limits::TITLE)?;
            if self.choices[..index].iter().any(|earlier| earlier.trim() == label.trim()) {
                return Err(Error::invalid(
                    &field,
                    "repeats an earlier choice; labels must differ",
                ));
            }
        }
        Ok(())
    }
}

impl Request for Ask {
    fn admit(mut self) -> Result<Self, Error> {
        self.key.take_if(|key| key.is_empty());
        self.body.take_if(|body| body.trim().is_empty());
        require("app", self.app.as_str())?;
        require("title", &self.title)?;
        fit("app", self.app.as_str(), limits::APP_ID)?;
        fit("title", self.title.as_str(), limits::TITLE)?;
        fit("body", self.body.as_deref(), limits::BODY)?;
        fit("key", self.key.as_deref(), limits::NOTIFICATION_ID)?;
        self.check_choices()?;
        self.speak.iter().try_for_each(Speak::check)?;
        let longest = limits::LONGEST_EXPIRY_SECONDS;
        if self.expires_seconds.is_some_and(|seconds| !(seconds > 0.0 && seconds <= longest)) {
            return Err(Error::invalid(
                "expiresSeconds",
                format!("must be greater than 0 and at most {longest}"),
            ));
        }
        Ok(self)
    }

    fn wait(&self) -> Duration {
        clamp_wait(self.wait.unwrap_or(0.0), 0.0)
    }
}

/// A question and, once there is one, its answer.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Question {
    pub id: NotificationId,
    pub app: AppId,
    pub kind: QuestionKind,
    pub title: String,
    pub body: Option<String>,
    /// Of a `permission`: what is to be allowed.
    pub tool: Option<ToolUse>,
    pub choices: Vec<String>,
    pub multiple: bool,
    pub allow_text: bool,
    pub state: QuestionState,
    pub asked_at: Time,
    pub expires_at: Option<Time>,
    /// The asker's `Herald-Session` header.
    pub session: Option<String>,
    pub held: Option<Held>,
    /// Present, and false, while the question is pending and the person has nowhere to answer it.
    pub answerable: Option<bool>,
    pub answer: Option<Answer>,
}

impl Question {
    /// The pending question that `ask` makes.
    pub fn new(id: NotificationId, ask: &Ask, asked_at: Time) -> Self {
        let lifetime = ask.expires_seconds.map(|seconds| (seconds * 1000.0).ceil() as i64);
        Self {
            id,
            app: ask.app.clone(),
            kind: QuestionKind::Question,
            title: ask.title.clone(),
            body: ask.body.clone(),
            tool: None,
            choices: ask.choices.clone(),
            multiple: ask.multiple.unwrap_or(false),
            allow_text: ask.allow_text.unwrap_or(true),
            state: QuestionState::Pending,
            asked_at,
            expires_at: lifetime.and_then(|millis| {
                Time::from_epoch_millis(asked_at.epoch_millis().saturating_add(millis))
            }),
            session: None,
            held: None,
            answerable: None,
            answer: None,
        }
    }

    pub fn is_pending(&self) -> bool {
        self.state == QuestionState::Pending
    }

    /// Whether this is a `permission` that the person has granted.
    pub fn is_allowed(&self) -> bool {
        self.kind == QuestionKind::Permission
            && self.answer.as_ref().is_some_and(|answer| answer.choices == [consent::ALLOW])
    }
}

vocabulary! {
    /// What is being asked for.
    QuestionKind {
        Question = "question",
        /// A client's own, whether its agent may call a tool. The choices are Allow and Deny.
        Permission = "permission",
        /// Herald's own, about a custom tool or a webhook.
        Approval = "approval",
    }
}

vocabulary! {
    /// A question leaves `pending` once, and then never changes.
    QuestionState {
        Pending = "pending",
        Answered = "answered",
        /// Closed without an answer.
        Dismissed = "dismissed",
        Expired = "expired",
        /// Taken back by the asker.
        Withdrawn = "withdrawn",
    }
}

/// What the person picked and typed; at least one of the two is there.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Answer {
    pub choices: Vec<String>,
    pub text: Option<String>,
    pub via: Via,
    pub at: Time,
}

impl Answer {
    pub fn new(choices: Vec<String>, text: Option<String>, via: Via, at: Time) -> Self {
        Self { choices, text, via, at }
    }
}

vocabulary! {
    /// Where an answer was given.
    Via {
        Banner = "banner",
        Terminal = "terminal",
        Dashboard = "dashboard",
        Phone = "phone",
    }
}

/// Reads a question, waiting for it to be settled if asked to. Reading consumes nothing.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetQuestion {
    pub id: NotificationId,
    /// Seconds to wait while it is pending, at most 300. Default: 0.
    pub wait: Option<f64>,
}

impl GetQuestion {
    pub fn new(id: impl Into<NotificationId>) -> Self {
        Self { id: id.into(), wait: None }
    }
}

impl Request for GetQuestion {
    fn wait(&self) -> Duration {
        clamp_wait(self.wait.unwrap_or(0.0), 0.0)
    }
}

/// Lists questions, longest waiting first.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListQuestions {
    pub state: Option<QuestionState>,
    pub app: Option<AppId>,
}

impl Request for ListQuestions {
    fn admit(self) -> Result<Self, Error> {
        if let Some(QuestionState::Other(_)) = self.state {
            return Err(Error::not_among("state", QuestionState::WORDS));
        }
        Ok(self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Questions {
    pub count: usize,
    pub questions: Vec<Question>,
}

impl Questions {
    pub fn new(questions: Vec<Question>) -> Self {
        Self { count: questions.len(), questions }
    }
}

/// Takes a question back. One that is already settled stays as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WithdrawQuestion {
    pub id: NotificationId,
}

impl WithdrawQuestion {
    pub fn new(id: impl Into<NotificationId>) -> Self {
        Self { id: id.into() }
    }
}

impl Request for WithdrawQuestion {}

/// Gives the keyboard to the longest-waiting question. It answers nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FocusQuestion {}

impl Request for FocusQuestion {}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Focused {
    pub ok: bool,
    /// Absent when nothing is waiting.
    pub id: Option<NotificationId>,
}

impl Focused {
    pub fn new(id: Option<NotificationId>) -> Self {
        Self { ok: true, id }
    }
}
