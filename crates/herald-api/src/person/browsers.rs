//! Signing browsers in and out, and keeping them up to date.

use crate::limits::{self, fit};
use crate::operation::Request;
use crate::{Error, Time, TooltipLevel};

/// How long a code that [`MintCode`] gives stays good.
pub const CODE_MINUTES: u64 = 10;

wire! {
    /// Makes the code of a link that signs one browser in.
    MintCode {
        /// Whether the link will be a program's argument, which other users can read.
        #[serde(default)]
        is_exposed: bool,
    }

    SignInCode {
        code: String,
    }

    /// Trades a code for a credential.
    SignIn {
        code: String,
        /// What the browser calls itself.
        name: String,
    }

    SignedIn {
        /// Absent for a browser that was signed in already, and keeps what it has.
        credential: Option<String>,
    }

    ListBrowsers {}

    Browsers {
        browsers: Vec<Browser>,
        /// The id of the one that asked.
        caller: Option<i64>,
    }

    Browser {
        id: i64,
        name: String,
        signed_in_at: Time,
    }

    RevokeBrowser {
        id: i64,
    }

    /// Answers once anything that a page shows has changed, or after a while without.
    AwaitChange {
        /// The last `version` that the caller saw.
        since: Option<String>,
    }

    Pulse {
        version: String,
        /// How many banners await the person.
        waiting: usize,
        tooltip_level: TooltipLevel,
    }
}

impl Request for MintCode {}
impl Request for ListBrowsers {}
impl Request for RevokeBrowser {}
impl Request for AwaitChange {}

impl Request for SignIn {
    fn admit(self) -> Result<Self, Error> {
        fit("name", self.name.as_str(), limits::APP_ID).map(|()| self)
    }
}
