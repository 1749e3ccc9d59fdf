//! Granting approvals from Settings.

use herald_api::person::{Approve, CodeInventory, ListCode};
use herald_api::{Done, Error};
use herald_core::Input;

use crate::actions::scripts;
use crate::handlers::approvals::digests;
use crate::handlers::{Call, Handle, done, off_thread};

impl Handle for ListCode {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<CodeInventory, Error> {
        let (digests, support) = (digests(shared).await?, shared.support.clone());
        let of_scripts = digests.clone();
        let scripts = off_thread(move || Ok(scripts::standings(&support, of_scripts))).await?;
        let templates = shared.engine.inspect(move |center, _| center.template_code(&digests));
        Ok(CodeInventory { templates: templates.await?, scripts })
    }
}

impl Handle for Approve {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        done(call, Input::Approve(Box::new((self, digests(call.shared).await?)))).await
    }
}
