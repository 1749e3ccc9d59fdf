//! Saving, enabling, disabling and deleting tools.

use std::sync::Arc;

use herald_api::{
    ApprovalRequest, AuditEvent, EnableTool, Error, ErrorCode, PutTool, ToolState, limits,
};

use super::edition::Draft;
use super::{Change, Editor, check_room, only_the_person};
use crate::secrets::Secrets;
use crate::tool::{Edition, Proposal};
use crate::{Tool, names, random};

impl Editor<'_> {
    pub fn put_tool(&mut self, request: &PutTool) -> Result<Arc<Tool>, Error> {
        let earlier = self.workspace.tools.get(&request.name).cloned();
        self.check_authority(request, earlier.as_deref())?;
        if earlier.is_none() {
            names::check_tool(&request.name)?;
            check_room("tools", self.workspace.tools.len() + 1, limits::TOOLS)?;
        }
        let draft = Draft::of(request, earlier.as_deref())?;
        if self.actor.is_person() && draft.moves_secrets() && request.move_secrets != Some(true) {
            return Err(secrets_would_move(draft.origin()));
        }
        let given = draft.given();
        let edition = draft.seal(request, self.entered(), self.keeper)?;

        let enables = request.enable.unwrap_or(self.actor.is_person() && earlier.is_none());
        let (mut tool, held) = match earlier {
            None => (self.create(&request.name, edition), None),
            Some(earlier) => self.revise(&earlier, edition, request.drop_secrets == Some(true)),
        };
        if held.is_none() {
            self.share_with_batch(&tool, &given)?;
        }
        if enables && self.actor.is_person() {
            self.enable(&mut tool, None);
        } else if held.is_some() || enables && !tool.is_enabled() {
            tool.proposal = Some(self.proposal(random::hex::<8>()?, &tool, held, enables));
        }
        Ok(self.save(tool))
    }

    fn check_authority(&self, request: &PutTool, earlier: Option<&Tool>) -> Result<(), Error> {
        let claims_enabled = request.rest.get("state").is_some_and(|state| state == "enabled");
        match request.move_secrets {
            _ if self.actor.is_person() => Ok(()),
            Some(true) => Err(only_the_person("moveSecrets")),
            _ if claims_enabled && !earlier.is_some_and(Tool::is_enabled) => {
                Err(only_the_person("state").with_hint("Send enable: true to ask for it."))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn create(&mut self, name: &str, edition: Edition) -> Tool {
        let tool = Tool {
            workspace: self.workspace.id().clone(),
            name: name.to_owned(),
            state: ToolState::Draft,
            revision: 1,
            edition,
            proposal: None,
            before_edits: None,
            batch: None,
            created_at: self.now,
            updated_at: self.now,
        };
        self.audit(AuditEvent::Create, Some(&tool), None);
        tool
    }

    /// Applies as much as the actor may, and gives back an edition that must wait for the person.
    fn revise(&mut self, earlier: &Tool, edition: Edition, drops: bool) -> (Tool, Option<Edition>) {
        let mut tool = Tool { proposal: None, ..earlier.clone() };
        let mut harmless = earlier.edition.clone();
        harmless.definition.label = edition.definition.label.clone();
        harmless.definition.confirm |= edition.definition.confirm;

        if self.actor.is_person() {
            tool.before_edits = None;
        } else if edition != harmless {
            if !drops && needs_approval(earlier, &edition) {
                self.apply(&mut tool, harmless, None);
                return (tool, Some(edition));
            }
            tool.state = ToolState::Draft;
        }
        self.apply(&mut tool, edition, None);
        (tool, None)
    }

    pub(super) fn apply(&mut self, tool: &mut Tool, edition: Edition, detail: Option<String>) {
        if tool.edition == edition {
            return;
        }
        let earlier = std::mem::replace(&mut tool.edition, edition);
        if !self.actor.is_person() && !tool.is_enabled() {
            tool.before_edits.get_or_insert_with(|| earlier.without_values());
        }
        (tool.revision, tool.updated_at) = (tool.revision + 1, self.now);
        if earlier.definition != tool.edition.definition {
            self.audit(AuditEvent::Update, Some(tool), detail);
        }
        let changes = crate::prompts::secret_changes(&earlier, &tool.edition);
        if !changes.is_empty() {
            self.audit(AuditEvent::Secret, Some(tool), changes.join(", "));
        }
    }

    /// The tools of one import have one set of credentials, which should be typed once.
    fn share_with_batch(&mut self, source: &Tool, given: &Secrets) -> Result<(), Error> {
        for sibling in self.workspace.batch_of(source) {
            let may_change = self.actor.is_person() || !sibling.is_enabled();
            let origin = &sibling.edition.origin;
            if !may_change || origin.is_none() || *origin != source.edition.origin {
                continue;
            }
            let mut edition = sibling.edition.clone();
            for (name, value) in given.iter() {
                if let Some(slot @ None) = edition.secrets.get_mut(name) {
                    *slot = Some(sibling.binding(name).seal(value, self.entered(), self.keeper)?);
                }
            }
            if sibling.name != source.name && edition != sibling.edition {
                let mut sibling = Tool { proposal: None, ..Tool::clone(&sibling) };
                self.apply(&mut sibling, edition, None);
                self.save(sibling);
            }
        }
        Ok(())
    }

    /// Only asks, whoever calls it. Gives the named tool, and whether there was anything to ask.
    pub fn enable_tool(&mut self, request: &EnableTool) -> Result<(Arc<Tool>, bool), Error> {
        let (id, mut is_asking) = (random::hex::<8>()?, false);
        let chosen = self.workspace.chosen(&request.name, request.batch == Some(true))?;
        for tool in chosen.into_iter().filter(|tool| !tool.is_enabled()) {
            let mut tool = Tool::clone(&tool);
            let held = tool.proposal.take().and_then(|proposal| proposal.edition);
            tool.proposal = Some(self.proposal(id.clone(), &tool, held, true));
            is_asking = true;
            self.save(tool);
        }
        Ok((self.workspace.tool(&request.name)?.clone(), is_asking))
    }

    pub(super) fn enable(&mut self, tool: &mut Tool, detail: Option<String>) {
        if !tool.is_enabled() {
            (tool.state, tool.before_edits) = (ToolState::Enabled, None);
            self.audit(AuditEvent::Enable, Some(tool), detail);
        }
    }

    fn proposal(
        &self,
        id: String,
        tool: &Tool,
        edition: Option<Edition>,
        enables: bool,
    ) -> Proposal {
        let enables = enables && !tool.is_enabled();
        Proposal {
            id,
            request: ApprovalRequest::new(self.actor.clone(), self.now, enables),
            edition,
        }
    }

    pub fn disable_tool(&mut self, name: &str) -> Result<Arc<Tool>, Error> {
        let earlier = self.workspace.tool(name)?.clone();
        let tool = Tool { state: ToolState::Disabled, proposal: None, ..Tool::clone(&earlier) };
        if earlier.state != tool.state {
            self.audit(AuditEvent::Disable, Some(&tool), None);
        }
        Ok(self.save(tool))
    }

    pub fn delete_tool(&mut self, name: &str) -> Result<(), Error> {
        let tool = self.workspace.tool(name)?.clone();
        self.workspace.tools.remove(name);
        self.changes.push(Change::ToolDeleted(tool.name.clone()));
        self.audit(AuditEvent::Delete, Some(&tool), None);
        Ok(())
    }
}

fn needs_approval(earlier: &Tool, edition: &Edition) -> bool {
    let (old, new) = (earlier.definition(), &edition.definition);
    earlier.is_enabled()
        || earlier.has_secrets() && earlier.edition.origin != edition.origin
        || new.allow_private && !old.allow_private
        || old.confirm && !new.confirm
}

fn secrets_would_move(origin: Option<&str>) -> Error {
    let origin = origin.unwrap_or("an address that is not known yet");
    Error::new(ErrorCode::Conflict, format!("its stored secrets would now go to {origin}"))
        .with_field("moveSecrets")
}
