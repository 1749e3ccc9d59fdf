//! Filling placeholders. What is written is never read again, so a value is only ever a value.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use herald_api::CallOutcome;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::placeholder::{Piece, Slot};
use crate::secrets::{self, Secrets};
use crate::{Arguments, Refusal, json};

pub(crate) const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// Telegram's token holds a colon, and part of Slack's address holds slashes.
const RESERVED_IN_PATH: &AsciiSet = &RESERVED.remove(b'/').remove(b':').remove(b'@');

#[derive(Clone, Copy)]
pub(crate) struct Values<'a> {
    pub(crate) arguments: &'a Arguments,
    /// `None` to show each secret's name in its place.
    pub(crate) secrets: Option<&'a Secrets>,
}

/// Where a value stands.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Verbatim,
    Path,
    Query,
    JsonString,
}

/// One part of a request, which stops growing at its limit.
pub(super) struct Output<'a> {
    pub(super) text: String,
    values: Values<'a>,
    part: &'static str,
    limit: usize,
}

impl<'a> Output<'a> {
    pub(super) fn new(values: Values<'a>, part: &'static str, limit: usize) -> Self {
        Self { text: String::new(), values, part, limit }
    }

    pub(super) fn push(&mut self, text: &str) -> Result<(), Refusal> {
        let Self { part, limit, .. } = *self;
        if self.text.len() + text.len() > limit {
            return Err(Refusal::arguments(format!("the {part} would be over {limit} bytes")));
        }
        self.text.push_str(text);
        Ok(())
    }

    /// The argument itself, if the slot takes it unchanged.
    pub(super) fn typed(&self, slot: &Slot) -> Option<&'a Value> {
        self.values.arguments.get(&slot.name).filter(|_| !slot.is_secret && !slot.is_base64)
    }

    /// Whether this is one placeholder and nothing else, and has no value.
    pub(super) fn is_absent(&self, pieces: &[Piece]) -> bool {
        matches!(pieces, [Piece::Slot(slot)] if self.lacks(slot))
    }

    pub(super) fn lacks(&self, slot: &Slot) -> bool {
        !slot.is_secret && !self.values.arguments.contains_key(&slot.name)
    }

    pub(super) fn fill(&mut self, pieces: &[Piece], place: Place) -> Result<(), Refusal> {
        pieces.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => self.push(text),
            Piece::Slot(slot) => self.fill_slot(slot, place),
        })
    }

    pub(super) fn fill_slot(&mut self, slot: &Slot, place: Place) -> Result<(), Refusal> {
        let Slot { name, is_secret, is_base64, .. } = slot;
        let text = match (is_secret, self.values.secrets) {
            (false, _) => self.values.arguments.get(name).map(as_text).unwrap_or_default(),
            (true, None) => return self.push(&secrets::mask(name)),
            (true, Some(secrets)) => secrets.get(name).ok_or_else(|| unset(name))?.into(),
        };
        let text = if *is_base64 { BASE64_STANDARD.encode(&*text).into() } else { text };
        self.push(&escape(&text, place, *is_secret))
    }
}

pub(super) fn escape(text: &str, place: Place, is_secret: bool) -> Cow<'_, str> {
    match place {
        Place::Verbatim => text.into(),
        Place::Path if is_secret => utf8_percent_encode(text, RESERVED_IN_PATH).into(),
        Place::Path | Place::Query => utf8_percent_encode(text, RESERVED).into(),
        Place::JsonString => json::escaped(text).into(),
    }
}

pub(super) fn as_text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::from)
}

fn unset(name: &str) -> Refusal {
    let reason =
        format!("the secret '{name}' is not set; the person can enter it in Herald's dashboard");
    Refusal::new(CallOutcome::MissingSecret, reason)
}
