//! Snoozing on a sender's behalf.

use herald_api::{Done, Error, ErrorCode, Snooze, Snoozed, Unsnooze};
use herald_core::{Input, Key};

use super::{Call, Handle};
use crate::clock;

impl Handle for Snooze {
    async fn handle(self, call: Call<'_>) -> Result<Snoozed, Error> {
        let key = Key { app: self.app, id: self.id };
        let until = clock::now().wall.plus_minutes(self.minutes.unwrap_or_default());
        apply(Input::Snooze { key: key.clone(), until }, key, call).await?;
        Ok(Snoozed::new(until))
    }
}

impl Handle for Unsnooze {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        let key = Key { app: self.app, id: self.id };
        apply(Input::Unsnooze(key.clone()), key, call).await.map(|()| Done::default())
    }
}

/// The core knows only what is live; History says whether the rest ever existed.
async fn apply(input: Input, key: Key, call: Call<'_>) -> Result<(), Error> {
    call.check_app(&key.app)?;
    let Err(error) = call.shared.engine.apply(call.confine(input)).await else { return Ok(()) };
    if error.code == ErrorCode::NotFound
        && call.shared.readers.read(move |database| database.record_of(&key)).await?.is_some()
    {
        return Err(Error::worded("id", "notification is already dismissed")
            .with_hint("Show it again from History first."));
    }
    Err(error)
}
