//! Calling and testing a tool with the API token, or from the dashboard.

use herald_api::{CallResult, CallTool, Error, ErrorCode, TestTool, ToolTested};

use crate::clock;
use crate::handlers::{Call, Handle};
use crate::workspaces::Invocation;

impl Handle for CallTool {
    async fn handle(self, call: Call<'_>) -> Result<CallResult, Error> {
        let (shared, actor) = (call.shared, call.actor());
        let tool = shared.workspaces.get(&self.workspace)?.tool(&self.name)?.clone();
        if !tool.is_enabled() {
            return Err(Error::new(ErrorCode::Conflict, format!("{} is not enabled", tool.name))
                .with_field("name")
                .with_hint("Ask the person to enable it, or test it."));
        }
        Invocation { tool, arguments: self.args, actor, key: None, is_test: false }
            .run(shared)
            .await
    }
}

impl Handle for TestTool {
    async fn handle(self, call: Call<'_>) -> Result<ToolTested, Error> {
        let (shared, actor) = (call.shared, call.actor());
        let tool = shared.workspaces.get(&self.workspace)?.tool(&self.name)?.clone();
        if self.revision.is_some_and(|revision| revision != tool.revision) {
            return Err(Error::new(ErrorCode::Conflict, "the tool has changed since you saw it")
                .with_hint("Preview its request, and then send it."));
        }
        let mut tested = ToolTested::new(tool.check(&self.args, clock::now().wall)?.preview()?);
        if self.send == Some(true) {
            let test = Invocation { tool, arguments: self.args, actor, key: None, is_test: true };
            tested.result = Some(test.run(shared).await?);
        }
        Ok(tested)
    }
}
