//! The phones on which the person answers.

use crate::operation::Request;
use crate::relay::phone::PHONE_ID;
use crate::{Error, Time};

messages! {
    /// Lists the paired phones. Only the person can pair one.
    #[derive(Default)]
    ListPhones {}

    Phones {
        phones: Vec<Phone>,
    }

    Phone {
        id: String,
        /// What it called itself.
        name: String,
        paired_at: Time,
        ..
        /// Whether Web Push can wake it. Absent while the relay cannot be reached.
        push: Option<bool>,
    }

    /// Shuts a phone out, at once and for good.
    RevokePhone {
        id: String,
    }
}

impl Request for ListPhones {}

impl Request for RevokePhone {
    fn admit(self) -> Result<Self, Error> {
        PHONE_ID.check(&self.id).map(|()| self)
    }
}
