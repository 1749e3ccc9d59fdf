//! Group commit: whatever has queued is decided in order and written as one transaction.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use herald_api::scene::{Scene, Slot};
use herald_api::{Error, ErrorCode};
use herald_core::{Center, Change, Effect, Input, Key, Outcome};
use tokio::sync::oneshot;

use super::alarm::Alarm;
use super::chores::Chores;
use super::{Inspection, Job, Jobs, Verdict, Write};
use crate::actions::{Actions, opener};
use crate::clock;
use crate::shared::Shared;
use crate::store::{self, Aftermath, Writer};
use crate::voice::Follower;

const LARGEST_BATCH: usize = 512;
/// After a failed commit, overdue deadlines are retried no faster than this.
const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub(crate) struct Worker {
    center: Center,
    writer: Writer,
    shared: Arc<Shared>,
    show: Box<dyn Fn(Scene) + Send>,
    shown_generation: u64,
    alarm: Alarm,
    chores: Chores,
    actions: Actions,
    voice: Follower,
    health: Health,
}

#[derive(Clone, Copy, PartialEq)]
enum Health {
    Sound,
    /// The last commit failed.
    Failing,
    /// So did the reload after it: the core holds changes that the disk does not.
    Diverged,
}

#[derive(Default)]
struct Batch {
    /// Set when nothing can be saved.
    refusal: Option<Error>,
    effects: Vec<Effect>,
    writes: Vec<Write>,
    verdicts: Vec<(oneshot::Sender<Verdict>, Verdict)>,
    pressed: Vec<Slot>,
    inspections: Vec<Inspection>,
    aftermath: Aftermath,
    is_last: bool,
}

impl Worker {
    pub(crate) fn new(
        center: Center,
        writer: Writer,
        shared: Arc<Shared>,
        show: Box<dyn Fn(Scene) + Send>,
    ) -> io::Result<Self> {
        let engine = shared.engine.clone();
        let alarm = Alarm::new(move || engine.tell(Input::Tick))?;
        let actions = Actions::new(&shared.support, shared.engine.clone(), shared.places.clone())?;
        Ok(Self {
            voice: Follower::new(shared.clone())?,
            chores: Chores::new(writer.database()),
            center,
            writer,
            shared,
            show,
            shown_generation: 0,
            alarm,
            actions,
            health: Health::Sound,
        })
    }

    pub(crate) fn run(mut self, jobs: &Jobs) {
        let mut first = Job::Apply(Input::Started, None);
        loop {
            let mut batch = Batch { refusal: self.test_the_disk().err(), ..Batch::default() };
            for job in [first].into_iter().chain(jobs.0.try_iter().take(LARGEST_BATCH)) {
                self.take(job, &mut batch);
            }
            let is_last = batch.is_last;
            self.settle(batch);
            if is_last {
                return;
            }
            first = self.next_job(jobs);
        }
    }

    /// Sleeps until there is work, a deadline of the core's or a chore; with none, for good.
    fn next_job(&mut self, jobs: &Jobs) -> Job {
        loop {
            let (tick, chore) = (self.time_to_tick(), self.chores.time_left());
            let Some(patience) = tick.into_iter().chain(chore).min() else {
                return jobs.0.recv().unwrap_or(Job::Stop);
            };
            match jobs.0.recv_timeout(patience) {
                Ok(job) => return job,
                Err(RecvTimeoutError::Disconnected) => return Job::Stop,
                Err(_) if tick == Some(patience) => return Job::Apply(Input::Tick, None),
                Err(_) => self.chores.do_some(&mut self.writer),
            }
        }
    }

    fn time_to_tick(&mut self) -> Option<Duration> {
        let longest = self.alarm.set(self.center.next_appointment());
        let deadline = self.center.next_deadline(&clock::now())?;
        let least = if self.health == Health::Sound { Duration::ZERO } else { RETRY_PAUSE };
        Some(deadline.max(least).min(longest))
    }

