//! A client's question whether its agent may call a tool, which the banner asks as a consent.

use herald_api::consent::{self, Consent, Grant};
use herald_api::scene::Slot;
use herald_api::{Answer, Ask, FieldValue, Question, QuestionKind, ToolUse, Via, limits};

use crate::closing::Closing;
use crate::presses::tidy;
use crate::{Center, Now};

/// Of the input, for History and for lists.
const LONGEST_SUMMARY: usize = 500;
const FEW_LINES: usize = 10;

pub(crate) fn is_permission(question: &Question) -> bool {
    question.kind == QuestionKind::Permission
}

/// With no app, and no expiry.
pub(crate) fn ask_for(tool: &ToolUse, title: Option<String>) -> Ask {
    let mut ask = Ask::new("", title.unwrap_or_else(|| format!("Allow {}?", tool.name)));
    let gist =
        ["command", "file_path", "url", "plan"].iter().find_map(|key| tool.input[key].as_str());
    let summary = gist.map_or_else(|| tool.input.to_string(), str::to_owned);
    ask.body = Some(limits::cut(&summary, LONGEST_SUMMARY));
    ask.choices = vec![consent::ALLOW.to_owned(), consent::DENY.to_owned()];
    ask
}

/// It names the project itself, since no template has a say in a consent.
pub(crate) fn consent_for(question: &Question, project: Option<&FieldValue>) -> Option<Consent> {
    let tool = question.tool.as_ref()?;
    let asked = match (question.title.strip_suffix('?'), project) {
        (Some(asked), Some(project)) => format!("{asked} in {project}?"),
        _ => question.title.clone(),
    };
    Some(Consent::permission(&asked, tool))
}

/// Whether the consent may be too long for a banner, which then has only the summary to go by.
pub(crate) fn is_long(consent: &Consent) -> bool {
    consent.subjects.iter().map(|subject| subject.text.len()).sum::<usize>() > LONGEST_SUMMARY
        || consent.subjects.iter().any(|subject| subject.text.lines().count() > FEW_LINES)
}

impl Center {
    /// Ignores a grant that was not offered.
    pub(crate) fn allow(&mut self, slot: Slot, grant: Grant, via: Via, now: &Now) {
        if grant == Grant::Once {
            let answer = Answer::new(vec![consent::ALLOW.to_owned()], None, via, now.wall);
            self.close(slot, Closing::Answered(answer), now);
        }
    }

    pub(crate) fn deny(&mut self, slot: Slot, reason: &str, via: Via, now: &Now) {
        let answer = Answer::new(vec![consent::DENY.to_owned()], tidy(reason), via, now.wall);
        self.close(slot, Closing::Answered(answer), now);
    }
}
