//! Herald's contract: the requests that the daemon takes and the replies that it gives.
//!
//! The types at the root of this crate are supported, and `herald-client` sends them. They are
//! `#[non_exhaustive]` and tolerate keys and words that they do not know, so a program built
//! against one release keeps working with the next. The hidden modules are shared by Herald's own
//! crates and may change at any time.

#[macro_use]
mod vocabulary;

mod arrangement;
mod button;
mod dismiss;
mod error;
mod event;
mod follow_up;
mod geometry;
mod history;
mod id;
mod notification;
mod question;
mod reply;
mod speech;
mod status;
mod time;

#[doc(hidden)]
pub mod action;
#[doc(hidden)]
pub mod agent;
#[doc(hidden)]
pub mod fields;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod link;
#[doc(hidden)]
pub mod manifest;
#[doc(hidden)]
pub mod operation;
#[doc(hidden)]
pub mod scene;
#[doc(hidden)]
pub mod sound;
#[doc(hidden)]
pub mod support;
#[doc(hidden)]
pub mod template;

pub use arrangement::{Corner, StackingLevel};
pub use button::{Button, ButtonStyle, Callback, OpenApp, ReplyOptions};
pub use dismiss::{Dismiss, DismissAll, Done};
pub use error::{Error, ErrorCode};
pub use event::{Ending, Event, EventKind, WatchEvents};
pub use fields::{FieldValue, Fields};
pub use follow_up::{FollowUp, FollowUpAction};
pub use geometry::{Banner, Control, Frame};
pub use history::{HistoryPage, ListHistory, Record};
pub use id::{AppId, NotificationId};
pub use notification::{Delivered, Held, HeldReason, Layout, Notification, Reminder};
pub use operation::Operation;
pub use question::{
    Answer, Ask, GetQuestion, ListQuestions, Question, QuestionKind, QuestionState, Questions, Via,
    WithdrawQuestion,
};
pub use reply::{ListReplies, Replies, Reply, WaitForReply, Waited};
pub use speech::{Presentation, Speak, Speech};
pub use status::{App, Apps, Banners, GetHealth, GetOpenApi, Health, ListApps, ListBanners};
pub use time::{InvalidTime, Time};

#[doc(hidden)]
pub use question::{FocusQuestion, Focused};

/// This release of Herald.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
