//! What pressing each part of a card does.

use herald_api::action::ActionKind;
use herald_api::scene::{Press, Recorder, RecorderPress, ReminderState, StackPress};

use super::CardView;
use crate::Response;
use crate::layout::{Menu, Stacking};
use crate::target::{RecorderControl, Target};

impl CardView {
    /// Does what a click on `target` does.
    pub(crate) fn activate(&mut self, target: Target) -> Response {
        if target != Target::Body && !self.is_enabled(&target) {
            return Response::Nothing;
        }
        // Any press closes an open menu, and one on the body or on its opener does no more.
        let closed = self.close_menu();
        let press = match target {
            Target::Body if closed.is_some() => None,
            Target::Body => self.click_body(),
            Target::Close => Some(Press::Close),
            Target::Link(link) => Some(Press::Link(link)),
            Target::Action(id) => self.run_action(id),
            Target::Clock(_) => self.open_menu(Menu::Snooze, closed),
            Target::Consent(None) | Target::Send if self.takes_reason() => {
                Some(self.draft().map_or(Press::Consent(None), |reason| Press::Refuse { reason }))
            }
            Target::Consent(grant) => Some(Press::Consent(grant)),
            Target::OpenDashboard => return Response::OpenDashboard,
            Target::Visit => Some(Press::Visit),
            Target::More(ids) => self.open_menu(Menu::More(ids), closed),
            Target::Snooze(choice) => Some(Press::Snooze(choice)),
            Target::Remind => Some(Press::Remind),
            Target::Choice(index) => self.choose(index),
            Target::Send => self.send(),
            Target::Cancel => {
                self.close_reply();
                None
            }
            Target::Replay => Some(Press::Replay),
            Target::Dictate => Some(Press::Recorder(RecorderPress::Start(None))),
            Target::Recorder(control) => Some(Press::Recorder(match control {
                RecorderControl::Stop => RecorderPress::Stop,
                RecorderControl::Send => RecorderPress::Send(self.ticked.iter().copied().collect()),
                RecorderControl::Cancel => RecorderPress::Cancel,
            })),
            Target::Stack(press) => Some(Press::Stack(press)),
            Target::Edges => Some(Press::Stack(StackPress::Open)),
            Target::Field => {
                self.move_focus(Target::Field);
                None
            }
            Target::Prompt | Target::Page(_) => None,
            Target::DismissAll | Target::ShowHeld | Target::OpenHistory => None,
        };
        press.map_or(Response::Nothing, Response::Press)
    }

    /// Whether pressing `target` would do anything.
    pub(crate) fn is_enabled(&self, target: &Target) -> bool {
        match target {
            Target::Body => {
                self.is_on_top() || self.sketch.is_cut || self.card.has_target || self.expanded
            }
            Target::Close | Target::Replay | Target::Consent(None) => true,
            Target::Stack(_) | Target::Edges | Target::Visit | Target::OpenDashboard => true,
            Target::Consent(Some(_)) => {
                self.sketch.region(target).is_some() && self.shows_whole_prompt()
            }
            Target::Prompt => false,
            Target::Field if self.takes_reason() => true,
            Target::Send if self.takes_reason() => self.can_send(),
            _ if self.card.consent.is_some() || self.card.running.is_some() => false,
            Target::Remind => self.card.reminder != Some(ReminderState::Working),
            Target::Send => self.can_send(),
            Target::Recorder(RecorderControl::Send) => {
                self.card.recorder.as_ref().is_some_and(Recorder::can_send)
            }
            _ => true,
        }
    }

    /// An open stack may have scrolled some of it out of sight.
    fn shows_whole_prompt(&self) -> bool {
        let window = self.window.filter(|_| matches!(self.stacking, Stacking::Row { .. }));
        let prompt = self.sketch.region(&Target::Prompt);
        prompt.is_some_and(|prompt| window.is_none_or(|window| window.contains_rect(prompt.frame)))
    }

    pub(crate) fn is_ticked(&self, choice: usize) -> bool {
        self.ticked.contains(&choice)
    }

    /// Whether the menu that `opener` leads to is open; `None` if it leads to none.
    pub(crate) fn is_open(&self, opener: &Target) -> Option<bool> {
        let menu = match opener {
            Target::More(ids) => Menu::More(ids.clone()),
            Target::Clock(_) => Menu::Snooze,
            _ => return None,
        };
        Some(self.menu == Some(menu))
    }

    /// Returns the menu that was open.
    pub(crate) fn close_menu(&mut self) -> Option<Menu> {
        let menu = self.menu.take()?;
        // Return must not press an entry that is no longer there.
        self.focused = match (self.focused.take(), &menu) {
            (Some(Target::Snooze(_)), _) => {
                let clock = self.card.actions.iter().find(|it| it.is_snooze_menu());
                clock.map(|action| Target::Clock(action.id.clone()))
            }
            (Some(Target::Action(id)), Menu::More(ids)) if ids.contains(&id) => {
                Some(Target::More(ids.clone()))
            }
            (focused, _) => focused,
        };
        self.invalidate();
        Some(menu)
    }

    pub(super) fn is_on_top(&self) -> bool {
        matches!(self.stacking, Stacking::Top { .. })
    }

    fn click_body(&mut self) -> Option<Press> {
        let can_expand = self.sketch.is_cut && !self.expanded;
        // A click that just misses the field must not throw the reply away, nor a prompt.
        let is_replying = self.replying.is_some() || self.card.recorder.is_some();
        let can_leave = self.card.has_target && !is_replying && self.card.consent.is_none();
        if self.is_on_top() {
            return Some(if can_leave { Press::Body } else { Press::Stack(StackPress::Open) });
        }
        if can_leave && !can_expand {
            return Some(Press::Body);
        }
        if self.expanded != can_expand {
            self.expanded = can_expand;
            self.invalidate();
        }
        None
    }

    fn run_action(&mut self, id: String) -> Option<Press> {
        let action = self.card.action(&id)?;
        match action.kind {
            _ if action.records() => Some(Press::Recorder(RecorderPress::Start(Some(id)))),
            ActionKind::Reply => {
                self.replying = Some(id);
                self.move_focus(Target::Field);
                None
            }
            _ => Some(Press::Action(id)),
        }
    }

    fn open_menu(&mut self, menu: Menu, closed: Option<Menu>) -> Option<Press> {
        self.menu = Some(menu).filter(|menu| closed.as_ref() != Some(menu));
        self.invalidate();
        None
    }

    fn choose(&mut self, index: usize) -> Option<Press> {
        let prompt = self.card.prompt.as_ref().filter(|prompt| index < prompt.choices.len())?;
        if !prompt.multiple {
            return Some(Press::Answer { choices: vec![index], text: self.draft() });
        }
        if !self.ticked.remove(&index) {
            self.ticked.insert(index);
        }
        self.invalidate();
        None
    }

    /// The draft stays afterwards: if it cannot be saved, the card comes back for another try.
    fn send(&self) -> Option<Press> {
        if self.card.prompt.is_some() {
            let choices = self.ticked.iter().copied().collect();
            return self.can_send().then(|| Press::Answer { choices, text: self.draft() });
        }
        Some(Press::Reply { action: self.replying.clone()?, text: self.draft()? })
    }
}
