//! Pairing a phone.

use crate::Time;
use crate::operation::Request;
use crate::relay::Decision;

wire! {
    /// Makes the link that lets one phone ask to be paired, in place of any earlier one.
    InvitePhone {}

    PhoneLink {
        link: String,
        expires_at: Time,
        /// Whether the person has somewhere to confirm the phone when it asks.
        is_answerable: bool,
    }

    CancelPhoneLink {}

    GetPhonePairing {}

    /// It has one of the two at most.
    PhonePairing {
        invited: Option<PhoneLink>,
        asking: Option<AskingPhone>,
    }

    AskingPhone {
        id: String,
        name: String,
        /// The phone shows it too.
        code: String,
    }

    DecidePhone {
        id: String,
        decision: Decision,
    }
}

impl Request for InvitePhone {
    fn wait(&self) -> std::time::Duration {
        crate::cloud::PATIENCE
    }
}

impl Request for CancelPhoneLink {}
impl Request for GetPhonePairing {}
impl Request for DecidePhone {}
