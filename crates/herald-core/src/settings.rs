//! Changing the global settings and quiet hours.

use herald_api::scene::MenuChoice;
use herald_api::settings::overlay;
use herald_api::{
    AppId, Error, EventKind, QuietHours, SetQuietHours, Settings, StartSilence, support,
};
use serde_json::{Map, Value, json};

use crate::quiet::Quiet;
use crate::{Center, Change, Key, Now};

impl Center {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn quiet_hours(&self, now: &Now) -> QuietHours {
        self.quiet.schedule().describe(now)
    }

    pub(crate) fn set_settings(
        &mut self,
        changes: Map<String, Value>,
        now: &Now,
    ) -> Result<(), Error> {
        let changed = overlay(&self.settings, &changes)?;
        let earlier = std::mem::replace(&mut self.settings, changed);
        if earlier.stacking != self.settings.stacking {
            self.regroup(|_| true);
        }
        if self.settings.mute_all_sounds && !earlier.mute_all_sounds {
            self.abandon_speech(now);
        }
        self.next_generation();
        self.store(Change::SettingsSaved(changes));
        self.announce_settings(support::OWN_APP.into(), "global", now);
        Ok(())
    }

    pub(crate) fn set_quiet_hours(
        &mut self,
        change: SetQuietHours,
        now: &Now,
    ) -> Result<(), Error> {
        let schedule = self.quiet.schedule().changed(change, now)?;
        self.quiet = Quiet::new(schedule.clone(), now);
        self.store(Change::ScheduleSaved(schedule));
        self.announce_settings(support::OWN_APP.into(), "quiet-hours", now);
        self.pass_time(now);
        Ok(())
    }

    pub(crate) fn choose(&mut self, choice: MenuChoice, now: &Now) -> Result<(), Error> {
        let only = |key: &str, value| Map::from_iter([(key.to_owned(), value)]);
        let mut quiet = SetQuietHours::default();
        match choice {
            MenuChoice::Mute(on) => {
                return self.set_settings(only("muteAllSounds", json!(on)), now);
            }
            MenuChoice::Stacking(level) => {
                return self.set_settings(only("stacking", json!(level)), now);
            }
            MenuChoice::QuietForAnHour => {
                quiet.ad_hoc.insert(StartSilence::default()).minutes = Some(60.0);
            }
            MenuChoice::Resume => quiet.resume = Some(true),
        }
        self.set_quiet_hours(quiet, now)
    }

    pub(crate) fn announce_settings(&mut self, app: AppId, which: &str, now: &Now) {
        self.announce(EventKind::Settings, &Key { app, id: which.into() }, now, |_| {});
    }
}
