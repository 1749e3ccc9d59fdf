//! What the person's yes or no comes to.

use std::sync::Arc;

use herald_api::person::RuleOnTool;
use herald_api::{AuditEvent, Error, ErrorCode, ToolState};

use super::{Editor, only_the_person};
use crate::{Tool, prompts};

impl Editor<'_> {
    /// Covers only what still waits on that very request, since any edit voids one.
    pub fn rule_on_request(&mut self, id: &str, allow: bool) -> Result<(), Error> {
        self.require_person()?;
        for tool in self.workspace.tools_asking(id) {
            self.rule(&tool, allow, false);
        }
        self.workspace.hook_asking(id).into_iter().for_each(|hook| self.rule_on_hook(&hook, allow));
        Ok(())
    }

    pub fn rule_on_review(&mut self, ruling: &RuleOnTool) -> Result<(), Error> {
        self.require_person()?;
        let RuleOnTool { review, terms, allow } = ruling;
        let tools = self.workspace.chosen(&review.name, review.batch)?;
        if prompts::terms(&tools) != *terms {
            let message = "the tool has changed since you were shown it, so nothing was done";
            return Err(Error::new(ErrorCode::Conflict, message).with_hint("Review it again."));
        }
        tools.iter().for_each(|tool| self.rule(tool, *allow, review.batch));
        Ok(())
    }

    fn require_person(&self) -> Result<(), Error> {
        if self.actor.is_person() { Ok(()) } else { Err(only_the_person("allow")) }
    }

    fn rule(&mut self, tool: &Arc<Tool>, allow: bool, is_in_batch: bool) {
        let enables = is_in_batch || tool.would_be_enabled();
        let mut tool = Tool::clone(tool);
        let proposal = tool.proposal.take();
        let asker =
            proposal.as_ref().map(|it| format!("Asked by {}.", prompts::who(&it.request.by)));
        if allow {
            if let Some(edition) = proposal.and_then(|proposal| proposal.edition) {
                self.apply(&mut tool, edition, asker.clone());
                if !tool.is_enabled() {
                    tool.state = ToolState::Draft;
                }
            }
            if enables {
                self.enable(&mut tool, asker);
            }
        } else if asker.is_some() {
            self.audit(AuditEvent::Deny, Some(&tool), asker);
        }
        self.save(tool);
    }
}
