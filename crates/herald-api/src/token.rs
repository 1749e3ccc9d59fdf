//! Sender tokens, which let another machine reach the person as one app and do nothing else.

use crate::limits::{self, fit};
use crate::operation::Request;
use crate::{AppId, Error, Time, support};

messages! {
    SenderToken {
        id: String,
        app: AppId,
        created_at: Time,
        ..
        name: Option<String>,
    }

    /// Mints a sender token, which is shown this once. For its one app it can notify, speak, ask,
    /// dismiss, snooze, report sessions and read its own answers.
    CreateToken {
        #[serde(default)]
        #[schemars(!default)]
        app: AppId,
        ..
        /// Who will hold it, such as a host's name.
        name: Option<String>,
    }

    TokenCreated {
        id: String,
        app: AppId,
        token: String,
    }

    /// Lists the sender tokens, oldest first.
    #[derive(Default)]
    ListTokens {}

    SenderTokens {
        tokens: Vec<SenderToken>,
    }

    /// Shuts a sender token out for good, and ends its sessions.
    RevokeToken {
        id: String,
    }
}

impl Request for CreateToken {
    fn admit(mut self) -> Result<Self, Error> {
        limits::require_app(&self.app)?;
        if self.app.as_str() == support::OWN_APP {
            return Err(Error::invalid("app", "that is Herald's own; name the sender"));
        }
        self.name.take_if(|name| name.trim().is_empty());
        fit("name", self.name.as_deref(), limits::LABEL).map(|()| self)
    }
}

impl Request for ListTokens {}
impl Request for RevokeToken {}