    /// Taking a batch back means reloading every live banner, so after one failure a small write
    /// goes first.
    fn test_the_disk(&mut self) -> Result<(), Error> {
        match self.health {
            Health::Sound => return Ok(()),
            Health::Failing => {}
            Health::Diverged => self.reload()?,
        }
        self.writer.rewrite_header().map_err(store::could_not_save)
    }

    fn take(&mut self, job: Job, batch: &mut Batch) {
        match (job, &batch.refusal) {
            (Job::Stop, _) => {
                self.take(Job::Apply(Input::Stopping, None), batch);
                batch.is_last = true;
            }
            (Job::Inspect(inspection), _) => batch.inspections.push(inspection),
            (Job::Release(file), _) => _ = batch.aftermath.released.insert(file),
            (Job::Write(write, caller), None) => {
                batch.writes.push(write);
                batch.verdicts.push((caller, Ok(Outcome::default())));
            }
            (Job::Write(_, caller) | Job::Apply(_, Some(caller)), Some(refusal)) => {
                _ = caller.send(Err(refusal.clone()))
            }
            (Job::Apply(Input::Pressed { slot, .. }, _), Some(refusal)) => {
                self.report_unsaved(slot, refusal)
            }
            (Job::Apply(input, caller), _) => {
                if let Input::Pressed { slot, .. } = input {
                    batch.pressed.push(slot);
                }
                let verdict = self.check(&input).and_then(|()| {
                    let mut decision = self.center.apply(input, &clock::now());
                    batch.effects.append(&mut decision.effects);
                    decision.verdict
                });
                batch.verdicts.extend(caller.map(|caller| (caller, verdict)));
            }
        }
    }

    /// The core forgets a question once it is settled, and what was relayed once it is closed, but
    /// their ids stay taken.
    fn check(&self, input: &Input) -> Result<(), Error> {
        let Input::Deliver(delivery) = input else { return Ok(()) };
        let (database, id) = (self.writer.database(), &delivery.id);
        let is_arriving = delivery.provenance.relay.is_some() && !delivery.is_reshown;
        if is_arriving && database.has_relay_item(id.as_str()).map_err(store::could_not_save)? {
            return Err(Error::new(ErrorCode::Conflict, "it has come before"));
        }
        if database.has_question(&delivery.notification.app, id).map_err(store::could_not_save)? {
            return Err(herald_core::question_never_changes());
        }
        Ok(())
    }

    fn settle(&mut self, batch: Batch) {
        let Batch { mut effects, writes, verdicts, pressed, inspections, mut aftermath, .. } =
            batch;
        // Drawing need not wait for the disk. A pressed banner does: should the commit fail, it
        // must still be there with what the person typed.
        if pressed.is_empty() {
            self.publish_scene();
        }
        let has_writes = !writes.is_empty();
        match self.commit(&mut effects, writes, &mut aftermath) {
            Ok(()) => {
                self.publish_scene();
                if has_writes || effects.iter().any(is_change) {
                    self.shared.dashboard.changes.announce();
                }
                self.shared.pictures.sweep(&aftermath.released, self.writer.database());
                self.shared.voice.files.sweep(&aftermath.released, self.writer.database());
                for (caller, verdict) in verdicts {
                    _ = caller.send(verdict);
                }
                self.perform(effects);
            }
            Err(cause) => {
                let error = store::could_not_save(cause);
                self.recover(&error, pressed);
                for (caller, _) in verdicts {
                    _ = caller.send(Err(error.clone()));
                }
            }
        }
        self.voice.follow(&self.center);
        self.shared.relay.set_mood(self.center.mood());
        for inspect in inspections {
            inspect(&self.center, &clock::now());
        }
    }

