//! The live state, and the one door into it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use herald_api::consent::Consent;
use herald_api::scene::{Card, FocusRequest, Slot};
use herald_api::{Error, Event, EventKind, NotificationId, Settings, Time, Via};

use crate::actions::Turns;
use crate::banner::Banner;
use crate::catalog::Catalog;
use crate::closing::Closing;
use crate::deadlines::Deadlines;
use crate::delivery::Expected;
use crate::forwarding::Trail;
use crate::piles::Piles;
use crate::presence::Desk;
use crate::quiet::Quiet;
use crate::sessions::Roster;
use crate::speech::Speech;
use crate::{Change, Decision, Effect, Input, Key, Now, Outcome, Rules, Stored};

#[derive(Debug, Default)]
pub struct Center {
    pub(crate) settings: Settings,
    pub(crate) quiet: Quiet,
    pub(crate) catalog: Catalog,
    pub(crate) roster: Roster,
    pub(crate) forwarding: Rules,
    /// Whether the person has said that they are away.
    pub(crate) is_set_away: bool,
    /// While they are away, the last sign of them.
    pub(crate) last_seen: Option<Time>,
    /// One for each unread record, on screen or not.
    pub(crate) banners: BTreeMap<Slot, Banner>,
    pub(crate) slots: HashMap<Key, Slot>,
    /// The banners that nothing keeps off the screen, after whether each awaits the person.
    pub(crate) present: BTreeSet<(bool, Slot)>,
    /// The banners that quiet hours keep off it.
    pub(crate) held: BTreeSet<Slot>,
    pub(crate) questions: BTreeSet<Slot>,
    /// The questions and statuses that hooks made.
    pub(crate) hooked: BTreeSet<Slot>,
    /// The banners on screen whose action the person has pressed, until it ends.
    pub(crate) engaged: BTreeSet<Slot>,
    /// The banners whose follow-up waits for them to be on screen.
    pub(crate) unarmed: BTreeSet<Slot>,
    /// The relayed banners that have yet to be on screen.
    pub(crate) undisplayed: BTreeSet<Slot>,
    /// The attempts of follow-ups that the daemon is working on.
    pub(crate) unattended_errands: BTreeSet<u64>,
    pub(crate) piles: Piles,
    pub(crate) countdowns: Deadlines<Duration>,
    pub(crate) failure_lines: Deadlines<Duration>,
    pub(crate) expiries: Deadlines<Time>,
    pub(crate) snoozes: Deadlines<Time>,
    pub(crate) follow_ups: Deadlines<Time>,
    pub(crate) forwards: Deadlines<Time>,
    pub(crate) trails: HashMap<Key, Trail>,
    pub(crate) turns: Turns,
    pub(crate) unstored: Unstored,
    pub(crate) effects: Vec<Effect>,
}

/// What is true of this run alone, and so is kept when the rest is reloaded.
#[derive(Debug, Default)]
pub(crate) struct Unstored {
    pub(crate) expected: HashMap<Key, Expected>,
    /// What each petition shows, until the daemon withdraws it.
    pub(crate) petitions: HashMap<NotificationId, Arc<Consent>>,
    pub(crate) hovered: Option<Slot>,
    pub(crate) composing: BTreeSet<Slot>,
    pub(crate) focus: Option<FocusRequest>,
    pub(crate) speech: Speech,
    pub(crate) desk: Desk,
    /// The newest slot that an earlier run left behind; `None` before the first load.
    pub(crate) restored_through: Option<Slot>,
    last_slot: Slot,
    pub(crate) generation: u64,
}

impl Center {
    /// Replaces the live state with the store's: at start-up, and when a commit has failed.
    pub fn load(&mut self, stored: Stored, now: &Now) {
        let is_first = self.unstored.restored_through.is_none();
        *self = Self {
            settings: stored.settings,
            quiet: Quiet::new(stored.schedule, now),
            catalog: Catalog::new(stored.profiles, stored.manifests, stored.templates),
            roster: Roster::new(stored.sessions),
            is_set_away: stored.is_set_away,
            // With no rule it is not stored, and must still outlast a failed commit.
            last_seen: stored.last_seen.filter(|_| is_first).or(self.last_seen),
            forwarding: stored.forwarding,
            unstored: mem::take(&mut self.unstored),
            ..Self::default()
        };
        for entry in &stored.entries {
            self.unstored.last_slot = self.unstored.last_slot.max(entry.slot);
            let banner = self.banner_for(entry);
            if !entry.forwarded.is_empty() {
                self.trails.entry(banner.key()).or_default().forwarded = entry.forwarded.clone();
            }
            self.enter(entry.slot, banner, now);
        }
        let Self { unstored, banners, .. } = self;
        let is_present = |slot: &Slot| banners.get(slot).is_some_and(|it| it.absence.is_none());
        unstored.composing.retain(is_present);
        unstored.focus.take_if(|request| !is_present(&request.slot));
        unstored.restored_through.get_or_insert(unstored.last_slot);
        self.end_stray_dictation();
        self.next_generation();
    }

