//! Listing the live banners, and taking the person's presses on them.

use herald_api::person::{ClearBanners, ListLive, Live, LiveBanner, PressBanner, Pressed};
use herald_api::scene::{Card, Slot};
use herald_api::template::{Cell, Component};
use herald_api::{Done, Error, Via};
use herald_core::{Absence, Glimpse, Input, Listing, stale_press};
use herald_render::{words_of, words_of_follow_up};

use crate::handlers::{Call, Handle, done, off_thread};

const MOST_WAITING: usize = 100;
const MOST_OTHERS: usize = 50;
const MAIN_FIELDS: [&str; 3] = ["title", "subtitle", "body"];

impl Handle for ListLive {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<Live, Error> {
        let lists =
            shared.engine.inspect(|it, _| (it.waiting(MOST_WAITING), it.not_waiting(MOST_OTHERS)));
        let ((waiting, others), run) = (lists.await?, shared.dashboard.run.clone());
        off_thread(move || {
            let describe_all =
                |list: &Listing| list.first.iter().map(|it| describe(it, &run)).collect();
            Ok(Live {
                waiting: describe_all(&waiting),
                waiting_count: waiting.count,
                others: describe_all(&others),
                others_count: others.count,
            })
        })
        .await
    }
}

fn describe(Glimpse { card, absence, pressable_since }: &Glimpse, run: &str) -> LiveBanner {
    let [title, subtitle, body] =
        MAIN_FIELDS.map(|it| card.fields.get(it).map(ToString::to_string));
    LiveBanner {
        ticket: format!("{run}{}.{pressable_since}", card.slot.0),
        app: card.app.clone(),
        id: card.id.clone(),
        delivered_at: card.delivered_at.into(),
        title: title.unwrap_or_default(),
        subtitle,
        body,
        details: details(card),
        has_picture: card.picture.is_some(),
        has_target: card.has_target,
        is_literal: card.is_literal(),
        is_plain_text: card.is_plain_text(),
        has_place: card.has_place,
        actions: card.actions.clone(),
        prompt: card.prompt.clone(),
        consent: card.consent.as_deref().cloned(),
        running: card.running.clone(),
        has_reminder: card.reminder.is_some(),
        has_speech: card.has_speech,
        follow_up: card.follow_up.as_ref().map(words_of_follow_up),
        failure: card.failure.clone(),
        snoozed_until: absence.and_then(Absence::snoozed_until),
        held: absence.and_then(Absence::held_reason),
    }
}

fn details(card: &Card) -> Vec<String> {
    let is_main = |cell: &Cell| {
        let Component::Text(text) = &cell.component else { return false };
        text.tokens().iter().all(|token| MAIN_FIELDS.contains(&token.as_str()))
    };
    let mut cells: Vec<_> = card.template.cells.iter().filter(|cell| !is_main(cell)).collect();
    cells.sort_by_key(|cell| (cell.row, cell.col));
    let words = cells.into_iter().filter_map(|cell| words_of(cell, card));
    // The page shows both of these in its own way.
    words.filter(|words| *words != card.app_name && words != "question").collect()
}

impl Handle for PressBanner {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<Pressed, Error> {
        let (slot, revision) = read(&self.ticket, &shared.dashboard.run).ok_or_else(stale_press)?;
        let press = Input::Pressed { slot, revision, press: self.press, via: Via::Dashboard };
        let link = shared.engine.apply(press).await?.link;
        Ok(Pressed { link: link.map(|link| link.as_str().to_owned()) })
    }
}

fn read(ticket: &str, run: &str) -> Option<(Slot, u64)> {
    let (slot, revision) = ticket.strip_prefix(run)?.split_once('.')?;
    Some((Slot(slot.parse().ok()?), revision.parse().ok()?))
}

impl Handle for ClearBanners {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        done(call, Input::Clear).await
    }
}
