//! What a client has put to its person in this turn.
//!
//! No client says that a prompt was answered in its own window. That shows only when the call has
//! run, and never if it was denied.

use herald_api::{NotificationId, ReportEvent};
use serde::{Deserialize, Serialize};

/// More than an agent has open at once.
const MOST: usize = 64;

/// Oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Prompts(Vec<Prompt>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Prompt {
    /// `None` if the client does not say which call it is about.
    call: Option<String>,
    subagent: Option<String>,
    stage: Stage,
    /// Whether the client has said a second time that it waits.
    is_repeated: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Stage {
    /// A hook waits on this question.
    Asked(NotificationId),
    /// The session's status tells of it.
    Alerted,
    /// The person has closed that question or status.
    Seen,
    Answered,
}

impl Prompt {
    fn is_about(&self, report: &ReportEvent) -> bool {
        self.call == report.call && self.subagent == report.subagent
    }
}

impl Prompts {
    pub(super) fn is_any_open(&self) -> bool {
        self.0.iter().any(|prompt| prompt.stage != Stage::Answered)
    }

    pub(super) fn is_any_alerted(&self) -> bool {
        self.0.iter().any(|prompt| prompt.stage == Stage::Alerted)
    }

    /// Whether the very call that `report` names has been reported as waiting before.
    pub(super) fn has_open(&self, report: &ReportEvent) -> bool {
        let is_open = |it: &Prompt| it.is_about(report) && it.stage != Stage::Answered;
        report.call.is_some() && self.0.iter().any(is_open)
    }

    pub(super) fn open(&mut self, report: &ReportEvent, stage: Stage) {
        self.0.retain(|it| !it.is_about(report) || matches!(it.stage, Stage::Asked(_)));
        self.0.drain(..(self.0.len() + 1).saturating_sub(MOST));
        let (call, subagent) = (report.call.clone(), report.subagent.clone());
        self.0.push(Prompt { is_repeated: call.is_none(), call, subagent, stage });
    }

    /// Whether there was a prompt for a reminder to be about.
    pub(super) fn take_reminder(&mut self) -> bool {
        let latest = self.0.iter_mut().rfind(|prompt| !prompt.is_repeated);
        latest.map(|prompt| prompt.is_repeated = true).is_some()
    }

    pub(super) fn advance(&mut self, from: &Stage, to: &Stage) {
        for prompt in self.0.iter_mut().filter(|prompt| prompt.stage == *from) {
            prompt.stage = to.clone();
        }
    }

    pub(super) fn forget(&mut self, stage: &Stage) {
        self.0.retain(|prompt| prompt.stage != *stage);
    }

    /// Settles the call that has run, and gives the question that was still asking about it.
    pub(super) fn take_run(&mut self, report: &ReportEvent) -> Option<NotificationId> {
        let alike = self.0.iter().enumerate().filter(|(_, prompt)| prompt.is_about(report));
        let ran = alike.min_by_key(|(_, prompt)| prompt.stage != Stage::Answered).map(|it| it.0);
        let ran = ran.map(|index| self.0.remove(index).stage);
        // It has moved on. Only what the person has yet to see may be a call made side by side.
        self.0.retain(|it| {
            it.subagent != report.subagent || it.call.is_some() && it.stage != Stage::Seen
        });
        if let Some(Stage::Asked(question)) = ran { Some(question) } else { None }
    }
}
