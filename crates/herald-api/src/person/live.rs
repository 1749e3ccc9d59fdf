//! The live banners, and pressing them from the dashboard.

use crate::action::Action;
use crate::consent::Consent;
use crate::operation::Request;
use crate::scene::{Press, Prompt};
use crate::{AppId, HeldReason, NotificationId, Time};

wire! {
    ListLive {}

    /// The start of each list, and how long it is in all.
    Live {
        /// Longest waiting first.
        waiting: Vec<LiveBanner>,
        waiting_count: usize,
        /// Newest first.
        others: Vec<LiveBanner>,
        others_count: usize,
    }

    LiveBanner {
        /// Names the banner as it is now, for a press.
        ticket: String,
        app: AppId,
        id: NotificationId,
        delivered_at: Time,
        title: String,
        subtitle: Option<String>,
        body: Option<String>,
        /// Whatever else its template shows in words.
        details: Vec<String>,
        has_picture: bool,
        has_target: bool,
        has_place: bool,
        is_literal: bool,
        is_plain_text: bool,
        #[schemars(skip)]
        actions: Vec<Action>,
        #[schemars(skip)]
        prompt: Option<Prompt>,
        #[schemars(skip)]
        consent: Option<Consent>,
        /// The id of the action that is under way.
        running: Option<String>,
        has_reminder: bool,
        has_speech: bool,
        follow_up: Option<String>,
        failure: Option<String>,
        snoozed_until: Option<Time>,
        held: Option<HeldReason>,
    }

    PressBanner {
        ticket: String,
        #[schemars(skip)]
        press: Press,
    }

    Pressed {
        /// For the browser to open, since the daemon may be on another machine.
        link: Option<String>,
    }

    /// Closes the banners that wait for nothing, as the tray's Dismiss All does.
    ClearBanners {}

    /// Raises its window and selects its pane, on Herald's machine.
    OpenSession {
        id: String,
    }
}

impl Request for ListLive {}
impl Request for PressBanner {}
impl Request for ClearBanners {}
impl Request for OpenSession {}
