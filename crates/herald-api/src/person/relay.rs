//! What of the relay is for the person's eyes and hands alone.

use crate::Error;
use crate::operation::Request;
use crate::relay::{ConsentRequest, DEVICE_ID, Decision};

wire! {
    /// Lists the last day's requests for access, with their approval codes.
    ListConsents {}

    Consents {
        consents: Vec<ConsentRequest>,
    }

    DecideConsent {
        id: String,
        decision: Decision,
    }

    RevealPairingSecret {}

    PairingSecret {
        pairing_secret: String,
    }

    /// Tries the relay again now, rather than after its back-off.
    Reconnect {}

    /// Unpairs without telling the relay, for when that cannot be reached.
    ForgetPairing {}

    /// Has the relay erase another desktop, if that is `removable`.
    RemoveDesktop {
        id: String,
    }
}

impl Request for ListConsents {}
impl Request for DecideConsent {}
impl Request for RevealPairingSecret {}
impl Request for Reconnect {}
impl Request for ForgetPairing {}

impl Request for RemoveDesktop {
    fn admit(self) -> Result<Self, Error> {
        DEVICE_ID.check(&self.id).map(|()| self)
    }
}
