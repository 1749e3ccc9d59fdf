//! Signing browsers in and out, and keeping them up to date.

use std::time::Instant;

use herald_api::person::{
    AwaitChange, Browsers, ListBrowsers, MintCode, Pulse, RevokeBrowser, SignIn, SignInCode,
    SignedIn,
};
use herald_api::{Done, Error, ErrorCode};

use crate::dashboard::{Access, CodeUse};
use crate::folder::random_secret;
use crate::handlers::{Call, Handle, to_the_end};
use crate::{clock, engine};

impl Handle for MintCode {
    async fn handle(self, call: Call<'_>) -> Result<SignInCode, Error> {
        let purpose = if self.is_exposed { CodeUse::Exposed } else { CodeUse::Shown };
        Ok(SignInCode { code: call.shared.dashboard.access.mint(purpose).map_err(no_secret)? })
    }
}

impl Handle for SignIn {
    async fn handle(self, Call { shared, caller, line, .. }: Call<'_>) -> Result<SignedIn, Error> {
        let access = &shared.dashboard.access;
        let is_redeemed = access.redeem(&self.code, Instant::now(), || line.is_from_this_user());
        if caller.browser().is_some() {
            return Ok(SignedIn { credential: None });
        }
        if !is_redeemed {
            return Err(Error::new(ErrorCode::Forbidden, "that link has expired or been used"));
        }
        let credential = random_secret().map_err(no_secret)?;
        let (digest, now) = (Access::digest(&credential), clock::now().wall);
        let adding = shared.engine.write(move |it| it.add_browser(digest, &self.name, now));
        access.admit(digest, adding.await?);
        Ok(SignedIn { credential: Some(credential) })
    }
}

fn no_secret(cause: std::io::Error) -> Error {
    Error::new(ErrorCode::Internal, format!("could not make a secret: {cause}"))
}

impl Handle for ListBrowsers {
    async fn handle(self, call: Call<'_>) -> Result<Browsers, Error> {
        let browsers = call.shared.readers.read(|database| database.browsers()).await?;
        Ok(Browsers { browsers, caller: call.caller.browser() })
    }
}

impl Handle for RevokeBrowser {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        let shared = call.shared.clone();
        to_the_end(async move {
            // It is shut out first, and stays so for this run even if the disk refuses.
            shared.dashboard.access.revoke(self.id);
            shared.engine.write(move |database| database.delete_browser(self.id)).await?;
            Ok(Done::default())
        })
        .await
    }
}

impl Handle for AwaitChange {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<Pulse, Error> {
        let run = &shared.dashboard.run;
        let seen = self.since.and_then(|since| since.strip_prefix(run)?.parse().ok());
        // It takes no place among the waits, so that no crowd of callers shuts the person out.
        let count = tokio::select! {
            count = shared.dashboard.changes.after(seen) => count,
            () = shared.stopped() => return Err(engine::stopping()),
        };
        let version = format!("{run}{count}");
        let pulse = shared.engine.inspect(|center, _| Pulse {
            version,
            waiting: center.waiting_count(),
            tooltip_level: center.settings().tooltip_level.clone(),
        });
        pulse.await
    }
}
