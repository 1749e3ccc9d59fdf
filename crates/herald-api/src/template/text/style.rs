//! How a stretch of rich text differs from the rest.

use serde::de::value::{Error, StrDeserializer};
use serde::de::{DeserializeOwned, IntoDeserializer};

use super::{FontFamily, Run, Weight};
use crate::template::Color;

/// What is `None` is inherited from the component.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RunStyle {
    pub weight: Option<Weight>,
    pub font: Option<FontFamily>,
    /// From 6 to 72.
    pub size: Option<f32>,
    pub color: Option<Color>,
    pub italic: bool,
    pub underline: bool,
    pub strike: bool,
}

impl RunStyle {
    /// The keys of a run. A bad one is left out, and added to `faults`.
    pub(super) fn of(run: &Run, faults: &mut Vec<String>) -> Self {
        let mut style = Self {
            weight: run.weight,
            font: run.font,
            italic: run.italic == Some(true),
            underline: run.underline == Some(true),
            strike: run.strike == Some(true),
            ..Self::default()
        };
        faults.extend(run.size.and_then(|size| style.set("size", &size.to_string()).err()));
        faults.extend(run.color.as_ref().and_then(|color| style.set("color", color).err()));
        style
    }

    /// Takes one key of a span, or says what is wrong with it.
    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let refuse = |expected: &str| format!("{key} '{value}' is not {expected}");
        let one_of = |words: &[&str]| refuse(&format!("one of {}", words.join(", ")));
        match key {
            "size" => {
                let size = value.parse().ok().filter(|size| (6.0..=72.0).contains(size));
                self.size = Some(size.ok_or_else(|| refuse("a number from 6 to 72"))?);
            }
            "color" => self.color = Some(Color::parse(value).ok_or_else(|| refuse("a colour"))?),
            "font" => self.font = Some(keyword(value).ok_or_else(|| one_of(FontFamily::WORDS))?),
            "weight" => self.weight = Some(keyword(value).ok_or_else(|| one_of(Weight::WORDS))?),
            _ => return Err(format!("'{key}' is not a key of a span (size, color, font, weight)")),
        }
        Ok(())
    }
}

pub(super) fn keyword<T: DeserializeOwned>(word: &str) -> Option<T> {
    let word: StrDeserializer<'_, Error> = word.into_deserializer();
    T::deserialize(word).ok()
}
