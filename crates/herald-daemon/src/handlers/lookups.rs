//! What a template can be made of.

use herald_api::{
    Error, GetComponents, ListScripts, ListShortcuts, ListSymbols, Scripts, Shortcuts, Symbols,
    template,
};
use serde_json::Value;

use super::{Call, Handle, off_thread};
use crate::actions::{scripts, shortcuts};

impl Handle for GetComponents {
    async fn handle(self, _: Call<'_>) -> Result<Value, Error> {
        off_thread(|| Ok(template::schema())).await
    }
}

impl Handle for ListSymbols {
    async fn handle(self, _: Call<'_>) -> Result<Symbols, Error> {
        off_thread(move || self.search()).await
    }
}

impl Handle for ListScripts {
    async fn handle(self, call: Call<'_>) -> Result<Scripts, Error> {
        let support = call.shared.support.clone();
        off_thread(move || Ok(Scripts::new(scripts::folder(&support), scripts::list(&support))))
            .await
    }
}

impl Handle for ListShortcuts {
    async fn handle(self, call: Call<'_>) -> Result<Shortcuts, Error> {
        let support = call.shared.support.clone();
        off_thread(move || shortcuts::list(&support).map(Shortcuts::new)).await
    }
}
