//! One live banner.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use herald_api::provenance::Provenance;
use herald_api::scene::Card;
use herald_api::template::Template;
use herald_api::{AppId, Question, Record, Reminder};

use crate::actions::{Attempt, Plan};
use crate::alert::Alert;
use crate::permissions::is_permission;
use crate::petitions::is_petition;
use crate::{Absence, Key};

#[derive(Debug)]
pub(crate) struct Banner {
    pub(crate) card: Arc<Card>,
    /// The first revision at which every press meant what it means now. A press on an older
    /// picture is dropped, but a banner that only changes its text stays pressable throughout.
    pub(crate) pressable_since: u64,
    /// The saved template as it was at delivery. The card's is a built-in if this has no grid.
    pub(crate) design: Option<Arc<Template>>,
    /// By action id, the labels that the sender gave, where a rule may have changed them.
    pub(crate) sent_labels: BTreeMap<String, String>,
    /// Kept only by a banner that may run code, which is given all of it, or that a hook waits on.
    pub(crate) record: Option<Box<Record>>,
    pub(crate) provenance: Provenance,
    pub(crate) group: Option<String>,
    pub(crate) absence: Option<Absence>,
    pub(crate) alert: Alert,
    pub(crate) reminder: Option<Box<Reminder>>,
    pub(crate) target: Option<Target>,
    /// `None` for a banner that stays until it is closed.
    pub(crate) lifetime: Option<Duration>,
    /// What is left of the lifetime while the countdown stands still.
    pub(crate) remaining: Option<Duration>,
    /// Set while a link is being opened.
    pub(crate) opening: Option<AfterOpening>,
    pub(crate) attempt: Option<Box<Attempt>>,
    pub(crate) follow_up: Option<Box<Plan>>,
    pub(crate) question: Option<Box<Question>>,
    pub(crate) retry_key: Option<String>,
}

/// Where a click on the body leads.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    Link(String),
    Application,
}

#[derive(Debug)]
pub(crate) enum AfterOpening {
    Stay,
    Close { action_used: String },
}

impl Banner {
    /// A banner that is sent again with the same buttons stays pressable, and an action that is
    /// running goes on. A question stays only if nothing has changed that its yes would act on.
    pub(crate) fn carry_on_from(&mut self, earlier: Self) {
        if earlier.target != self.target || earlier.card.actions != self.card.actions {
            return;
        }
        if let Some(mut attempt) = earlier.attempt {
            let is_content = |(name, _): &(&String, _)| *name != "deliveredAt";
            let [old, new] =
                [&earlier.card, &self.card].map(|it| it.fields.iter().filter(is_content));
            if !attempt.is_pressed() || !attempt.has_set_off() && !old.eq(new) {
                return;
            }
            attempt.is_superseded = attempt.has_set_off();
            self.attempt = Some(attempt);
        }
        self.pressable_since = earlier.pressable_since;
        let card = Arc::make_mut(&mut self.card);
        (card.consent, card.running) = (earlier.card.consent.clone(), earlier.card.running.clone());
    }

    /// Whether its follow-up is asking for approval, which no stack may hide.
    pub(crate) fn asks_unprompted(&self) -> bool {
        self.attempt.as_ref().is_some_and(|it| it.is_asking() && !it.is_pressed())
    }

    pub(crate) fn is_petition(&self) -> bool {
        self.question.as_deref().is_some_and(is_petition)
    }

    pub(crate) fn is_permission(&self) -> bool {
        self.question.as_deref().is_some_and(is_permission)
    }

    /// Whether its question is itself the consent that it shows.
    pub(crate) fn asks_for_consent(&self) -> bool {
        self.is_petition() || self.is_permission()
    }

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