    /// Adds to `effects` the closing of whatever the cap evicts, which is saved with the rest.
    fn commit(
        &mut self,
        effects: &mut Vec<Effect>,
        writes: Vec<Write>,
        aftermath: &mut Aftermath,
    ) -> rusqlite::Result<()> {
        let has_changes = effects.iter().any(is_change);
        if !has_changes && writes.is_empty() {
            return Ok(());
        }
        let Self { center, chores, .. } = self;
        self.writer.transact(|database| {
            database.trim_events()?;
            database.record(effects, aftermath)?;
            let cap = center.settings().history_cap_per_app;
            let evicted =
                database.enforce_cap(cap, |key| center.is_being_answered(key), aftermath)?;
            if !evicted.is_empty() {
                let mut closings = center.apply(Input::Evicted(evicted), &clock::now()).effects;
                database.record(&closings, aftermath)?;
                effects.append(&mut closings);
            }
            chores.follow(database, aftermath)?;
            writes.into_iter().try_for_each(|write| write(database))
        })?;
        if self.health == Health::Failing && has_changes {
            tracing::info!("saving works again");
            self.health = Health::Sound;
        }
        Ok(())
    }

    fn perform(&self, effects: Vec<Effect>) {
        let mut announced = false;
        for effect in effects {
            match effect {
                Effect::Store(Change::Erased(_)) => self.shared.reminders.clear(),
                Effect::Store(Change::Receipt(_)) => self.shared.relay.note_receipt(),
                Effect::Store(Change::RulesSaved(rules)) => {
                    self.shared.forwarding.rules.send_replace(rules);
                    self.shared.forwarding.outbox.send_replace(());
                }
                Effect::Store(Change::Forwarded { .. } | Change::ForwardsSettled { .. }) => {
                    self.shared.forwarding.outbox.send_replace(())
                }
                Effect::Store(_) => {}
                Effect::Announce(event) => {
                    self.shared.waiters.wake(&event.id);
                    announced = true;
                }
                Effect::Open { slot, link } => opener::open_link(link, slot, &self.shared.engine),
                Effect::Visit { slot, place } => self.actions.visit(slot, *place),
                Effect::File { slot, to_do } => {
                    self.shared.reminders.file(to_do, slot, &self.shared.engine)
                }
                Effect::Play(candidates) => self.shared.sounds.play(candidates),
                Effect::Replay { slot, key } => self.replay(slot, &key),
                Effect::Errand(errand) => self.actions.begin(errand.0, errand.1),
                Effect::Ruled(id, ruling) => self.shared.petitions.settle(&id, ruling),
                Effect::Log { key, entry } => self.actions.log(key, entry),
                Effect::Warn(warning) => tracing::warn!("{warning}"),
            }
        }
        if announced {
            self.shared.new_events.send_replace(());
        }
    }

    fn replay(&self, slot: Slot, key: &Key) {
        self.shared.engine.tell(match self.writer.database().record_of(key) {
            Ok(Some(record)) => Input::Replay(Box::new(record)),
            _ => Input::Failed { slot, reason: "its record cannot be read".to_owned() },
        });
    }

    /// Takes back what a failed batch decided, and tells the person if any of it was theirs.
    fn recover(&mut self, error: &Error, pressed: Vec<Slot>) {
        if self.health == Health::Sound {
            tracing::error!("{error}");
        }
        _ = self.reload();
        for slot in pressed {
            self.report_unsaved(slot, error);
        }
        self.publish_scene();
    }

    fn report_unsaved(&self, slot: Slot, error: &Error) {
        self.shared.engine.tell(Input::Failed { slot, reason: error.message.clone() });
    }

    fn reload(&mut self) -> Result<(), Error> {
        self.health = Health::Diverged;
        let stored = self.writer.database().live_state().map_err(store::could_not_read)?;
        self.center.load(stored, &clock::now());
        self.health = Health::Failing;
        Ok(())
    }

    fn publish_scene(&mut self) {
        let generation = self.center.generation();
        if generation != self.shown_generation {
            self.shown_generation = generation;
            self.shared.screen.expect(generation);
            self.shared.dashboard.changes.announce();
            (self.show)(self.center.scene());
        }
    }
}

fn is_change(effect: &Effect) -> bool {
    matches!(effect, Effect::Store(_) | Effect::Announce(_))
}
