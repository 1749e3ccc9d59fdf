//! A tool as it is stored.

use std::collections::BTreeMap;

use herald_api::{
    ApprovalRequest, CustomTool, Error, SecretSlot, Time, ToolDefinition, ToolState, WorkspaceId,
};
use serde::{Deserialize, Serialize};

use crate::recipe::Recipe;
use crate::secrets::{Binding, Keeper, Sealed, Secrets};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    pub workspace: WorkspaceId,
    pub name: String,
    pub state: ToolState,
    pub revision: u64,
    pub(crate) edition: Edition,
    pub(crate) proposal: Option<Proposal>,
    /// Kept from an agent's edit until the person next saves or enables the tool, so that their
    /// prompt can say what changed. Its secrets are erased.
    pub(crate) before_edits: Option<Edition>,
    pub(crate) batch: Option<String>,
    pub(crate) created_at: Time,
    pub(crate) updated_at: Time,
}

/// All that decides what a call sends, and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Edition {
    pub(crate) definition: ToolDefinition,
    pub(crate) origin: Option<String>,
    /// `None` for a slot that is not filled.
    pub(crate) secrets: BTreeMap<String, Option<Sealed>>,
}

/// What the person is being asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Proposal {
    /// New with each request, and shared by the tools of one prompt.
    pub(crate) id: String,
    pub(crate) request: ApprovalRequest,
    pub(crate) edition: Option<Edition>,
}

impl Tool {
    pub fn is_enabled(&self) -> bool {
        self.state == ToolState::Enabled
    }

    pub fn definition(&self) -> &ToolDefinition {
        &self.edition.definition
    }

    pub fn has_secrets(&self) -> bool {
        self.edition.has_secrets()
    }

    /// Whether a call that was confirmed for `earlier` would still send the same.
    pub fn sends_as(&self, earlier: &Self) -> bool {
        self.state == earlier.state && self.edition == earlier.edition
    }

    /// Less its usage, which is the store's to count.
    pub fn view(&self) -> CustomTool {
        let Self { workspace, name, state, revision, edition, created_at, updated_at, .. } =
            self.clone();
        let Edition { definition, origin, secrets } = edition;
        let mut view =
            CustomTool::new(workspace, name, definition, state, revision, created_at, updated_at);
        let slot = |(name, sealed): (String, Option<Sealed>)| {
            let mut slot = SecretSlot::new(name, sealed.is_some());
            slot.updated_at = sealed.map(|sealed| sealed.entered.at);
            slot
        };
        view.secrets = secrets.into_iter().map(slot).collect();
        view.pending = self.proposed().map(|edition| edition.definition.clone());
        view.request = self.proposal.as_ref().map(|proposal| proposal.request.clone());
        (view.origin, view.batch) = (origin, self.batch.clone());
        view
    }

    pub(crate) fn proposed(&self) -> Option<&Edition> {
        self.proposal.as_ref()?.edition.as_ref()
    }

    pub(crate) fn binding<'a>(&'a self, name: &'a str) -> Binding<'a> {
        let origin = self.edition.origin.as_deref();
        Binding { workspace: self.workspace.as_str(), owner: &self.name, name, origin }
    }

    pub(crate) fn open_secrets(&self, keeper: &dyn Keeper) -> Result<Secrets, Error> {
        let open = |(name, sealed): (&String, &Option<Sealed>)| {
            let value = self.binding(name).open(sealed.as_ref()?, keeper);
            Some(value.map(|value| (name.clone(), value)))
        };
        self.edition.secrets.iter().filter_map(open).collect()
    }
}

impl Edition {
    pub(crate) fn has_secrets(&self) -> bool {
        self.secrets.values().any(Option::is_some)
    }

    pub(crate) fn without_values(&self) -> Self {
        let mut edition = self.clone();
        edition.secrets.values_mut().flatten().for_each(Sealed::erase);
        edition
    }

    pub(crate) fn recipe(&self) -> Result<Recipe, Error> {
        Recipe::of(&self.definition, &self.secrets.keys().map(String::as_str).collect::<Vec<_>>())
    }
}
