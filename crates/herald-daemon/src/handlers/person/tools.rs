//! Approving custom tools from their own page.

use herald_api::person::{ReviewTool, RuleOnTool, ToolReview};
use herald_api::{Done, Error};

use crate::handlers::{Call, Handle, off_thread};

impl Handle for ReviewTool {
    async fn handle(self, call: Call<'_>) -> Result<ToolReview, Error> {
        let workspace = call.shared.workspaces.get(&self.workspace)?;
        off_thread(move || workspace.review(&self)).await
    }
}

impl Handle for RuleOnTool {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        call.edit(self.review.workspace.clone(), move |editor| editor.rule_on_review(&self))
            .await?;
        Ok(Done::default())
    }
}
