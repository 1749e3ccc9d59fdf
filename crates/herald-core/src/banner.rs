//! One live banner.

use std::sync::Arc;
use std::time::Duration;

use herald_api::scene::Card;
use herald_api::{AppId, Question, Reminder};

use crate::alert::Alert;
use crate::{Absence, Key};

#[derive(Debug)]
pub(crate) struct Banner {
    pub(crate) card: Arc<Card>,
    /// The first revision at which every press meant what it means now. A press on an older
    /// picture is dropped, but a banner that only changes its text stays pressable throughout.
    pub(crate) pressable_since: u64,
    pub(crate) group: Option<String>,
    pub(crate) absence: Option<Absence>,
    pub(crate) alert: Alert,
    pub(crate) reminder: Option<Box<Reminder>>,
    /// Where a click on the body leads.
    pub(crate) url: Option<String>,
    /// `None` for a banner that stays until it is closed.
    pub(crate) lifetime: Option<Duration>,
    /// What is left of the lifetime while the countdown stands still.
    pub(crate) remaining: Option<Duration>,
    /// Set while a link is being opened.
    pub(crate) opening: Option<AfterOpening>,
    pub(crate) question: Option<Box<Question>>,
    pub(crate) retry_key: Option<String>,
}

#[derive(Debug)]
pub(crate) enum AfterOpening {
    Stay,
    Close { action_used: String },
}

impl Banner {
    pub(crate) fn key(&self) -> Key {
        Key { app: self.card.app.clone(), id: self.card.id.clone() }
    }

    pub(crate) fn title(&self) -> String {
        self.text("title").unwrap_or_default()
    }

    pub(crate) fn text(&self, field: &str) -> Option<String> {
        self.card.fields.get(field).map(ToString::to_string)
    }

    pub(crate) fn group(&self) -> &str {
        group_or_app(self.group.as_deref(), &self.card.app)
    }

    pub(crate) fn awaits_the_person(&self) -> bool {
        self.card.awaits_the_person()
    }
}

pub(crate) fn group_or_app<'a>(group: Option<&'a str>, app: &'a AppId) -> &'a str {
    group.filter(|group| !group.is_empty()).unwrap_or(app.as_str())
}
