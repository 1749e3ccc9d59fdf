//! A card in words.

use herald_api::consent::Consent;
use herald_api::scene::{Card, FollowUpLine, Recorder, RecorderStage};
use herald_api::template::{Cell, Component, spelled_out};

use crate::layout::{TOO_LONG, markup_of};
use crate::sketch::Sketch;
use crate::symbol::share_of;
use crate::target::Target;
use crate::text::{self, Markup};

/// Who sent it, then all of its text in reading order, whether or not that fits on screen.
pub(super) fn of(card: &Card, sketch: &Sketch) -> String {
    let mut cells: Vec<_> = card.template.cells.iter().collect();
    cells.sort_by_key(|cell| (cell.row, cell.col));
    let failure = card.failure.iter().map(|why| format!("Action failed: {why}"));
    let follow_up = card.follow_up.iter().map(words_of_follow_up);
    let texts = cells.into_iter().filter_map(|cell| words_of(cell, card));
    let recorder = card.recorder.iter().map(|recorder| match &recorder.stage {
        RecorderStage::Ready { transcript: Some(words) } => format!("Recorded: {words}"),
        _ => words_of_recorder(recorder).to_owned(),
    });
    let outcomes = recorder.chain(failure).chain(follow_up).map(|line| plain(&line));
    let mut said: Vec<String> = Vec::new();
    for words in [plain(&card.app_name)].into_iter().chain(texts).chain(outcomes) {
        // A template may show the sender's name as well.
        if !words.is_empty() && !said.contains(&words) {
            said.push(words);
        }
    }
    said.extend(card.consent.iter().flat_map(|consent| prompt(consent, sketch)));
    said.join("\n")
}

/// What a cell says, without its markup. `None` if it is no text, badge or bar, or is empty.
pub fn words_of(cell: &Cell, card: &Card) -> Option<String> {
    let words = match &cell.component {
        Component::Text(it) => text::words(&it.fill(&card.fields, false), markup_of(it, card)),
        Component::Badge(badge) => plain(&badge.binding.fill(&card.fields)?),
        Component::Progress(bar) => {
            format!("{:.0}%", 100.0 * share_of(&bar.binding.fill(&card.fields)?)?)
        }
        _ => return None,
    };
    Some(words).filter(|words| !words.is_empty())
}

/// Without its time.
pub fn words_of_follow_up(line: &FollowUpLine) -> String {
    match line {
        FollowUpLine::Ran { label, .. } => format!("Follow-up ran: {label}"),
        FollowUpLine::Failed { reason } => format!("Follow-up failed: {reason}"),
    }
}

/// Without its seconds, each of which a screen reader would say into the microphone.
pub(crate) fn words_of_recorder(recorder: &Recorder) -> &'static str {
    match recorder.stage {
        _ if recorder.is_sending => "Sending…",
        RecorderStage::Listening => "Recording",
        RecorderStage::Transcribing => "Transcribing…",
        RecorderStage::Ready { .. } => "Recorded",
    }
}

fn prompt(consent: &Consent, sketch: &Sketch) -> Vec<String> {
    let question = spelled_out(&consent.question);
    if !sketch.regions.iter().any(|region| matches!(region.target, Target::Consent(Some(_)))) {
        return vec![question, TOO_LONG.to_owned()];
    }
    let subjects = consent.subjects.iter().flat_map(|it| it.caption.iter().chain([&it.text]));
    [question].into_iter().chain(subjects.chain(&consent.notes).map(|it| spelled_out(it))).collect()
}

fn plain(words: &str) -> String {
    text::words(&text::plain(words), Markup::None)
}
