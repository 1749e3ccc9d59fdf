//! Where the daemon and its dashboard meet. Neither crate knows the other.

use std::borrow::Cow;
use std::pin::Pin;

use serde_json::Value;

use crate::Error;
use crate::operation::{Encoded, Spec};

/// Everything of the dashboard's is served from under this path.
pub const ROOT: &str = "/ui";

/// After [`ROOT`]: the page that says how to host a relay.
pub const HOSTING_GUIDE: &str = "hosting-a-relay";

pub type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T, Error>> + Send + 'a>>;

/// What the daemon serves under [`ROOT`].
pub trait Pages: Send + Sync {
    /// A page's shell or an asset, by its path after [`ROOT`]. Anyone may have these, so they
    /// hold no data.
    fn file(&self, path: &str) -> Option<File>;

    /// The HTML that goes into a shell. `zone` is the name of the browser's time zone.
    fn view<'a>(
        &'a self,
        name: &'a str,
        state: Value,
        zone: &'a str,
        person: &'a dyn Person,
    ) -> Pending<'a, String>;
}

/// Calls operations as the person who is signed in.
pub trait Person: Sync {
    /// Gives the body of the reply.
    fn exchange(&self, spec: Spec, request: Encoded) -> Pending<'_, Vec<u8>>;
}

pub struct File {
    pub media_type: &'static str,
    pub bytes: Cow<'static, [u8]>,
}

keywords! {
    /// A page that can be opened from outside the dashboard.
    Page {
        Now = "now",
        History = "history",
        Send = "send",
        Designer = "designer",
        Settings = "settings",
        Tools = "tools",
        Alerts = "alerts",
        Inbox = "inbox",
        Activity = "activity",
        Connect = "connect",
        Workspace = "workspace",
    }
}

impl Page {
    pub const ALL: [Self; 11] = [
        Self::Now,
        Self::History,
        Self::Send,
        Self::Designer,
        Self::Settings,
        Self::Tools,
        Self::Alerts,
        Self::Inbox,
        Self::Activity,
        Self::Connect,
        Self::Workspace,
    ];

    pub fn path(self) -> String {
        format!("{ROOT}/{}", self.as_str())
    }

    /// The code goes in the fragment, which no request or log carries.
    pub fn address(self, port: u16, sign_in_code: Option<&str>) -> String {
        let fragment = sign_in_code.map(|code| format!("#login={code}")).unwrap_or_default();
        format!("http://127.0.0.1:{port}{}{fragment}", self.path())
    }
}
