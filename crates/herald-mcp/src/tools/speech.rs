//! `speak`, and the argument of that name which other tools take.

use herald_api::Say;
use herald_api::operation::{Impact, Tool};
use schemars::{Schema, SchemaGenerator, json_schema};

use super::notifications::receipt;
use super::{Composite, Outcome};
use crate::call::Call;

impl Composite for Say {
    const TOOL: Tool = Tool::new(
        "speak",
        "Say something aloud",
        Impact::Changes,
        "Say a sentence or two through the person's speakers, with no banner. It returns at once. \
         What cannot be heard becomes a banner, and quiet hours leave it in History; `held` in the \
         result says so. For a banner as well, give send_notification `speak`.",
    )
    .defaulting_app();

    async fn run(self, call: &Call<'_>) -> Outcome {
        let app = self.app.clone();
        Ok(receipt("spoken", &app, &call.deliver(self).await?))
    }
}

/// A schema has one type, so the examples stand for the other two.
pub(super) fn argument(_: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "type": "boolean",
        "description": "Also say it aloud. Text is said in its place; an object may hold text, \
            voice, speed and lang.",
        "examples": [true, "The build is green.", {"voice": "bf_emma", "speed": 1.2}],
    })
}
