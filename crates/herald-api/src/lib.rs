//! Herald's contract: the requests that the daemon takes and the replies that it gives.
//!
//! The types at the root of this crate are supported, and `herald-client` sends them. They are
//! `#[non_exhaustive]` and tolerate keys and words that they do not know, so a program built
//! against one release keeps working with the next. The hidden modules are shared by Herald's own
//! crates and may change at any time.

#[macro_use]
mod id;
#[macro_use]
mod message;
#[macro_use]
mod vocabulary;

mod app;
mod approval;
mod arrangement;
mod button;
mod cloud;
mod design;
mod dismiss;
mod error;
mod event;
mod follow_up;
mod forwarding;
mod geometry;
mod history;
mod install;
mod notification;
mod outputs;
mod presence;
mod question;
mod quiet;
mod reply;
mod session;
mod snooze;
mod speech;
mod stack;
mod status;
mod time;
mod token;
mod voice;
mod workspace;

#[doc(hidden)]
pub mod action;
#[doc(hidden)]
pub mod agent;
#[doc(hidden)]
pub mod consent;
#[doc(hidden)]
pub mod fields;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod link;
#[doc(hidden)]
pub mod manifest;
#[doc(hidden)]
pub mod markdown;
#[doc(hidden)]
pub mod operation;
#[doc(hidden)]
pub mod person;
#[doc(hidden)]
pub mod places;
#[doc(hidden)]
pub mod provenance;
#[doc(hidden)]
pub mod relay;
#[doc(hidden)]
pub mod rpc;
#[doc(hidden)]
pub mod scene;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod sound;
#[doc(hidden)]
pub mod support;
#[doc(hidden)]
pub mod symbols;
#[doc(hidden)]
pub mod template;

pub use app::{App, AppDefaults, AppDeleted, Apps, DeleteApp, ListApps};
pub use approval::*;
pub use arrangement::{Corner, StackingLevel};
pub use button::{Button, ButtonStyle, Callback, OpenApp, ReplyOptions};
pub use cloud::*;
pub use design::*;
pub use dismiss::{Dismiss, DismissAll, Done};
pub use error::{Error, ErrorCode};
pub use event::{Ending, Event, EventKind, WatchEvents};
pub use fields::{FieldValue, Fields};
pub use follow_up::*;
pub use forwarding::*;
pub use geometry::{Banner, Control, Frame};
pub use history::{
    ClearHistory, DeleteRecord, ExportHistory, Exported, HistoryMatches, HistoryPage, ListHistory,
    Record, Reshow, SearchHistory,
};
pub use id::{AppId, NotificationId};
pub use install::{
    CliStatus, ClientStatus, GetMcpStatus, InstallMcp, InstalledAgent, InstalledIssuer,
    McpInstalled, McpStatus,
};
pub use notification::{Delivered, Held, HeldReason, Layout, Notification, Reminder};
pub use operation::Operation;
pub use outputs::{BannerOutput, GetOutputs, Outputs};
pub use presence::*;
pub use question::{
    Answer, Ask, GetQuestion, ListQuestions, Question, QuestionKind, QuestionState, Questions, Via,
    WithdrawQuestion,
};
pub use quiet::{
    GetQuietHours, QuietHours, QuietSource, QuietStatus, QuietWindow, SetQuietHours, Silence,
    StartSilence,
};
pub use reply::{ListReplies, Replies, Reply, WaitForReply, Waited};
pub use session::*;
pub use settings::{
    AppSettings, AppSettingsChanged, AppSettingsList, BannerSettings, Choice, GetAppSettings,
    GetSettings, GetStacking, SetAppSettings, SetSettings, SetStacking, SettingOptions,
    SettingSchema, SettingType, Settings, SettingsSheet, Stacking, TooltipLevel, VoiceEngine,
    VoiceSettings,
};
pub use snooze::{Snooze, Snoozed, Unsnooze};
pub use speech::{Presentation, Say, Speak, Speech, SpeechRecord};
pub use stack::{ExpandStack, ListStacks, Stack, StackMember, Stacks};
pub use status::{Banners, Compose, GetHealth, GetOpenApi, Health, ListBanners};
pub use template::{Issue as TemplateIssue, Severity};
pub use time::{InvalidTime, Time};
pub use token::*;
pub use voice::*;
pub use workspace::*;

#[doc(hidden)]
pub use question::{FocusQuestion, Focused};
#[doc(hidden)]
pub use quiet::time_of_day;
#[doc(hidden)]
pub use time::spell_duration;

/// This release of Herald.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
