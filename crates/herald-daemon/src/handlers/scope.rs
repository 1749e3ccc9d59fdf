//! What a sender token may touch: its one app, and of the answers only its own.

use herald_api::provenance::Provenance;
use herald_api::{AppId, Error, ErrorCode};
use herald_core::{Input, Sender};

use super::Call;
use crate::http::Caller;

impl<'a> Call<'a> {
    pub(crate) fn sender(&self) -> Option<&'a Sender> {
        if let Caller::Sender(sender) = self.caller { Some(sender) } else { None }
    }

    /// The id of the caller's sender token.
    pub(super) fn token(&self) -> Option<String> {
        self.sender().map(|sender| sender.token.clone())
    }

    pub(crate) fn provenance(&self) -> Provenance {
        Provenance {
            session: self.session.map(str::to_owned),
            token: self.token(),
            ..Provenance::default()
        }
    }

    /// For an input that acts on banners which are there already.
    pub(crate) fn confine(&self, input: Input) -> Input {
        match self.token() {
            Some(token) => Input::FromSender(token, Box::new(input)),
            None => input,
        }
    }

    pub(crate) fn check_app(&self, app: &AppId) -> Result<(), Error> {
        match self.sender() {
            Some(Sender { app: own, .. }) if own != app => {
                let message = format!("this sender token is for the app {own} alone");
                Err(Error::new(ErrorCode::Forbidden, message).with_field("app"))
            }
            _ => Ok(()),
        }
    }

    /// For a request whose app may be left out: a sender token then means its own.
    pub(super) fn narrow(&self, app: &mut Option<AppId>) -> Result<(), Error> {
        app.iter().try_for_each(|app| self.check_app(app))?;
        *app = app.take().or_else(|| self.sender().map(|sender| sender.app.clone()));
        Ok(())
    }

    /// After a wait, during which the token may have been revoked.
    pub(super) fn check_still_admitted(&self) -> Result<(), Error> {
        match self.sender() {
            Some(sender) if !self.shared.senders.has(&sender.token) => {
                Err(Error::new(ErrorCode::Unauthorized, "this sender token has been revoked"))
            }
            _ => Ok(()),
        }
    }
}
