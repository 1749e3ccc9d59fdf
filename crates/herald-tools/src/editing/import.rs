//! Creating the tools of an import, all of them or none.

use std::collections::BTreeSet;

use herald_api::{Error, ErrorCode, OpenApiImported, SecretValues, limits};

use super::edition::{as_pasted, check_sizes};
use super::{Editor, check_room};
use crate::openapi::{Draft, Plan};
use crate::secrets::{Binding, Secrets};
use crate::tool::Edition;
use crate::{Tool, random};

impl Editor<'_> {
    pub fn import(&mut self, plan: Plan, values: &SecretValues) -> Result<OpenApiImported, Error> {
        let Plan { mut report, drafts } = plan;
        check_room("tools", self.workspace.tools.len() + drafts.len(), limits::TOOLS)?;
        check_sizes(values)?;
        let needed: BTreeSet<_> = drafts.iter().flat_map(|it| it.secrets.clone()).collect();
        for name in values.0.keys().filter(|name| !needed.contains(*name)) {
            report.warnings.push(format!("No new tool has a secret '{}'.", limits::excerpt(name)));
        }
        let given = values.0.iter().filter(|(_, value)| !value.trim().is_empty());
        let given: Secrets = given.map(|(name, value)| (name.clone(), as_pasted(value))).collect();
        report.unset_secrets = needed.into_iter().filter(|it| given.get(it).is_none()).collect();

        let batch = Some(random::hex::<4>()?);
        for draft in drafts {
            let name = draft.name.clone();
            if self.workspace.tools.contains_key(&name) {
                let message = format!("a tool named {name} was made while the document was read");
                return Err(Error::new(ErrorCode::Conflict, message).with_hint("Import it again."));
            }
            let edition = self.edition_of(draft, &given)?;
            let tool = Tool { batch: batch.clone(), ..self.create(&name, edition) };
            self.save(tool);
            report.created.push(name);
        }
        Ok(report)
    }

    fn edition_of(&self, draft: Draft, given: &Secrets) -> Result<Edition, Error> {
        let Draft { name: owner, definition, secrets } = draft;
        let secrets = secrets.into_iter().map(|name| (name, None)).collect();
        let mut edition = Edition { definition, origin: None, secrets };
        edition.origin = edition.recipe()?.origin(given)?;
        let (workspace, origin) = (self.workspace.id().as_str(), edition.origin.as_deref());
        for (name, slot) in &mut edition.secrets {
            let binding = Binding { workspace, owner: &owner, name, origin };
            *slot = given
                .get(name)
                .map(|it| binding.seal(it, self.entered(), self.keeper))
                .transpose()?;
        }
        Ok(edition)
    }
}
