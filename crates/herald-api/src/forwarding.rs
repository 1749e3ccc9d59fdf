//! Rules that send notifications on, to the phone or to an alert tool.

use std::fmt;
use std::time::Duration;

use crate::limits::{self, fit, require};
use crate::operation::Request;
use crate::{AppId, Error, NotificationId, Time, ToolDefinition, ToolState, WorkspaceId};

const USUAL_PATIENCE: Duration = Duration::from_mins(1);

messages! {
    /// A notification goes to each destination once, however many rules name that.
    ForwardingRule {
        what: ForwardWhat,
        when: ForwardWhen,
        /// `phone`, or an enabled alert tool as `name` or `workspace/name`.
        to: String,
        ..
        /// App ids, each of which may end in `*`. Default: every app.
        apps: Option<Vec<AppId>>,
        /// How long the person has to deal with it first. Default: 60 for `unanswered`, else 0.
        after_seconds: Option<u64>,
    }

    /// Lists the forwarding rules, and what they have sent.
    #[derive(Default)]
    GetForwarding {}

    /// Replaces the forwarding rules. If that adds or changes one, it waits for the person.
    SetForwarding {
        rules: Vec<ForwardingRule>,
    }

    Forwarding {
        /// Those in force.
        rules: Vec<ForwardingRule>,
        ..
        /// The rules that will replace them, if the person allows it.
        pending: Option<Vec<ForwardingRule>>,
        /// By destination, why what goes there does not reach the person just now.
        problems: std::collections::BTreeMap<String, String>,
        /// The last 20, newest first.
        recent: Vec<Forward>,
    }

    /// One notification on its way to one destination.
    Forward {
        app: AppId,
        id: NotificationId,
        to: String,
        state: ForwardState,
        at: Time,
        ..
        /// Absent once History no longer has it.
        title: Option<String>,
        error: Option<String>,
    }
}

vocabulary! {
    ForwardWhat {
        /// Whatever waits on the person: questions, permission requests and blocked agents.
        Questions = "questions",
        All = "all",
    }
}

vocabulary! {
    ForwardWhen {
        Away = "away",
        Unanswered = "unanswered",
        Always = "always",
    }
}

vocabulary! {
    ForwardState {
        Waiting = "waiting",
        Sent = "sent",
        /// It was settled, or its rule was removed, before it could be sent.
        Skipped = "skipped",
        Failed = "failed",
    }
}

/// What a rule's `to` names.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Phone,
    Tool(WorkspaceId, String),
}

impl Destination {
    pub const PHONE: &str = "phone";

    pub fn named(to: &str) -> Self {
        match to.split_once('/') {
            Some((workspace, name)) => Self::Tool(workspace.into(), name.to_owned()),
            None if to == Self::PHONE => Self::Phone,
            None => Self::Tool(WorkspaceId::default(), to.to_owned()),
        }
    }

    /// The error ends a sentence about a tool that cannot take forwards.
    pub fn check_tool(definition: &ToolDefinition, state: &ToolState) -> Result<(), &'static str> {
        match definition {
            _ if !definition.is_alert() => Err("is not an alert"),
            _ if definition.confirm => Err("asks before each call, and nobody may be there"),
            _ if *state != ToolState::Enabled => Err("is not enabled"),
            _ => Ok(()),
        }
    }
}

/// The shortest `to` that names it.
impl fmt::Display for Destination {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Phone => formatter.write_str(Self::PHONE),
            Self::Tool(_, name) if Self::named(name) == *self => formatter.write_str(name),
            Self::Tool(workspace, name) => write!(formatter, "{workspace}/{name}"),
        }
    }
}

#[doc(hidden)]
impl ForwardingRule {
    /// What pairing a phone starts with.
    pub fn usual() -> Self {
        Self::new(ForwardWhat::Questions, ForwardWhen::Away, Destination::PHONE)
    }

    pub fn is_for_phone(&self) -> bool {
        self.to == Destination::PHONE
    }