    pub fn apply(&mut self, input: Input, now: &Now) -> Decision {
        // Time comes first, so that nothing is answered after its deadline. Only what went stale
        // while the daemon was away goes before, lest it be followed up.
        if let Input::Started = input {
            self.close_self_closing(now);
            self.withdraw_earlier_petitions(now);
        }
        self.pass_time(now);
        let verdict = self.decide(input, now);
        // The input may have made room for one that was waiting to run or to ask.
        self.fire_follow_ups(now);
        self.forward_due(now);
        self.review_dictation(now);
        self.review_speech(now);
        Decision { effects: mem::take(&mut self.effects), verdict }
    }

    fn decide(&mut self, input: Input, now: &Now) -> Result<Outcome, Error> {
        match input {
            Input::Tick => {}
            Input::Started => {
                self.refresh_agents();
                self.begin_presence(now);
                self.show_watched(now);
            }
            Input::Stopping => self.abandon_speech(now),
            Input::Abandon { key, ticket } => _ = self.redeem(&key, ticket),
            Input::Deliver(delivery) => return self.deliver(*delivery, now),
            Input::Dismiss(key) => self.dismiss(&key, now),
            Input::DismissAll(which) => self.dismiss_all(&which, None, now),
            Input::FromSender(token, input) => match &*input {
                Input::DismissAll(which) => self.dismiss_all(which, Some(&token), now),
                Input::Dismiss(key) | Input::Snooze { key, .. } | Input::Unsnooze(key) => {
                    self.check_reach(key, Some(&token))?;
                    return self.decide(*input, now);
                }
                _ => {}
            },
            Input::Snooze { key, until } => self.snooze(&key, until, now)?,
            Input::Unsnooze(key) => self.unsnooze(&key, now)?,
            Input::Expand(request) => self.expand(&request)?,
            Input::Erase(erasure) => self.erase(erasure, now),
            Input::Evicted(keys) => self.forget(&keys, now),
            Input::Register(registration) => self.register(*registration, now)?,
            Input::Enrol(enrolment) => self.enrol(&enrolment.0, enrolment.1)?,
            Input::DeleteApp(app) => self.delete_app(app, now)?,
            Input::Redesign(redesign) => return self.redesign(*redesign),
            Input::SetAppSettings(request) => self.set_app_settings(request, now)?,
            Input::ChooseIcon(app, icon) => self.choose_icon(app, icon, now)?,
            Input::Approve(approval) => self.approve(approval.0, &approval.1, now)?,
            Input::Revoke(request) => self.revoke(request, now)?,
            Input::SetSettings(request) => self.set_settings(request.changes, now)?,
            Input::SetQuietHours(change) => self.set_quiet_hours(change, now)?,
            Input::ProposeRules(rules) => self.propose_rules(rules, now),
            Input::RuleOnProposal { seen, allow } => self.rule_on_proposal(&seen, allow, now),
            Input::EnactRules(rules) => self.enact_rules(rules, now),
            Input::PhonePaired => self.welcome_phone(now),
            Input::PhoneAnswered(answer) => self.answer_by_phone(*answer, now)?,
            Input::Ask(asking) => return self.ask(*asking, now),
            Input::PutSession(request, sender) => {
                let session = Some(Box::new(self.put_session(*request, sender, now)?));
                return Ok(Outcome { session, ..Outcome::default() });
            }
            Input::Happened(happening) => return self.take_event(*happening, now),
            Input::Glanced { slot, is_watched } => self.take_glance(slot, is_watched, now),
            Input::HookGone(key) => self.drop_hold(&key, now),
            Input::ProcessEnded(process) => self
                .end_sessions(|it| it.token.is_none() && it.process == Some(process.clone()), now),
            Input::TokenRevoked(token) => {
                self.end_sessions(|it| it.token == Some(token.clone()), now)
            }
            Input::Visit(session) => {
                let place = self.place_of(&session).map(Box::new);
                self.effects.extend(place.map(|place| Effect::Visit { slot: None, place }));
            }
            Input::SetAway(is_away) => self.set_away(is_away, now),
            Input::Display(has_one) => self.set_display(has_one, now),
            Input::Attention(attention) => self.set_attention(attention, now),
            Input::Petition(petition) => return self.petition(*petition, now),
            Input::Withdraw(id) => {
                self.unstored.petitions.remove(&id);
                if let Some(slot) = self.question_slot(&id) {
                    self.close(slot, Closing::Withdrawn, now);
                }
            }
            Input::Focus => {
                let question = self.focus_longest_waiting(now);
                return Ok(Outcome { question, ..Outcome::default() });
            }
            Input::Pressed { slot, revision, press, via: Via::Dashboard } => {
                return self.press_in_dashboard(slot, revision, press, now);
            }
            Input::Pressed { slot, revision, press, via } => {
                self.press(slot, revision, press, via, now)
            }
            Input::Clear => self.clear(now),
            Input::ShowHeld => self.show_held(now),
            Input::Chose(choice) => self.choose(choice, now)?,
            Input::Hovered(slot) => self.hover(slot, now),
            Input::Composing { slot, active } => self.set_composing(slot, active, now),
            Input::OnScreen(keys) => {
                self.listen_only_in_view(keys.as_deref().unwrap_or_default(), now);
                self.on_screen(keys, now);
            }
            Input::Replay(record) => self.replay(&record, now)?,
            Input::PlayBack(recording) => self.play_back(recording),
            Input::TryVoice(text) => self.say(text, true)?,
            Input::Spoken { serial, outcome } => self.take_spoken(serial, outcome, now),
            Input::Heard { serial, heard } => self.take_heard(serial, heard, now),
            Input::CanTranscribe(can) => self.set_can_transcribe(can),
            Input::Found(receipt, finding) => self.take_finding(*receipt, finding, now),
            Input::Opened(slot) => self.opened(slot, now),
            Input::Filed(slot) => self.filed(slot),
            Input::Failed { slot, reason } => self.fail(slot, &reason, now),
        }
        Ok(Outcome::default())
    }

