//! Apps as the person knows them.

use crate::limits::{self, fit};
use crate::operation::Request;
use crate::{AppId, Error, NotificationId};

wire! {
    ListAppFaces {}

    AppFaces {
        /// By name.
        apps: Vec<AppFace>,
    }

    AppFace {
        app: AppId,
        name: String,
        /// Differs whenever the icon does.
        icon: Option<String>,
        /// Whether the person chose that icon.
        is_icon_chosen: bool,
        records: u64,
        unread: u64,
    }

    /// Gives the file of a record's picture or, without an id, of the app's icon.
    GetPicture {
        app: AppId,
        id: Option<NotificationId>,
    }

    /// Gives an app an icon that beats its own.
    ChooseIcon {
        app: AppId,
        /// A `data:` URI. Without one, the app has its own again.
        icon: Option<String>,
    }
}

impl Request for ListAppFaces {}
impl Request for GetPicture {}

impl Request for ChooseIcon {
    fn admit(self) -> Result<Self, Error> {
        fit("icon", self.icon.as_deref(), limits::REQUEST_BODY).map(|()| self)
    }
}
