//! Approving custom tools from their own page.

use crate::WorkspaceId;
use crate::consent::Consent;
use crate::operation::Request;

wire! {
    /// Describes what a yes would cover: the request that the tool waits on, or else enabling it.
    ReviewTool {
        workspace: WorkspaceId,
        name: String,
        /// With every tool that was imported with it, and is not enabled.
        #[serde(default)]
        batch: bool,
    }

    ToolReview {
        #[schemars(skip)]
        consent: Consent,
        /// Stands for exactly that, for a ruling to quote.
        terms: String,
    }

    /// Refused if the tools have changed since their review.
    RuleOnTool {
        #[serde(flatten)]
        review: ReviewTool,
        terms: String,
        allow: bool,
    }
}

impl Request for ReviewTool {}
impl Request for RuleOnTool {}