    /// How long until the center needs a [`Input::Tick`]; `None` when it never will.
    pub fn next_deadline(&self, now: &Now) -> Option<Duration> {
        let countdowns =
            [self.countdowns.earliest(), self.failure_lines.earliest(), self.end_of_holds()];
        let countdowns =
            countdowns.into_iter().flatten().map(|at| at.saturating_sub(now.monotonic));
        let appointment = self.next_appointment().map(|at| at.since(now.wall));
        countdowns.chain(appointment).min()
    }

    /// The next deadline by the wall clock. While there is one, the center also needs a tick when
    /// that clock jumps: when it is set, or the machine wakes from sleep.
    pub fn next_appointment(&self) -> Option<Time> {
        let deadlines = [
            self.expiries.earliest(),
            self.snoozes.earliest(),
            self.next_follow_up(),
            self.forwards.earliest(),
            self.quiet.next_change(),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Marks the scene as changed. The number also serves as the revision of a changed card.
    pub(crate) fn next_generation(&mut self) -> u64 {
        self.unstored.generation += 1;
        self.unstored.generation
    }

    pub(crate) fn new_slot(&mut self) -> Slot {
        self.unstored.last_slot.0 += 1;
        self.unstored.last_slot
    }

    /// Whether the person is replying on the banner, or dealing with one of its actions.
    pub(crate) fn is_attended(&self, slot: Slot) -> bool {
        self.unstored.composing.contains(&slot)
            || self.engaged.contains(&slot)
            || self.recorder_on(slot).is_some()
    }

    pub(crate) fn slots_where(&self, is_wanted: impl Fn(&Banner) -> bool) -> Vec<Slot> {
        self.banners.iter().filter(|(_, banner)| is_wanted(banner)).map(|(&slot, _)| slot).collect()
    }

    /// Changes how a banner looks, but not what a press on it means.
    pub(crate) fn redraw(&mut self, slot: Slot, change: impl FnOnce(&mut Card)) {
        let revision = self.next_generation();
        if let Some(banner) = self.banners.get_mut(&slot) {
            let card = Arc::make_mut(&mut banner.card);
            card.revision = revision;
            change(card);
        }
    }

    pub(crate) fn store(&mut self, change: Change) {
        self.effects.push(Effect::Store(change));
    }

    pub(crate) fn announce(
        &mut self,
        kind: EventKind,
        key: &Key,
        now: &Now,
        detail: impl FnOnce(&mut Event),
    ) {
        let mut event = Event::new(kind, key.app.clone(), key.id.clone(), now.wall);
        detail(&mut event);
        self.effects.push(Effect::Announce(Box::new(event)));
    }
}
