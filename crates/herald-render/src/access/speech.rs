//! A card in words.

use herald_api::scene::Card;
use herald_api::template::Component;

use crate::layout::markup_of;
use crate::text::{self, Markup};

/// Who sent it, then all of its text in reading order, whether or not that fits on screen.
pub(super) fn of(card: &Card) -> String {
    let mut cells: Vec<_> = card.template.cells.iter().collect();
    cells.sort_by_key(|cell| (cell.row, cell.col));
    let texts = cells.into_iter().filter_map(|cell| match &cell.component {
        Component::Text(text) => {
            Some((text.binding.as_ref()?.fill(&card.fields)?, markup_of(text, card)))
        }
        Component::Badge(badge) => Some((badge.binding.fill(&card.fields)?, Markup::None)),
        _ => None,
    });
    let sender = (card.app_name.clone(), Markup::None);
    let failure = card.failure.iter().map(|why| (format!("Action failed: {why}"), Markup::None));
    let parts = [sender].into_iter().chain(texts).chain(failure);
    let mut said: Vec<String> = Vec::new();
    for words in parts.map(|(source, markup)| text::words(&source, markup)) {
        // A template may show the sender's name as well.
        if !words.is_empty() && !said.contains(&words) {
            said.push(words);
        }
    }
    said.join("\n")
}