    /// Whether it is for this app's banners that are waited on, or for its others.
    pub fn takes(&self, app: &AppId, is_waited_on: bool) -> bool {
        let matches = |given: &AppId| match given.as_str().strip_suffix('*') {
            Some(start) => app.as_str().starts_with(start),
            None => given == app,
        };
        (is_waited_on || self.what == ForwardWhat::All)
            && self.apps.as_ref().is_none_or(|apps| apps.iter().any(matches))
    }

    pub fn patience(&self) -> Duration {
        match (self.after_seconds, &self.when) {
            (Some(seconds), _) => Duration::from_secs(seconds),
            (None, ForwardWhen::Unanswered) => USUAL_PATIENCE,
            (None, _) => Duration::ZERO,
        }
    }

    /// Such as `Questions go to your phone while you are away`.
    pub fn in_words(&self) -> String {
        let what = if self.what == ForwardWhat::All { "All notifications" } else { "Questions" };
        let apps = Vec::from_iter(self.apps.iter().flatten().map(AppId::as_str)).join(", ");
        let from = if apps.is_empty() { apps } else { format!(" from {apps}") };
        let to = if self.is_for_phone() { "your phone" } else { &self.to };
        let after = Some(self.patience()).filter(|it| !it.is_zero()).map(in_whole_units);
        let when = match (self.when == ForwardWhen::Away, after) {
            (true, None) => "while you are away".to_owned(),
            (true, Some(time)) => format!("while you are away, once unanswered for {time}"),
            (false, None) => "at once".to_owned(),
            (false, Some(time)) => format!("once unanswered for {time}"),
        };
        format!("{what}{from} go to {to} {when}")
    }

    /// `path` is where it stands in its request.
    fn admit(&mut self, path: &str) -> Result<(), Error> {
        let field = |key: &str| format!("{path}.{key}");
        if let ForwardWhat::Other(_) = self.what {
            return Err(Error::not_among(&field("what"), ForwardWhat::WORDS));
        }
        if let ForwardWhen::Other(_) = self.when {
            return Err(Error::not_among(&field("when"), ForwardWhen::WORDS));
        }
        require(&field("to"), &self.to)?;
        fit(&field("to"), self.to.as_str(), limits::LABEL)?;
        // Workspaces and tools are named in lower case.
        self.to = Destination::named(&self.to.trim().to_lowercase()).to_string();
        let longest = limits::LONGEST_FORWARDING_SECONDS;
        if self.after_seconds.is_some_and(|seconds| seconds > longest) {
            return Err(Error::invalid(&field("afterSeconds"), format!("give at most {longest}")));
        }
        let Some(apps) = &self.apps else { return Ok(()) };
        if !(1..=limits::APPS).contains(&apps.len()) {
            let reason = format!("give 1 to {}, or leave it out for every app", limits::APPS);
            return Err(Error::invalid(&field("apps"), reason));
        }
        apps.iter().enumerate().try_for_each(|(index, app)| {
            let field = field(&format!("apps[{index}]"));
            require(&field, app.as_str())?;
            fit(&field, app.as_str(), limits::APP_ID)
        })
    }
}

fn in_whole_units(time: Duration) -> String {
    let units = [(3600, "hour"), (60, "minute")];
    let whole = units.into_iter().find(|(size, _)| time.as_secs().is_multiple_of(*size));
    let (size, unit) = whole.unwrap_or((1, "second"));
    let count = time.as_secs() / size;
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}

impl Request for GetForwarding {}

impl Request for SetForwarding {
    fn admit(self) -> Result<Self, Error> {
        let most = limits::FORWARDING_RULES;
        if self.rules.len() > most {
            return Err(Error::invalid("rules", format!("give at most {most}")));
        }
        let mut rules = Vec::new();
        for (index, mut rule) in self.rules.into_iter().enumerate() {
            let path = format!("rules[{index}]");
            rule.admit(&path)?;
            if rules.contains(&rule) {
                return Err(Error::invalid(&path, "there is such a rule already"));
            }
            rules.push(rule);
        }
        Ok(Self { rules })
    }
}
