//! Listing, opening and folding stacks.

use herald_api::{Done, Error, ExpandStack, ListStacks, Stack, Stacks};
use herald_core::Input;

use super::{Call, Handle, done};

impl Handle for ListStacks {
    const IS_BULKY: bool = true;

    async fn handle(self, call: Call<'_>) -> Result<Stacks, Error> {
        let stacks =
            call.shared.engine.inspect(move |center, _| center.stacks(self.app.as_ref())).await?;
        let frames = call.shared.screen.shown().await.stacks;
        let place = |(id, mut stack): (_, Stack)| {
            stack.frame = frames.get(&id).copied();
            stack
        };
        Ok(Stacks::new(stacks.into_iter().map(place).collect()))
    }
}

impl Handle for ExpandStack {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        done(call, Input::Expand(self)).await
    }
}
